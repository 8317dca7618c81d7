import { z } from 'zod';
import { time, type App } from '../../../core/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { inspect, type DocumentFile } from '../store/index.js';
import { Facts, factsOf } from './facts.js';
import type { FoundManualPage } from './find.js';
import { isOutdated, sitePathOf, textFor } from './page.js';

export const Heading = z.object({
  level: z.int(),
  text: z.string(),
  id: z.string().describe('The anchor, unique in the page. Pass it as `heading` to read only that part.'),
});

export const PageDetail = z.object({
  slug: z.string(),
  title: z.string(),
  body: z.string().describe('Markdown.'),
  headings: z.array(Heading),
  locale: z
    .string()
    .describe('The language of this text. It differs from requested_locale when there is no translation.'),
  requested_locale: z.string(),
  source_locale: z.string(),
  outdated: z.boolean().describe('The source has changed since this translation was made.'),
  version: z.int(),
  release: z.string().optional().describe('The release that the text is of, where the manual has releases.'),
  ...Facts.shape,
  updated_at: time,
  url: z.string(),
});
export type PageDetail = z.input<typeof PageDetail>;

interface Version {
  version: number;
  title: string;
  file: DocumentFile;
  updated_at: Date;
}

export function presentPage(app: App, page: FoundManualPage, requested: Locale, old?: Version): PageDetail {
  const text = textFor(page, requested);
  const { version, title, file, updated_at } = old ?? text;
  return {
    slug: text.slug,
    title,
    body: file.body,
    headings: inspect(file.body).headings,
    locale: text.locale,
    requested_locale: requested,
    source_locale: text.source_locale,
    outdated: isOutdated(text, page.source),
    version,
    release: text.built_in ? undefined : (page.edition.release ?? undefined),
    ...factsOf(file.frontMatter, text === page.source ? {} : page.source.front_matter),
    updated_at,
    url: app.url(sitePathOf(text.slug)),
  };
}
