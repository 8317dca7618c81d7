import { z } from 'zod';
import {
  authorWithId,
  authorWithRole,
  fetchPage,
  type Actor,
  type Context,
  type Page,
} from '../../../core/index.js';
import { all, sliceOf, sql, type Sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../comments/index.js';
import { browse, fixedIn, isOnShow, PostSummary, type PostSelection } from '../posts/index.js';
import { ownReactions } from '../reactions/index.js';
import { firstNews } from '../threads/index.js';

/** Only what a line of the board shows, as that is the most requested page. */
export const BoardRow = PostSummary.pick({
  id: true,
  kind: true,
  title: true,
  tags: true,
  status: true,
  author: true,
  via_agent: true,
  support_count: true,
  comment_count: true,
  pinned: true,
  hidden: true,
  confidential: true,
  space: true,
  priority: true,
  milestone: true,
  fixed_in: true,
  needs_info: true,
  last_activity_at: true,
}).extend({
  assignee: z.string().nullable(),
  last_reply: z
    .object({ author: authorWithRole, via_agent: z.boolean() })
    .nullable()
    .describe('Who wrote the last comment.'),
  answered: z.boolean(),
  supported: z.boolean(),
  unopened: z.boolean().describe('Filed since you joined, and you have not opened it.'),
  first_unread_id: z.int().nullable().describe('The first comment since you last read it.'),
});
export type BoardRow = z.output<typeof BoardRow>;

type Line = z.input<typeof BoardRow>;
type Row = Omit<Line, 'unopened' | 'first_unread_id'> & { news: number | null };

const thread = sliceOf('c.post_id', sql`p.id`);

const selectRows = (actor: Actor): Sql => sql`
  SELECT p.id, p.kind, p.title, p.tags, p.status, p.via_agent, p.support_count, p.comment_count, p.pinned,
    p.created_at, p.last_activity_at, NOT ${isOnShow('p')} AS hidden, p.confidential,
    ${authorWithId('p.author_id')} AS author, p.priority, p.needs_info, ${fixedIn} AS fixed_in,
    (SELECT username FROM users WHERE id = p.assignee_id) AS assignee,
    (SELECT slug FROM spaces WHERE id = p.space_id) AS space,
    (SELECT name FROM milestones WHERE id = p.milestone_id) AS milestone,
    CASE WHEN p.comment_count > 0 THEN (
      SELECT json_build_object('author', ${authorWithId('c.author_id')}, 'via_agent', c.via_agent) FROM comments c
      WHERE ${thread.where} AND ${visibleInThread(actor)} ORDER BY ${thread.key} DESC, c.id DESC LIMIT 1) END AS last_reply,
    p.accepted_comment_id IS NOT NULL AND (
      SELECT ${isOnShow('c')} AND deleted_at IS NULL FROM comments c WHERE id = p.accepted_comment_id) AS answered,
    ${actor.user ? sql`'support' = ANY(${ownReactions(actor)})` : sql`FALSE`} AS supported, ${firstNews(actor)} AS news
  FROM posts p`;

/** A page of the board. `where`, a condition over `posts p`, narrows it further. */
export async function fetchRows(context: Context, browsing: PostSelection, where?: Sql): Promise<Page<Line>> {
  const query = await browse(context, browsing, selectRows(context.actor));
  // No line is long, and no agent is sent them, so a page is never cut.
  const { items, next_cursor } = await fetchPage<Row, Line>(context, browsing, {
    ...query,
    asResult: true,
    where: all(query.where, where),
    present: (row) => Object.assign(row, { unopened: row.news === 0, first_unread_id: row.news || null }),
    isQuick: query.isQuick && !where,
  });
  return { items, next_cursor };
}
