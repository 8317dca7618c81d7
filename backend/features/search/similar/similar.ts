import { z } from 'zod';
import { id, Invalid, operation, pageSize, readers, type Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import {
  findVisiblePost,
  listedPosts,
  postBody,
  PostSummary,
  postSummaryColumns,
  postTitle,
  presentSummary,
  type SummaryRow,
} from '../../forum/posts/index.js';
import { closePosts, type Draft, type Scored } from './close.js';
import { CUT_OFF } from './rank.js';

const DEFAULT_LIMIT = 10;

export const SimilarPost = PostSummary.extend({
  score: z.number().describe(`From 0 to 1. Posts below ${CUT_OFF} are left out; the same text gives 1.`),
});
type Item = z.input<typeof SimilarPost>;

/** The posts, and those that they were merged into, as far as the caller may see them. */
async function withOriginals(
  { db, actor }: Context,
  posts: Scored[],
): Promise<Map<number | null, SummaryRow>> {
  // OFFSET 0 looks each post up: 0.6 ms, not 19, at 10,000 posts.
  const rows = await db.rows<SummaryRow>(
    quick(sql`
    WITH RECURSIVE chain (id) AS (
      SELECT unnest((SELECT ${posts.map((post) => post.id)}::int[]))
      UNION SELECT (SELECT duplicate_of FROM posts WHERE id = chain.id) FROM chain
    )
    SELECT ${postSummaryColumns}
    FROM chain, LATERAL (SELECT * FROM posts p WHERE p.id = chain.id AND ${listedPosts(actor)} OFFSET 0) p`),
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/**
 * Those of a draft's `closePosts` that may be about the same matter, likeliest first. A duplicate stands for its
 * original, which may itself have been merged since.
 */
export async function sameMatter(
  context: Context,
  draft: Draft,
  posts: Scored[],
  limit: number,
): Promise<Item[]> {
  const others = posts.filter(({ score }) => score >= CUT_OFF);
  const last = others.filter((post) => post.duplicate_of === null)[limit - 1];
  const close = last ? others.slice(0, others.indexOf(last) + 1) : others;
  if (close.length === 0) return [];

  const visible = await withOriginals(context, close);
  const offered = new Map<number, Item>();
  for (const { id, score } of close) {
    const chain = new Set([visible.get(id)]);
    for (const link of chain) chain.add(link && (visible.get(link.duplicate_of) ?? link));
    const post = [...chain].at(-1);
    if (!post || post.id === draft.id || offered.has(post.id) || offered.size === limit) continue;
    offered.set(post.id, { ...presentSummary(context, post), score: Number(score.toFixed(3)) });
  }
  return [...offered.values()];
}

export const similarPosts = operation({
  name: 'post_similar',
  title: 'Find duplicates of a draft',
  summary:
    'Call this before post_create, with the title and body that you would file. It returns the posts that may be ' +
    'about the same matter, likeliest first, or none if nothing is close. Read the first few, and if one is the ' +
    'same, use post_support instead of filing. For a post that is already filed, give its post_id instead.',
  route: 'POST /posts/similar',
  access: readers,
  effect: 'read',
  background: true,
  input: (limits) =>
    z.object({
      title: postTitle(limits).optional().describe('Needed, unless post_id is given.'),
      body: postBody(limits).optional().describe('The body makes the answer much better.'),
      post_id: id.optional().describe('In place of a draft. This post is left out.'),
      limit: z.int().min(1).default(DEFAULT_LIMIT),
    }),
  output: z.object({ items: z.array(SimilarPost) }),
  async run(context, { title, body, post_id, limit }) {
    if (post_id && (title ?? body) !== undefined) throw new Invalid('post_id', 'search:draft_or_post');
    const draft = post_id ? await findVisiblePost(context, post_id) : title && { title, body };
    if (!draft) throw new Invalid('title', 'search:draft_or_post');
    const close = await closePosts(context, draft);
    return { items: await sameMatter(context, draft, close, pageSize(context.config.limits, limit)) };
  },
});
