import { z } from 'zod';
import {
  createOnce,
  id,
  idempotencyKey,
  Invalid,
  members,
  operation,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { screenForSecrets } from '../../people/credentials/index.js';
import {
  ANSWERED,
  arrival,
  changePost,
  checkMayReply,
  checkOpen,
  countCreation,
  findVisiblePost,
  holdWarnings,
  postId,
  type Post,
} from '../posts/index.js';
import { commentBody } from './arguments.js';
import { createComments } from './change.js';
import { presentComment, SavedComment } from './present.js';
import { findVisibleComment, visibleInThread } from './visibility.js';

async function insertComment(
  tx: Context<Member>,
  post: Post,
  body: string,
  parentId?: number,
): Promise<number> {
  checkOpen(tx.actor, post);
  await checkMayReply(tx, post);
  if (parentId && (await findVisibleComment(tx, parentId)).post_id !== post.id) {
    throw new Invalid('parent_id', 'posts:parent_elsewhere');
  }
  const visibility = await arrival(tx);
  const [id = 0] = await createComments(tx, [{ post_id: post.id, parent_id: parentId, body, visibility }]);
  if (post.needs_info && post.author_id === tx.actor.user.id)
    await changePost(tx, post, ANSWERED, { cause: 'consequence' });
  return id;
}

/** A person who says the same again after a reply means it. An agent's retry may cross a reply unawares. */
async function lastReplyId({ db, actor }: Context<Member>, post_id: number): Promise<number | undefined> {
  const reply = await db.first<{ id: number }>(sql`
    SELECT c.id FROM comments c
    WHERE c.post_id = ${post_id} AND c.author_id <> ${actor.user.id} AND ${visibleInThread(actor)}
    ORDER BY c.id DESC LIMIT 1`);
  return reply?.id;
}

export const createComment = operation({
  name: 'comment_create',
  title: 'Comment on a post',
  summary:
    'Add new facts or an answer to a post. Call comment_list first, so that you repeat nobody. ' +
    'To say only that it affects you too, use post_support. Safe to retry.',
  route: 'POST /posts/:post_id/comments',
  access: members,
  effect: 'create',
  input: (limits) =>
    z.object({
      post_id: postId,
      body: commentBody(limits),
      parent_id: id.optional().describe('The comment that this one replies to.'),
      idempotency_key: idempotencyKey(limits),
    }),
  output: SavedComment.extend({ replayed: z.boolean() }),
  run: (context, { post_id, body, parent_id, idempotency_key: key }) =>
    context.transaction(async (tx) => {
      // With the post locked, its comments commit in the order of their ids, so `after_id` misses none.
      const post = await findVisiblePost(tx, post_id, { lock: true });
      const turn = key || tx.actor.bearer ? [] : [await lastReplyId(tx, post_id)];
      const attempt = { operation: 'comment_create', key, content: [post_id, parent_id, body, ...turn] };
      const { id, replayed } = await createOnce(tx, attempt, () => insertComment(tx, post, body, parent_id));
      const saved = await findVisibleComment(tx, id);
      const warnings = [...holdWarnings(tx, saved), ...(await screenForSecrets(tx, body))];
      if (!replayed) await countCreation(tx, 'comments');
      return { ...presentComment(tx, saved), replayed, warnings };
    }),
});
