// The manual's table of contents lives here because it can be searched, and the manual knows nothing of search.
import { z } from 'zod';
import { filledText, manualReaders, operation } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  catalogueOf,
  editionsOf,
  findEdition,
  FoldedSection,
  isPage,
  languageArgument,
  languageToRead,
  manualArgument,
  manualsIn,
  ManualSummary,
  onlySection,
  pagesOf,
  pagesOfRelease,
  releaseArgument,
  sitePathOf,
  whatFits,
} from '../../documents/manual/index.js';
import { headingId } from '../answers/answer.js';
import { QUERY_CHARACTERS } from '../text/query.js';
import { sitesOwn } from './manual.js';
import { searchDocuments } from './search.js';

const MOST_MATCHES = 8;

const Match = z.object({
  slug: z.string(),
  title: z.string(),
  locale: z.string(),
  heading: headingId,
  snippet: z.string(),
  url: z.string(),
});

export const docNavigation = operation({
  name: 'doc_navigation',
  title: 'List or search the manual’s pages',
  summary:
    'Find a slug for doc_detail. With `query`: the pages and headings that match best. Without it: the table of ' +
    'contents, in reading order, which `section` narrows. A page with no translation is listed in its source language.',
  route: 'GET /docs/navigation',
  access: manualReaders,
  effect: 'read',
  input: z.object({
    locale: languageArgument.optional(),
    manual: manualArgument
      .optional()
      .describe('A key from `manuals`. Left out, the main one is listed, and all are searched.'),
    release: releaseArgument.optional(),
    section: filledText(300).optional().describe('Only this section: its key or its title, or key/group.'),
    query: filledText(QUERY_CHARACTERS).optional().describe('Words to look for.'),
    cursor: z.string().min(1).optional().describe('The next_cursor of the last result.'),
  }),
  output: z.object({
    requested_locale: z.string(),
    sections: z.array(FoldedSection).describe('Empty with a query.'),
    next_cursor: z.string().optional(),
    manuals: z.array(ManualSummary).optional().describe('Where there are several manuals, or releases.'),
    matches: z.array(Match).optional(),
  }),
  async run(context, { manual, release, section, query, cursor, ...asked }) {
    const locale = await languageToRead(context, asked.locale);
    const editions = await editionsOf(context);
    const edition = findEdition(editions, manual, release);
    const all = (await catalogueOf(context.db, edition, locale)).sections;
    const sections = section ? onlySection(all, section) : all;
    if (!query) {
      const manuals = editions.length > 1 || edition.release ? manualsIn(editions, locale) : undefined;
      return {
        requested_locale: locale,
        manuals,
        ...whatFits(context.config.limits, sections, cursor, manuals),
      };
    }

    const reach = section
      ? sql`${isPage} AND document.id = ANY(${sections.flatMap(({ items }) => items.map(({ id }) => id))})`
      : manual
        ? pagesOf([edition])
        : await pagesOfRelease(context, release);
    const hits = await searchDocuments({ ...context, locale }, query, {
      reach,
      leading: sitesOwn,
      limit: MOST_MATCHES,
    });
    const matches = hits.map((hit) => ({ ...hit, url: context.url(sitePathOf(hit.slug)) + hit.fragment }));
    return { requested_locale: locale, sections: [], matches };
  },
});
