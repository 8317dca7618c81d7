import { z } from 'zod';
import {
  fetchPage,
  manualMaintainers,
  operation,
  orderBy,
  pageArguments,
  pageOf,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { currentPages } from './editions.js';
import { languageArgument } from './language-tags.js';
import { sitePathOf } from './page.js';

const Untranslated = z.object({
  slug: z.string(),
  title: z.string().describe('In the source language.'),
  state: z.enum(['missing', 'outdated']),
  source_locale: z.string(),
  source_version: z.int().describe('The source’s version now. Pass it to doc_upsert with the translation.'),
  translated_from: z.int().nullable().describe('The source’s version that the translation was made from.'),
  url: z.string(),
});

type Row = Omit<z.infer<typeof Untranslated>, 'state' | 'url'>;

export const docListUntranslated = operation({
  name: 'doc_list_untranslated',
  title: 'List pages to translate',
  summary:
    'For administrators: the manual pages whose text in this locale is missing or outdated. For an outdated one, ' +
    'call doc_revisions with since_version set to its translated_from to see what changed, then doc_upsert.',
  route: 'GET /docs/untranslated',
  access: manualMaintainers,
  effect: 'read',
  input: z.object({ locale: languageArgument, ...pageArguments }),
  output: pageOf(Untranslated),
  run: (context, { locale, ...page }) =>
    fetchPage(context, page, {
      select: sql`
        SELECT document.slug, document.title, document.source_locale, document.version AS source_version,
          translation.source_version AS translated_from
        FROM current_documents document
        LEFT JOIN document_texts translation ON translation.document_id = document.id AND translation.locale = ${locale}`,
      where: sql`${currentPages(context)} AND document.locale = document.source_locale AND document.locale <> ${locale}
        AND (translation.locale IS NULL OR translation.source_version < document.wording_version)`,
      order: orderBy('slug', 'ASC', { 'document.slug': 'text' }),
      present: (row: Row) => ({
        ...row,
        state: row.translated_from === null ? ('missing' as const) : ('outdated' as const),
        url: context.url(sitePathOf(row.slug)),
      }),
    }),
});
