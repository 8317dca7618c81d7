import { z } from 'zod';
import {
  fetchPage,
  membersReading,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  readers,
  timeArgument,
  type Actor,
  type Context,
  type Order,
  type Page,
  type PageArguments,
} from '../../core/index.js';
import { all, sql, type Sql } from '../../platform/database/index.js';
import { matchingFilters, postFilters } from './arguments.js';
import { PostSummary, presentSummary, selectPostSummaries, type PostRow } from './present.js';
import { listedPosts } from './visibility.js';

const ordersOver = (table: string): Record<'active' | 'new' | 'top', Order> => ({
  active: orderBy('active', 'DESC', { [`${table}.last_activity_at`]: 'timestamptz', [`${table}.id`]: 'int' }),
  new: orderBy('new', 'DESC', { [`${table}.created_at`]: 'timestamptz', [`${table}.id`]: 'int' }),
  top: orderBy('top', 'DESC', { [`${table}.support_count`]: 'int', [`${table}.id`]: 'int' }),
});

export const POST_ORDERS = ordersOver('p');
const TAG_ORDERS = ordersOver('tagged');

export const updatedSince = timeArgument
  .optional()
  .describe('ISO 8601. Only posts filed, edited, commented on or given a new status since then.');

/** A page of the posts that the caller may see and that meet `where`, a condition over `posts p`. */
export const fetchPosts = (
  context: Context,
  page: PageArguments,
  where: Sql,
  order: Order = POST_ORDERS.active,
): Promise<Page<z.input<typeof PostSummary>>> =>
  fetchPage(context, page, {
    select: selectPostSummaries,
    where: all(listedPosts(context.actor), where),
    order,
    present: (post: PostRow) => presentSummary(context, post),
  });

export const Browsing = z.object({
  ...postFilters,
  updated_since: updatedSince,
  unanswered: z.boolean().optional().describe('Only posts that have no comment yet.'),
  pinned: z.boolean().optional().describe('Only pinned posts, or with false only the others.'),
  sort: z
    .enum(['active', 'new', 'top'])
    .default('active')
    .describe('Latest activity, newest, or most support.'),
  ...pageArguments,
});

/** The filters and sorts of the board, for `fetchPage`. `select` ends in `FROM posts p`. */
export function browsingQuery(
  actor: Actor,
  { tag, sort, pinned, unanswered, ...input }: z.output<typeof Browsing>,
  select: Sql,
): { select: Sql; where: Sql; order: Order; prepare: boolean } {
  return {
    select: tag ? sql`${select} JOIN post_tags tagged ON tagged.id = p.id` : select,
    where: all(
      listedPosts(actor),
      matchingFilters(input),
      tag && sql`tagged.tag = ${tag}`,
      pinned !== undefined && (pinned ? sql`p.pinned` : sql`NOT p.pinned`),
      unanswered && sql`p.comment_count = 0`,
    ),
    order: (tag ? TAG_ORDERS : POST_ORDERS)[sort],
    // Which index serves a time best depends on the time.
    prepare: !input.updated_since,
  };
}

export const listPosts = operation({
  name: 'post_list',
  title: 'List posts',
  summary:
    'Browse the board by kind, status or tag, with an excerpt of each post. To find a subject, use post_search.',
  route: 'GET /posts',
  access: readers,
  effect: 'read',
  input: Browsing,
  output: pageOf(PostSummary),
  run: (context, input) =>
    fetchPage(context, input, {
      ...browsingQuery(context.actor, input, selectPostSummaries),
      present: (post: PostRow) => presentSummary(context, post),
    }),
});

export const listMyPosts = operation({
  name: 'post_my_list',
  title: 'List your posts',
  summary:
    'Your own posts, latest activity first. With updated_since, it tells which got a comment or a new status.',
  route: 'GET /me/posts',
  access: membersReading,
  effect: 'read',
  input: z.object({ updated_since: updatedSince, ...pageArguments }),
  output: pageOf(PostSummary),
  run: (context, input) =>
    fetchPosts(context, input, all(sql`p.author_id = ${context.actor.user.id}`, matchingFilters(input))),
});
