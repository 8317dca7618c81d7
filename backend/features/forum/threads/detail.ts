import { z } from 'zod';
import { operation, readers, type Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import { findVisibleComment, presentComment, WholeComment } from '../comments/index.js';
import { pollsOfThread, ShownPoll } from '../polls/index.js';
import { findVisiblePost, listedPosts, postId, presentPost, WholePost } from '../posts/index.js';
import { reaction, reactionsTo } from '../reactions/index.js';

export const PostDetail = WholePost.extend({
  reactions: z.array(reaction).describe('Your own reactions to it.'),
  duplicates: z.array(z.int()).describe('The posts that are merged into it.'),
  accepted_answer: WholeComment.nullable(),
  polls: z.array(ShownPoll).optional(),
});

export async function loadPostDetail(context: Context, id: number): Promise<z.input<typeof PostDetail>> {
  const post = await findVisiblePost(context, id);
  const answer = post.accepted_comment_id && (await findVisibleComment(context, post.accepted_comment_id));
  const duplicates = await context.db.rows<{ id: number }>(
    quick(
      sql`SELECT id FROM posts p WHERE duplicate_of = ${id} AND ${listedPosts(context.actor)} ORDER BY id`,
    ),
  );
  const [reactions, pollsOf] = await Promise.all([reactionsTo(context, id), pollsOfThread(context, id)]);
  return {
    ...presentPost(context, post),
    reactions,
    polls: pollsOf(null),
    duplicates: duplicates.map(({ id }) => id),
    accepted_answer: answer ? presentComment(context, answer) : null,
  };
}

export const postDetail = operation({
  name: 'post_detail',
  title: 'Read a post',
  summary:
    'One post with its whole body, its accepted answer and your own reactions. For the thread, use comment_list.',
  route: 'GET /posts/:post_id',
  access: readers,
  effect: 'read',
  input: z.object({ post_id: postId }),
  output: PostDetail,
  run: (context, { post_id }) => loadPostDetail(context, post_id),
});
