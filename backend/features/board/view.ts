import { z } from 'zod';
import {
  operation,
  pageArguments,
  pageOf,
  readersInBrowser,
  Unauthenticated,
  type Actor,
} from '../../core/index.js';
import { all, sql, type Sql } from '../../platform/database/index.js';
import { matchingFilters, POST_ORDERS, postFilters } from '../posts/index.js';
import { BoardRow, fetchRows } from './row.js';

const mine = z.enum(['posts', 'support', 'star']);

function ownedBy({ user }: Actor, what: z.infer<typeof mine>): Sql {
  if (!user) throw new Unauthenticated('errors:sign_in');
  return what === 'posts'
    ? sql`p.author_id = ${user.id}`
    : sql`p.id IN (SELECT post_id FROM post_reactions WHERE user_id = ${user.id} AND reaction = ${what})`;
}

export const viewBoard = operation({
  name: 'board_view',
  summary:
    'A page of the board, with your votes and unread marks. By latest activity, pinned posts come first.',
  route: 'GET /board',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({
    ...postFilters,
    unanswered: z.boolean().optional().describe('Only posts that have no comment yet.'),
    mine: mine.optional().describe('Only the posts that you wrote, support or have starred.'),
    sort: z.enum(['active', 'new', 'top']).default('active'),
    ...pageArguments,
  }),
  output: pageOf(BoardRow),
  async run(context, input) {
    const where = all(
      matchingFilters(input),
      input.unanswered && sql`p.comment_count = 0`,
      input.mine && ownedBy(context.actor, input.mine),
    );
    const page = await fetchRows(context, input, where, POST_ORDERS[input.sort]);
    if (input.cursor || input.sort !== 'active') return page;

    const pinned = await fetchRows(context, {}, all(where, sql`p.pinned`), POST_ORDERS.active);
    const others = page.items.filter((post) => !pinned.items.some(({ id }) => id === post.id));
    return { ...page, items: [...pinned.items, ...others] };
  },
});
