import { z } from 'zod';
import {
  Conflict,
  filledText,
  id,
  Invalid,
  manualMaintainers,
  operation,
  text,
  type Context,
} from '../../../core/index.js';
import { LOCALES } from '../../../platform/i18n.js';
import {
  applyEdits,
  editsArgument,
  lockOrganization,
  MANUAL_ORGANIZATION_ID,
  plainLines,
  Problem,
  type LoadedDocument,
} from '../store/index.js';
import { briefDiff } from './brief-diff.js';
import type { Edition } from './editions.js';
import { ManualPlace } from './entities.js';
import { editionToWrite, findPage, followAddress } from './find.js';
import { asSpeltIn, languageArgument } from './language-tags.js';
import { siteLanguages } from './languages.js';
import { lookUpPage, newSlugArgument, textFor, textIn, versionArgument, type ManualPage } from './page.js';
import { replacePart } from './parts.js';
import { PageDetail, presentPage } from './present.js';
import { problemsOfPage, shownTextOf } from './render.js';
import { savePage } from './save.js';
import { fileAfter, settings, settlePlace } from './settings.js';
import { markTranslated } from './translations.js';

const MOST_PROBLEMS = 50;

const fields = {
  slug: newSlugArgument,
  locale: languageArgument,
  body: z
    .string()
    .optional()
    .describe('Markdown, without front matter: the whole body, or the part under `heading`.'),
  heading: z
    .string()
    .min(1)
    .max(1000)
    .optional()
    .describe('`body` replaces only this part, heading line included, as doc_detail gave it.'),
  edits: editsArgument.optional(),
  ...settings,
  source_version: id.optional().describe('For a translation: the version of the source that it now matches.'),
  base_version: versionArgument
    .optional()
    .describe('The version that you read, or 0 for a new text. Guards others’ edits.'),
  new_page: z.boolean().optional().describe('Refuse a slug that is taken, in whichever language.'),
  note: text(500).optional().describe('Why, for the history.'),
};
type Edit = z.output<z.ZodObject<typeof fields>> & { title?: string };

const Saved = PageDetail.partial({
  body: true,
  headings: true,
  requested_locale: true,
  source_locale: true,
  applies_to: true,
  last_verified: true,
  sources: true,
  updated_at: true,
}).extend({
  changed: z.boolean().describe('Whether a revision was made.'),
  diff: z
    .string()
    .optional()
    .describe('In place of the body, after a part was changed. Long lines are cut with ….'),
  problems: z.array(Problem).optional().describe('What readers will miss. With a diff, only what is new.'),
});

export const docUpsert = operation({
  name: 'doc_upsert',
  title: 'Write a manual page',
  summary:
    'For administrators: writes one language of a manual page. Give `title` and `body` for a whole page; for a ' +
    'small change give `edits`, or `heading` with `body`. Optional fields that you leave out keep their values. ' +
    'Pass base_version so as not to overwrite a newer edit. An outdated translation stays outdated until you pass ' +
    'source_version. Unchanged content makes no revision.',
  route: 'PUT /docs/pages/*slug',
  access: manualMaintainers,
  effect: 'update',
  input: (limits) => z.object({ ...fields, title: filledText(limits.title_characters).trim().optional() }),
  output: Saved,
  async run(outer, edit) {
    const locale = LOCALES.includes(edit.locale)
      ? edit.locale
      : asSpeltIn(await siteLanguages(outer), edit.locale);
    return outer.transaction((context) => upsert(context, { ...edit, locale }));
  },
});

async function upsert(context: Context, edit: Edit): Promise<z.input<typeof Saved>> {
  const { db } = context;
  const { locale, base_version, note } = edit;
  await lockOrganization(db, MANUAL_ORGANIZATION_ID);
  const isWhole = edit.body !== undefined && !edit.heading && !edit.edits;
  if (isWhole && !edit.title) throw new Invalid('title', 'errors:required');
  const { prefix } = await editionToWrite(context, edit.slug);
  const before = await pageMeant(context, edit, isWhole);
  const current = before && (isWhole ? before.texts[locale] : textIn(before, locale));

  const { path, slug } = before?.source ?? { path: `${edit.slug}.md`, slug: edit.slug };
  const listed = before && (await db.orm.findOneBy(ManualPlace, { document_id: before.source.id }));
  // A stale base is the better answer than what an edit would find wrong with the newer text.
  const isStale = base_version !== undefined && base_version !== (current?.version ?? 0);
  const content = fileAfter(
    edit,
    isStale ? '' : bodyAfter(edit, current),
    { path, edition: prefix },
    before,
    listed,
  );
  const { changed } = await savePage(context, before, { path, slug, locale, content, base_version, note });
  if (before && edit.source_version) await markTranslated(db, edit, before.source, edit.source_version);
  await settlePlace(context, slug, edit);

  const page = await findPage(context, slug);
  const detail = presentPage(context, page, locale);
  const saved = textFor(page, locale);
  const found = await problemsSince(context, page.editions, saved, isWhole ? undefined : current);
  const outcome = { changed, problems: found.length > 0 ? found.slice(0, MOST_PROBLEMS) : undefined };
  if (isWhole) return { ...detail, ...outcome };
  const { title, version, outdated, url } = detail;
  const diff = briefDiff(current?.file.body ?? '', saved.file.body);
  return { slug, locale, title, version, outdated, url, diff, ...outcome };
}

/** A whole page that is written to a former address is a new one. Anything else is meant for the page that moved. */
async function pageMeant(context: Context, edit: Edit, isWhole: boolean): Promise<ManualPage | undefined> {
  if (!isWhole) return findPage(context, edit.slug);
  const page = await followAddress(context, edit.slug);
  const isThere = page?.source.slug.toLowerCase() === edit.slug.toLowerCase();
  const meant =
    isThere || edit.base_version || edit.source_version ? page : await lookUpPage(context.db, edit.slug);
  if (meant && edit.new_page)
    throw new Conflict('manual:slug_taken', { title: meant.source.title }, { field: 'slug' });
  return meant;
}

function bodyAfter({ body, heading, edits, ...edit }: Edit, current?: LoadedDocument): string {
  const old = current?.file.body ?? '';
  // Agents fill an optional text in with "".
  if (edits && (body || heading)) throw new Invalid('edits', 'manual:edits_alone');
  if (edits) return applyEdits(old, edits);
  if (body === undefined && (heading || !edit.source_version)) throw new Invalid('body', 'errors:required');
  if (body === undefined) return old;
  return heading ? replacePart(old, heading, plainLines(body)) : body.replace(/\r\n?/g, '\n');
}

async function problemsSince(
  { db }: Context,
  editions: Edition[],
  saved: LoadedDocument,
  earlier?: LoadedDocument,
): Promise<Problem[]> {
  const keyOf = ({ kind, text }: Problem): string => `${kind} ${text}`;
  const known = new Set(earlier && (await problemsOfPage(db, editions, shownTextOf(earlier))).map(keyOf));
  return (await problemsOfPage(db, editions, shownTextOf(saved))).filter(
    (problem) => !known.has(keyOf(problem)),
  );
}
