import { Conflict, isStaffInBrowser, NotFound, type Actor, type Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import type { Post } from './post.js';
import { selectWholePosts, type PostRow } from './present.js';
import { mayRead } from './visibility.js';
import { isHidden } from './writing.js';

/** The only way to load a post for a caller. `lock` holds it until the transaction ends. */
export async function findVisiblePost(
  { db, actor }: Context,
  id: number,
  { lock = false } = {},
): Promise<PostRow> {
  const post = await db.first<PostRow>(
    quick(sql`
    ${selectWholePosts} WHERE p.id = ${id} AND ${mayRead(actor, 'p')} ${lock ? sql`FOR NO KEY UPDATE OF p` : sql``}`),
  );
  if (!post) throw new NotFound('posts:not_found');
  return post;
}

function reasonClosed(actor: Actor, post: Post): string | undefined {
  if (post.deleted_at) return 'posts:deleted';
  if (isStaffInBrowser(actor)) return undefined;
  if (isHidden(post)) return 'posts:hidden';
  return post.locked ? 'posts:locked' : undefined;
}

/** Whether the post takes new text: a comment or an edit. */
export const isOpen = (actor: Actor, post: Post): boolean => !reasonClosed(actor, post);

export function checkOpen(actor: Actor, post: Post): void {
  const reason = reasonClosed(actor, post);
  if (reason) throw new Conflict(reason);
}
