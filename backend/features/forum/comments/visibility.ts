import { NotFound, type Actor, type Context } from '../../../core/index.js';
import { quick, sql, type Sql } from '../../../platform/database/index.js';
import { isShownTo, listedPosts, mayRead, type Reader } from '../posts/index.js';
import { lockThreadsOf } from './change.js';
import { selectComments, type CommentRow } from './present.js';

/** Over `comments c`, where their post is already known to be visible. */
export const visibleInThread = (reader: Reader): Sql =>
  sql`(${isShownTo(reader, 'c')} AND c.deleted_at IS NULL)`;

/**
 * Whether the reader may read the words of this post, or of this comment under it.
 * OFFSET 0 looks each comment up: an inbox takes 0.6 ms, not 1.6, at 10,000 posts.
 */
export const mayReadPlace = (reader: Reader, postId: Sql, commentId: Sql): Sql => sql`(
  EXISTS (SELECT FROM posts p WHERE p.id = ${postId} AND ${listedPosts(reader)}) AND (${commentId}::int IS NULL
    OR EXISTS (SELECT FROM comments c WHERE c.id = ${commentId} AND ${visibleInThread(reader)} OFFSET 0)))`;

/** Over `comments c`, under any post. */
export const visibleComments = (actor: Actor): Sql => sql`
  (${visibleInThread(actor)} AND EXISTS (SELECT FROM posts p WHERE p.id = c.post_id AND ${mayRead(actor, 'p')}))`;

/** The only way to load a comment for a caller. `lock` holds its thread until the transaction ends. */
export async function findVisibleComment(
  context: Context,
  id: number,
  { lock = false } = {},
): Promise<CommentRow> {
  const { db, actor } = context;
  if (lock) await lockThreadsOf(context, [id]);
  const comment = await db.first<CommentRow>(
    quick(sql`${selectComments(actor)} WHERE c.id = ${id} AND ${visibleComments(actor)}`),
  );
  if (!comment) throw new NotFound('posts:comment_not_found');
  return comment;
}
