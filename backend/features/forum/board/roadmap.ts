import { z } from 'zod';
import { operation, readersInBrowser } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isTracked, postFilters } from '../posts/index.js';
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
  input: z.object({ kind: postFilters.kind, tag: postFilters.tag, space: postFilters.space }),
  output: z.object({
    columns: z.array(z.object({ status: z.enum(STAGES), items: z.array(BoardRow), has_more: z.boolean() })),
  }),
  async run(context, filters) {
    const columns = STAGES.map(async (status) => {
      const done = status === 'resolved';
      // An answered question is resolved too, but nothing was built.
      const built = done ? sql`p.kind IN ('bug', 'feature') AND ${isTracked}` : isTracked;
      const browsing = {
        ...filters,
        status,
        sort: done ? 'active' : 'top',
        limit: POSTS_PER_COLUMN,
      } as const;
      const page = await fetchRows(context, browsing, built);
      return { status, items: page.items, has_more: page.next_cursor !== null };
    });
    return { columns: await Promise.all(columns) };
  },
});
