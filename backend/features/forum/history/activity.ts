import { z } from 'zod';
import {
  fetchPage,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  timeArgument,
  triagers,
  writeCursor,
} from '../../../core/index.js';
import { all, sql } from '../../../platform/database/index.js';
import { placeActivity } from '../../site/activity/index.js';
import {
  changeColumns,
  findVisiblePost,
  isShownTo,
  isTold,
  mayRead,
  postId,
  ToldChange,
} from '../posts/index.js';

const IN_ORDER = orderBy('activity', 'ASC', { 'a.position': 'int' });

const Entry = ToldChange.extend({
  post_id: z.int(),
  comment_id: z.int().nullable(),
  title: z.string().describe("The post's, as it is now."),
});

export const listActivity = operation({
  name: 'activity_list',
  title: 'List what happened',
  summary:
    'New posts, new comments and every change to them, oldest first. Keep the resume_cursor of the last page: ' +
    'given as cursor on your next visit, it brings all that happened since, and nothing twice.',
  route: 'GET /activity',
  access: triagers,
  effect: 'read',
  input: z.object({
    since: timeArgument.optional().describe('ISO 8601.'),
    post_id: postId.optional(),
    ...pageArguments,
  }),
  output: pageOf(Entry).extend({ resume_cursor: z.string() }),
  async run(context, { since, post_id, ...paging }) {
    const { actor } = context;
    if (post_id) await findVisiblePost(context, post_id);
    const last = await placeActivity(context);
    const page = await fetchPage<z.input<typeof Entry>>(context, paging, {
      select: sql`
        SELECT ${changeColumns}, a.position, a.post_id, a.comment_id, p.title
        FROM activity a JOIN posts p ON p.id = a.post_id LEFT JOIN comments c ON c.id = a.comment_id`,
      where: all(
        sql`a.position <= ${last}`,
        since && sql`a.created_at >= ${since}`,
        post_id && sql`a.post_id = ${post_id}`,
        mayRead(actor, 'p'),
        isShownTo(actor, 'c'),
        isTold(actor),
      ),
      order: IN_ORDER,
    });
    return { ...page, resume_cursor: page.next_cursor ?? writeCursor([IN_ORDER.name, last]) };
  },
});
