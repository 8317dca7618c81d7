import { z } from 'zod';
import { operation, readersInBrowser } from '../../core/index.js';
import { all, sql } from '../../platform/database/index.js';
import { matchingFilters, POST_ORDERS, postFilters } from '../posts/index.js';
import { BoardRow, fetchRows } from './row.js';

const POSTS_PER_COLUMN = 12;
const STAGES = ['planned', 'in_progress', 'resolved'] as const;

export const viewRoadmap = operation({
  name: 'roadmap_view',
  summary:
    'What is planned and in progress, most supported first, and the bugs and features lately resolved.',
  route: 'GET /roadmap',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({ kind: postFilters.kind, tag: postFilters.tag }),
  output: z.object({
    columns: z.array(z.object({ status: z.enum(STAGES), items: z.array(BoardRow), has_more: z.boolean() })),
  }),
  async run(context, filters) {
    const columns = STAGES.map(async (status) => {
      const done = status === 'resolved';
      // An answered question is resolved too, but nothing was built.
      const where = all(matchingFilters({ ...filters, status }), done && sql`p.kind IN ('bug', 'feature')`);
      const page = await fetchRows(
        context,
        { limit: POSTS_PER_COLUMN },
        where,
        POST_ORDERS[done ? 'active' : 'top'],
      );
      return { status, items: page.items, has_more: page.next_cursor !== null };
    });
    return { columns: await Promise.all(columns) };
  },
});
