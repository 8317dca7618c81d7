import { z } from 'zod';
import {
  countUpTo,
  fetchPage,
  membersReading,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  readers,
  type Actor,
  type Context,
  type Page,
  type PageQuery,
} from '../../../core/index.js';
import { all, sliceOf, sql, type Slice, type Sql } from '../../../platform/database/index.js';
import {
  hasNewsSince,
  isFiltered,
  matchingFilters,
  namedColumn,
  postFilters,
  updatedSince,
} from './filters.js';
import { whether } from './matching.js';
import { BriefPost, PostSummary, presentSummary, selectPostSummaries, type SummaryRow } from './present.js';
import { listedPosts } from './visibility.js';
import { reachOf } from './reach.js';

const MOST_SORTED = 5000;

export const SORTS = {
  active: { column: 'last_activity_at', type: 'timestamptz', direction: 'DESC' },
  new: { column: 'created_at', type: 'timestamptz', direction: 'DESC' },
  top: { column: 'support_count', type: 'int', direction: 'DESC' },
  oldest: { column: 'created_at', type: 'timestamptz', direction: 'ASC' },
} as const;
export type Sort = keyof typeof SORTS;
export const SORT_NAMES = Object.keys(SORTS) as Sort[];

export const brief = z.boolean().optional().describe('Give only id, title, kind, status, tags and counts.');

export const Browsing = z.object({
  ...postFilters,
  pinned: z.boolean().optional().describe('Only pinned posts, or with false only the others.'),
  sort: z.enum(SORT_NAMES).default('active').describe('Latest activity, newest, most support, or oldest.'),
  ...pageArguments,
});

export type PostSelection = z.output<typeof Browsing> & { author_id?: number };

/**
 * The filters and sorts of the board, for `fetchPage`. `select` ends in `FROM posts p`. Each filter that picks few
 * posts has an index for every sort. A page is read along one of them, and the other filters are checked on the way.
 */
export function browsingQuery(
  actor: Actor,
  { sort, pinned, author_id, ...filters }: PostSelection,
  select: Sql,
): PageQuery {
  const named = namedColumn(filters);
  const within = author_id ? sliceOf('p.author_id', author_id) : undefined;
  const tag = within || named ? undefined : (filters.tag ?? filters.tags?.[0]);
  const rest = tag
    ? { ...filters, tag: undefined, tags: filters.tags?.filter((other) => other !== tag) }
    : filters;
  const statuses = within || named || tag ? [] : [...new Set(filters.statuses)];
  const { column, type, direction } = SORTS[sort];
  const table = tag ? 'tagged' : 'p';
  return {
    select: tag ? sql`${select} JOIN post_tags tagged ON tagged.id = p.id AND tagged.tag = ${tag}` : select,
    // A named slice's condition is among the filters already.
    within: within ?? (named && { where: sql`TRUE`, key: named }),
    where: all(listedPosts(actor), matchingFilters(actor, rest), whether(pinned, sql`p.pinned`)),
    parts: statuses.map((status) => sql`p.status = ${status}`),
    order: orderBy(sort, direction, { [`${table}.${column}`]: type, [`${table}.id`]: 'int' }),
    // Which index serves a filter best depends on how rare its value is.
    isQuick: !isFiltered(rest),
  };
}

/** `browsingQuery` for a caller's own page. With no other filter to go by, it is read space by space. */
export async function browse(context: Context, selection: PostSelection, select: Sql): Promise<PageQuery> {
  const unbound = { ...selection, space: undefined };
  const isPlain = !isFiltered(unbound) && !selection.author_id && !selection.pinned;
  const reach = (isPlain || selection.space) && (await reachOf(context, selection));
  if (!reach || !isPlain) return browsingQuery(context.actor, selection, select);
  const across = { table: sql`posts p`, column: sql`p.space_id`, values: reach.ids };
  return { ...browsingQuery(context.actor, unbound, select), across };
}

/**
 * The posts that were active since a time, if they are few enough to sort. No index starts with this key, so
 * PostgreSQL sorts them, where it might otherwise look for them along the sort's index of all posts.
 */
async function fewActiveSince({ db }: Context, since: Date): Promise<Slice | undefined> {
  const active = sql`p.last_activity_at >= ${since}`;
  const { count } = await db.one<{ count: number }>(sql`
    SELECT ${countUpTo(sql`SELECT FROM posts p WHERE ${active} ORDER BY p.last_activity_at`, MOST_SORTED)} AS count`);
  return count < MOST_SORTED ? { where: hasNewsSince(since), key: hasNewsSince(since) } : undefined;
}

async function fetchPosts(
  context: Context,
  input: PostSelection,
): Promise<Page<z.input<typeof PostSummary>>> {
  const query = await browse(context, input, selectPostSummaries);
  const few = input.updated_since && !input.author_id && (await fewActiveSince(context, input.updated_since));
  if (few) Object.assign(query, { within: few, parts: [] });
  return fetchPage(context, input, {
    ...query,
    asResult: true,
    present: (post: SummaryRow) => presentSummary(context, post),
  });
}

export const inBrief = <Result extends Page<z.input<typeof BriefPost>>>(
  result: Result,
): Omit<Result, 'items'> & Page<z.input<typeof BriefPost>> => ({
  ...result,
  items: result.items.map((post) => BriefPost.parse(post)),
});

export const listPosts = operation({
  name: 'post_list',
  title: 'List posts',
  summary:
    'Browse the board by any mix of filters, with an excerpt of each post. To find a subject, use post_search.',
  route: 'GET /posts',
  access: readers,
  effect: 'read',
  input: Browsing.extend({ brief }),
  output: pageOf(z.union([PostSummary, BriefPost])),
  async run(context, input) {
    const page = await fetchPosts(context, input);
    return input.brief ? inBrief(page) : page;
  },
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
    fetchPosts(context, { ...input, sort: 'active', author_id: context.actor.user.id }),
});
