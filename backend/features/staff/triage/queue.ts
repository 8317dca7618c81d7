import { z } from 'zod';
import { fetchPage, operation, pageOf, triagers, type Actor, type PageQuery } from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { excerptOf } from '../../../platform/markdown/index.js';
import {
  brief,
  BriefPost,
  Browsing,
  browsingQuery,
  checkSpaceFilter,
  isOnShow,
  isTracked,
  listedPosts,
  PostSummary,
  presentSummary,
  selectPostSummaries,
  selectWholePosts,
  type PostRow,
  type PostSelection,
  type SummaryRow,
} from '../../forum/posts/index.js';
import { FoundPage, SimilarPost } from '../../search/index.js';
import { Hints, hintsFor } from './hints.js';
import { hasSuggestion } from './suggestions/suggestion.js';

const EXCERPT_CHARACTERS = 300;

/** What is hidden is the moderators' work, and a post that has a suggestion is decided there. Any post can wait for its author. */
export function queueQuery(actor: Actor, filters: Partial<PostSelection>, select: Sql): PageQuery {
  const query = browsingQuery(
    actor,
    {
      ...filters,
      sort: filters.sort ?? 'oldest',
      triaged: filters.triaged ?? (filters.needs_info ? undefined : false),
    },
    select,
  );
  return {
    ...query,
    where: all(query.where, sql`${isOnShow('p')} AND ${isTracked} AND NOT ${hasSuggestion}`),
  };
}

const Queued = PostSummary.pick({
  id: true,
  kind: true,
  title: true,
  space: true,
  status: true,
  tags: true,
  author: true,
  support_count: true,
  comment_count: true,
  needs_info: true,
  created_at: true,
  excerpt: true,
}).extend({
  similar: z.array(SimilarPost.pick({ id: true, title: true, status: true, score: true })),
  suggested_tags: Hints.shape.suggested_tags,
  docs: z
    .array(FoundPage.pick({ slug: true, title: true, url: true }))
    .describe('Manual pages that may answer it.'),
});

export const listQueue = operation({
  name: 'triage_queue',
  title: 'List posts to triage',
  summary:
    'Untriaged posts, oldest first, each with its likely duplicates, suggested tags and the manual pages that may ' +
    'answer it. A post for which a suggestion waits is left out.',
  route: 'GET /triage/queue',
  access: triagers,
  effect: 'read',
  input: Browsing.extend({ sort: Browsing.shape.sort.unwrap().default('oldest'), brief }),
  output: pageOf(z.union([Queued, BriefPost])),
  async run(context, input) {
    const { db, actor, signal } = context;
    await checkSpaceFilter(context, input);
    const page = await fetchPage(context, input, {
      ...queueQuery(actor, input, selectPostSummaries),
      present: (post: SummaryRow) => BriefPost.parse(post),
    });
    if (input.brief) return page;

    const ids = page.items.map(({ id }) => id);
    const posts = await db.rows<PostRow>(sql`
      ${selectWholePosts} WHERE p.id = ANY(${ids}) AND ${listedPosts(actor)}
      ORDER BY array_position(${ids}::int[], p.id)`);
    const items = [];
    for (const post of posts) {
      signal.throwIfAborted();
      const excerpt = excerptOf(post.body, EXCERPT_CHARACTERS, { forum: true });
      items.push({ ...presentSummary(context, post), excerpt, ...(await hintsFor(context, post)) });
    }
    return { ...page, items };
  },
});
