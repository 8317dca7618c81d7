import { z } from 'zod';
import { fetchPage, operation, orderBy, pageArguments, pageOf, readers } from '../../../core/index.js';
import { all, sliceOf, sql } from '../../../platform/database/index.js';
import { findVisiblePost, postId, mayRead } from '../posts/index.js';
import { presentComment, selectComments, WholeComment, type CommentRow } from './present.js';
import { visibleInThread } from './visibility.js';

const OLDEST_FIRST = orderBy('comments', 'ASC', { 'c.id': 'int' });

export const listComments = operation({
  name: 'comment_list',
  title: 'Read a thread',
  summary:
    'The comments on a post, oldest first and whole. Read them before you comment. With after_id, only newer ones.',
  route: 'GET /posts/:post_id/comments',
  access: readers,
  effect: 'read',
  input: z.object({
    post_id: postId,
    after_id: z.int32().min(0).optional().describe('The last comment that you have seen.'),
    ...pageArguments,
  }),
  output: pageOf(WholeComment),
  async run(context, { post_id, after_id, ...paging }) {
    const { actor } = context;
    const page = await fetchPage(context, paging, {
      select: selectComments(actor),
      within: sliceOf('c.post_id', post_id),
      where: all(
        sql`EXISTS (SELECT FROM posts p WHERE p.id = ${post_id} AND ${mayRead(actor, 'p')})`,
        after_id && sql`c.id > ${after_id}`,
        visibleInThread(actor),
      ),
      order: OLDEST_FIRST,
      isQuick: true,
      asResult: true,
      present: (comment: CommentRow) => presentComment(context, comment),
    });
    if (page.items.length === 0) await findVisiblePost(context, post_id);
    return page;
  },
});
