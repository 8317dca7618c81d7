import { z } from 'zod';
import { NotFound } from '../../../core/index.js';
import { all, sql, type Database } from '../../../platform/database/index.js';
import { toLocale, type Locale } from '../../../platform/i18n.js';
import {
  documentPath,
  encodePath,
  hasKey,
  isMarkdownPath,
  loadDocuments,
  MANUAL_ORGANIZATION_ID,
  slugOf,
  type CurrentDocument,
  type LoadedDocument,
} from '../store/index.js';
import { asSpeltIn } from './language-tags.js';

/** Over `document`: a page of any manual and release, whoever may read it. For a caller, see `readablePages`. */
export const isPage = sql`document.organization_id = ${MANUAL_ORGANIZATION_ID}`;

export const slugArgument = documentPath
  .max(280)
  .describe('The page, such as start/faq. doc_navigation lists them.');

export const newSlugArgument = slugArgument.refine((slug) => !isMarkdownPath(slug), {
  error: 'manual:slug_ends_in_md',
});

/** A page in all its languages. */
export interface ManualPage {
  source: LoadedDocument;
  texts: Record<string, LoadedDocument>;
}

export const sitePathOf = (slug: string): string => `/docs/${encodePath(slug)}`;

/** By its id, its slug or the name of its file: `guide/README.md` finds `guide`. */
export async function lookUpPage(db: Database, key: string | number): Promise<ManualPage | undefined> {
  const names = typeof key === 'string' ? [key, slugOf(key)] : [];
  const paths = ['md', 'mdx'].map((ending) => `${names[1]}.${ending}`);
  const matches =
    typeof key === 'number'
      ? hasKey({ id: key })
      : sql`(document.slug = ANY(${names}) OR document.path = ANY(${paths}))`;
  const found = await loadDocuments(db, all(isPage, matches));
  const sources = found.filter(({ locale, source_locale }) => locale === source_locale);
  const source = sources.find(({ slug }) => names.includes(slug)) ?? sources[0];
  const texts = found.filter(({ id }) => id === source?.id).map((text) => [text.locale, text] as const);
  return source && { source, texts: Object.fromEntries(texts) };
}

/** Of a page's languages, the one that a reader gets in place of the source, if any. */
export const nearestOf = (among: Locale[], locale: Locale): Locale | undefined =>
  among.includes(locale) ? locale : toLocale(locale, among);

/** What a reader gets: the translation, or else the source. */
export const textFor = ({ texts, source }: ManualPage, locale: Locale): LoadedDocument =>
  texts[nearestOf(Object.keys(texts), locale) ?? source.locale] ?? source;

/** What a maintainer asks for: that very language, or the source when none is named. */
export function textIn(page: ManualPage, locale?: Locale): LoadedDocument {
  const text = locale ? page.texts[asSpeltIn(Object.keys(page.texts), locale)] : page.source;
  if (!text) throw new NotFound('manual:no_such_translation', { locale: page.source.locale });
  return text;
}

export const isOutdated = (text: CurrentDocument, source: CurrentDocument): boolean =>
  text.source_version !== null && text.source_version < source.wording_version;

export const versionArgument = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
