// The manual's table of contents lives here because it can be searched, and the manual knows nothing of search.
import { z } from 'zod';
import { filledText, localeArgument, manualReaders, operation } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  contentsOf,
  inManual,
  NavigationSection,
  onlySection,
  sitePathOf,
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
    locale: localeArgument.optional(),
    section: filledText(300).optional().describe('Only this section: its key or its title.'),
    query: filledText(QUERY_CHARACTERS).optional().describe('Words to look for.'),
  }),
  output: z.object({
    requested_locale: z.string(),
    sections: z.array(NavigationSection).describe('Empty with a query.'),
    matches: z.array(Match).optional(),
  }),
  async run(context, { locale = context.locale, section, query }) {
    const all = await contentsOf(context.db, locale);
    const sections = section ? onlySection(all, section) : all;
    if (!query) return { requested_locale: locale, sections };

    const ids = sections.flatMap(({ items }) => items.map(({ id }) => id));
    const reach = section ? sql`${inManual} AND document.id = ANY(${ids})` : inManual;
    const hits = await searchDocuments({ ...context, locale }, query, {
      reach,
      leading: sitesOwn,
      limit: MOST_MATCHES,
    });
    const matches = hits.map((hit) => ({ ...hit, url: context.url(sitePathOf(hit.slug)) + hit.fragment }));
    return { requested_locale: locale, sections: [], matches };
  },
});
