import { IsNull } from 'typeorm';
import { z } from 'zod';
import {
  done,
  forgetReceipts,
  membersInBrowser,
  operation,
  time,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  changeTarget,
  Comment,
  commentId,
  findTarget,
  lockThreadsOf,
  lookUpTarget,
  type Target,
  type TargetId,
} from '../comments/index.js';
import { changePosts, checkAuthorOrStaff, mayRead, postId } from '../posts/index.js';
import { forgetVersions } from './forget.js';

const MOST_STRANDED = 100;
const CREATED_BY = { post: ['post_create', 'workflow_share_create'], comment: ['comment_create'] };

/** It is its writer's to delete, also under a post that they may no longer read. */
async function ownComment(tx: Context<Member>, which: TargetId): Promise<Target | null> {
  if (!('comment_id' in which)) return null;
  await lockThreadsOf(tx, [which.comment_id]);
  const own = await tx.db.orm.findOneBy(Comment, {
    id: which.comment_id,
    author_id: tx.actor.user.id,
    deleted_at: IsNull(),
  });
  return own && lookUpTarget(tx, { post_id: own.post_id, comment_id: own.id });
}

/** The row stays, without its text, so that other people's replies keep their place. */
const remove = (context: Context<Member>, which: TargetId): Promise<z.infer<typeof done>> =>
  context.transaction(async (tx) => {
    const target = (await ownComment(tx, which)) ?? (await findTarget(tx, which, { lock: true }));
    const { noun, id, post_id, comment_id, author_id } = target;
    checkAuthorOrStaff(tx.actor, target);
    await changeTarget(tx, target, { deleted: true });
    await forgetVersions(tx, target);
    if (author_id) await forgetReceipts(tx, author_id, CREATED_BY[noun], id);
    if (comment_id)
      await changePosts(
        tx,
        [post_id],
        (post) => (post.accepted_comment_id === comment_id ? { accepted_comment_id: null } : {}),
        { cause: 'consequence' },
      );
    return { ok: true };
  });

const deleting = { access: membersInBrowser, effect: 'delete', output: done, run: remove } as const;

export const deletePost = operation({
  ...deleting,
  name: 'post_delete',
  summary:
    'Erase a post for good, with its earlier versions and files. The replies stay. For its author and staff.',
  route: 'DELETE /posts/:post_id',
  input: z.object({ post_id: postId }),
});

export const deleteComment = operation({
  ...deleting,
  name: 'comment_delete',
  summary: 'Erase a comment for good, with its earlier versions and files. For its author and staff.',
  route: 'DELETE /comments/:comment_id',
  input: z.object({ comment_id: commentId }),
});

const Stranded = z.object({ id: z.int(), excerpt: z.string(), created_at: time });

export const listStrandedComments = operation({
  name: 'comment_stranded_list',
  summary: 'Your latest comments under posts that you may no longer read, which you can still delete.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ items: z.array(Stranded) }),
  run: async ({ db, actor }) => ({
    items: await db.rows<z.input<typeof Stranded>>(sql`
      SELECT c.id, c.excerpt, c.created_at FROM comments c JOIN posts p ON p.id = c.post_id
      WHERE c.author_id = ${actor.user.id} AND c.deleted_at IS NULL AND ${mayRead(actor, 'p')} IS NOT TRUE
      ORDER BY c.id DESC LIMIT ${MOST_STRANDED}`),
  }),
});
