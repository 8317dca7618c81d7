import { z } from 'zod';
import {
  filledText,
  operation,
  pageArguments,
  pageSize,
  readers,
  type Context,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { currentPages, sitePathOf } from '../../documents/manual/index.js';
import { showsPart } from '../../site/settings/index.js';
import { parseQuery, QUERY_CHARACTERS, type Query } from '../text/query.js';
import { documentMatch, searchDocumentsFor, type Mending } from './search.js';

/** These pages lead the search, before Stoa's. */
export const sitesOwn = sql`NOT document.built_in`;

export const FoundPage = documentMatch.extend({
  slug: z.string(),
  title: z.string(),
  locale: z.string(),
  url: z.string(),
});

export async function manualPagesFor(
  context: Context,
  query: Query,
  options: Mending & { limit: number; reach?: Sql },
): Promise<z.input<typeof FoundPage>[]> {
  const pages = await searchDocumentsFor(context, query, {
    leading: sitesOwn,
    closeOnly: true,
    ...options,
    reach: sql`${options.reach ?? currentPages(context)} AND ${showsPart('manual')}`,
  });
  return pages.map((page) => ({ ...page, url: context.url(sitePathOf(page.slug)) + page.fragment }));
}

/**
 * The pages that may answer a post. Its title alone is asked: a body's log would drown the question. Posts are
 * about the site's product, so Stoa's own pages are left out.
 */
export const pagesAnswering = (
  context: Context,
  { title }: { title: string },
  limit: number,
): Promise<z.input<typeof FoundPage>[]> =>
  manualPagesFor(
    context,
    { ...parseQuery(title), phrases: [], excluded: [] },
    { limit, mendTyping: () => undefined, reach: sql`${currentPages(context)} AND ${sitesOwn}` },
  );

export const searchManual = operation({
  name: 'manual_search',
  summary: 'Find pages of the manual, such as those that may answer a post while its title is typed.',
  route: 'GET /manual/search',
  access: readers,
  effect: 'read',
  background: true,
  input: z.object({ query: filledText(QUERY_CHARACTERS), limit: pageArguments.limit }),
  output: z.object({ items: z.array(FoundPage) }),
  run: async (context, { query, limit }) => ({
    items: await manualPagesFor(context, parseQuery(query), {
      limit: pageSize(context.config.limits, limit),
    }),
  }),
});
