import { z } from 'zod';
import { members, NotFound, operation, type Context } from '../../../core/index.js';
import { only } from '../../../platform/operator-error.js';
import { findVisiblePost, lockWithOriginals, postId, type PostRow } from '../posts/index.js';
import { setReaction } from './reaction.js';

const LONGEST_CHAIN = 10;

/** Follows `duplicate_of` as far as the caller can see. The lock keeps a merge from passing it by. */
async function findOriginal(tx: Context, id: number): Promise<PostRow> {
  await lockWithOriginals(tx, [id]);
  let post = await findVisiblePost(tx, id);
  for (let step = 0; post.duplicate_of && step < LONGEST_CHAIN; step++) {
    const original = await findVisiblePost(tx, post.duplicate_of).catch(only(NotFound));
    if (!original || original.deleted_at) break;
    post = original;
  }
  return post;
}

export const supportPost = operation({
  name: 'post_support',
  title: 'Support a post',
  summary:
    'Say that a filed bug or request affects you too, instead of filing it again. It counts once per member. ' +
    'Support for a duplicate goes to its original, whose id the result gives.',
  route: 'PUT /posts/:post_id/support',
  access: members,
  effect: 'idempotent',
  input: z.object({ post_id: postId, supported: z.boolean().default(true).describe('False takes it back.') }),
  output: z.object({ post_id: z.int(), supported: z.boolean(), support_count: z.int() }),
  run: (context, { post_id, supported }) =>
    context.transaction(async (tx) => {
      const { id, support_count } = await setReaction(
        tx,
        await findOriginal(tx, post_id),
        'support',
        supported,
      );
      return { post_id: id, supported, support_count };
    }),
});
