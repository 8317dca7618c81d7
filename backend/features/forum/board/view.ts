import { z } from 'zod';
import { operation, pageOf, readersInBrowser, Unauthenticated, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { Browsing } from '../posts/index.js';
import { hasUnread } from '../threads/index.js';
import { BoardRow, fetchRows } from './row.js';

const mine = z.enum(['posts', 'support', 'star', 'unread', 'following']);

async function ownedBy(
  { db, actor, lookups }: Context,
  what?: z.infer<typeof mine>,
): Promise<{ author_id?: number; where?: Sql }> {
  const { user } = actor;
  if (!what) return {};
  if (!user) throw new Unauthenticated('errors:sign_in');
  if (what === 'posts') return { author_id: user.id };
  if (what === 'unread') return { where: await hasUnread({ db, actor: { ...actor, user } }) };
  if (what === 'following') return { where: sql`p.id IN (${lookups.postsFollowedBy(user.id)})` };
  return {
    where: sql`p.id IN (SELECT post_id FROM post_reactions WHERE user_id = ${user.id} AND reaction = ${what})`,
  };
}

export const viewBoard = operation({
  name: 'board_view',
  summary:
    'A page of the board, with your votes and unread marks. By latest activity, pinned posts come first.',
  route: 'GET /board',
  access: readersInBrowser,
  effect: 'read',
  input: Browsing.omit({ pinned: true }).extend({
    mine: mine
      .optional()
      .describe('Only the posts that you wrote, support, have starred, have not read or follow.'),
  }),
  output: pageOf(BoardRow),
  async run(context, input) {
    const { author_id, where } = await ownedBy(context, input.mine);
    const pinsLead = !input.cursor && input.sort === 'active';
    const [page, pinned] = await Promise.all([
      fetchRows(context, { ...input, author_id }, where),
      pinsLead && fetchRows(context, { ...input, author_id, pinned: true }, where),
    ]);
    if (!pinned) return page;

    const others = page.items.filter((post) => !pinned.items.some(({ id }) => id === post.id));
    return { ...page, items: [...pinned.items, ...others] };
  },
});
