import { z } from 'zod';
import { Conflict, Invalid, NotFound, operation, staffInBrowser, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Change } from '../../site/activity/index.js';
import {
  changePost,
  checkInReach,
  checkPublishing,
  findSpace,
  findVisiblePost,
  isAsOpenAs,
  isHidden,
  isOpenInItsSpace,
  lockWithOriginals,
  Post,
  postId,
  presentPost,
  reachesReadersOf,
  touchPosts,
  WholePost,
  type Origin,
  type PostChange,
  type PostStatus,
  type PostValues,
} from '../../forum/posts/index.js';
import { asIfUnmerged, Merge, moveSupport, returnSupport } from './merged-support.js';
import { publish } from './moderate.js';

/** The post that a duplicate may be merged into. `argument` is what the caller named it by, and `planned` what a preview has changed in it. */
export async function findOriginal(
  tx: Context,
  duplicate: Post,
  originalId: number,
  argument: string,
  planned: PostValues = {},
): Promise<Post> {
  if (originalId === duplicate.id) throw new Invalid(argument, 'moderation:merge_into_itself');
  const original = { ...(await findVisiblePost(tx, originalId)), ...planned };
  if (original.deleted_at) throw new NotFound('posts:not_found');
  if (isHidden(original)) throw new Invalid(argument, 'moderation:original_hidden');
  if (!(await isAsOpenAs(tx, original, duplicate)))
    throw new Invalid(argument, 'moderation:original_confidential');
  if (original.duplicate_of)
    throw new Invalid(argument, 'moderation:original_merged', { id: original.duplicate_of });
  return original;
}

/** A merge carries the duplicate's votes, and its supporters, to the original's readers. */
export async function checkMergePublishing(
  tx: Context,
  duplicate: Post,
  original: Post,
  publish?: boolean,
): Promise<void> {
  await checkInReach(tx, [original.id]);
  await checkPublishing(
    tx,
    await findSpace(tx, duplicate.space_id),
    await findSpace(tx, original.space_id),
    publish,
  );
}

/** A duplicate is news on its original only if the original's readers can see it. */
async function tellOriginal(tx: Context, duplicate: Post, post_id: number, origin?: Origin): Promise<void> {
  if (origin?.amend) return;
  const seen = await tx.db.first(sql`
    SELECT FROM posts d, posts p WHERE d.id = ${duplicate.id} AND p.id = ${post_id} AND ${isOpenInItsSpace('d')} AND ${reachesReadersOf('d', 'p')}`);
  if (seen) await touchPosts(tx, [{ post_id, at: new Date() }]);
}

/** Call it after `lockWithOriginals`. `also` is changed in the same step. */
export async function merge(
  tx: Context,
  post: Post,
  original: Post,
  origin?: Origin,
  also: PostChange = {},
): Promise<Change[]> {
  if (post.deleted_at) throw new Conflict('posts:deleted');
  if (post.duplicate_of) throw new Conflict('moderation:merged', { id: post.duplicate_of });
  await tx.db.orm.insert(Merge, { duplicate_id: post.id, status_before: post.status });
  await moveSupport(tx, post.id, original.id);
  await tellOriginal(tx, post, original.id, origin);
  return changePost(
    tx,
    post,
    { pinned: false, ...also, duplicate_of: original.id, status: 'duplicate' },
    origin,
  );
}

export const mergePost = operation({
  name: 'post_merge',
  summary: 'Mark a post as a duplicate. Its supporters move to the original, where each counts once.',
  route: 'POST /posts/:post_id/merge',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({
    post_id: postId,
    original_id: z.int32({ error: 'moderation:not_a_post' }).min(1).describe('The post that it repeats.'),
    publish,
  }),
  output: WholePost,
  run: (context, { post_id, original_id, publish }) =>
    context.transaction(async (tx) => {
      await lockWithOriginals(tx, [post_id, original_id]);
      const post = await findVisiblePost(tx, post_id);
      const original = await findOriginal(tx, post, original_id, 'original_id');
      await checkMergePublishing(tx, post, original, publish);
      await merge(tx, post, original);
      return presentPost(tx, await findVisiblePost(tx, post_id));
    }),
});

/** Parts a duplicate from its original, wherever that has gone since. `changeFor` is given its status before the merge. */
export async function separate(
  tx: Context,
  post: Post,
  origin: Origin | undefined,
  changeFor: (before: PostStatus) => PostChange,
): Promise<Change[]> {
  const { id: duplicate_id, duplicate_of } = post;
  if (!duplicate_of) throw new Conflict('moderation:not_merged');
  await asIfUnmerged(tx, duplicate_of, () => returnSupport(tx, duplicate_id, duplicate_of));
  // An imported duplicate has no such row.
  const merged = await tx.db.orm.findOneBy(Merge, { duplicate_id });
  await tx.db.orm.delete(Merge, { duplicate_id });
  return changePost(tx, post, { ...changeFor(merged?.status_before ?? 'open'), duplicate_of: null }, origin);
}

/** Call it after `lockWithOriginals`. It gets its status back, unless `also` gives another. */
export async function unmerge(
  tx: Context,
  post: Post,
  origin?: Origin,
  also: PostChange = {},
): Promise<Change[]> {
  if (!post.duplicate_of) throw new Conflict('moderation:not_merged');
  const original = await tx.db.orm.findOneByOrFail(Post, { id: post.duplicate_of });
  if (original.duplicate_of) throw new Conflict('moderation:unmerge_first', { id: original.id });
  await tellOriginal(tx, post, original.id, origin);
  return separate(tx, post, origin, (before) => ({ ...also, status: also.status ?? before }));
}

export const unmergePost = operation({
  name: 'post_unmerge',
  summary: 'Undo a merge: the post gets its status and its supporters back.',
  route: 'DELETE /posts/:post_id/merge',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({ post_id: postId }),
  output: WholePost,
  run: (context, { post_id }) =>
    context.transaction(async (tx) => {
      await lockWithOriginals(tx, [post_id]);
      await unmerge(tx, await findVisiblePost(tx, post_id));
      return presentPost(tx, await findVisiblePost(tx, post_id));
    }),
});
