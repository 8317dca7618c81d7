import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { plainTextOf } from '../../../platform/markdown/index.js';
import { listedPosts } from '../../forum/posts/index.js';
import { likenessOf } from '../meaning/blend.js';
import { meaningOf, type Point } from '../meaning/link.js';
import { nearestPosts, nearnessOfPosts, pointOfPost, readVectors } from '../meaning/nearest.js';
import { gistOf } from '../meaning/passages.js';
import { foreignnessOf, wordsOf } from '../text/words.js';
import { candidatesFor, type Candidate } from './candidates.js';
import { linesOf } from './lines.js';
import { leadsOf, usesOf } from './probes.js';
import { scoreCandidates } from './rank.js';
import { codeOf, sketchOf } from './sketch.js';
import { marksOf, postsAmong, templateOf } from './template.js';
import { TermWeights } from './weights.js';

const FROM_MEANING = sql`20`;

/** With an `id`, it is a filed post. */
export interface Draft {
  id?: number;
  title: string;
  body?: string;
}

export type Scored = Candidate & { score: number };

async function nearestVisible(context: Context, point: Point): Promise<number[]> {
  // OFFSET 0 keeps the nearest first, for the LIMIT.
  const rows = await readVectors<{ id: number }>(
    context,
    sql`SELECT p.id FROM (${nearestPosts(point)}) nearest,
      LATERAL (SELECT p.id FROM posts p WHERE p.id = nearest.post_id AND ${listedPosts(context.actor)} OFFSET 0) p
    LIMIT ${FROM_MEANING}`,
  );
  return rows.map(({ id }) => id);
}

async function withMeaning(context: Context, draft: Draft, point: Point, posts: Scored[]): Promise<Scored[]> {
  const nearness = await nearnessOfPosts(
    context,
    point,
    posts.map(({ id }) => id),
  );
  return posts.map((post) => ({
    ...post,
    score: likenessOf(post.score, nearness.get(post.id), foreignnessOf(draft.title, post.title)),
  }));
}

/** Some dozens of other posts that the caller may see and that share the most with the draft, the closest first. */
export async function closePosts(context: Context, draft: Draft): Promise<Scored[]> {
  const title = wordsOf(draft.title);
  const lines = draft.body ? linesOf(plainTextOf(draft.body, { forum: true })) : [];
  const everyUse = usesOf(
    title,
    lines.flatMap(({ words }) => words),
  );
  const weights = await TermWeights.read(context.db, [...marksOf(lines), ...everyUse.keys()]);
  const template = await templateOf(context, lines, weights);
  const own = lines.filter(({ key }) => !template.has(key));
  const uses =
    own.length === lines.length
      ? everyUse
      : usesOf(
          title,
          own.flatMap(({ words }) => words),
        );
  if (uses.size === 0) return [];

  const point =
    (draft.id && (await pointOfPost(context, draft.id))) ||
    (await meaningOf(context).pointOf(gistOf(draft.title, lines, template), 'post'));
  const nearest = point ? await nearestVisible(context, point) : [];
  const candidates = await candidatesFor(
    context,
    { leads: leadsOf(uses, weights), posts: postsAmong(weights) },
    nearest,
  );
  const byCode = new Map([...uses.keys()].map((term) => [codeOf(term), weights.of(term)]));
  const scores = scoreCandidates(
    sketchOf(title, lines),
    candidates.map((post) => post.sketch ?? sketchOf(wordsOf(post.title))),
    template,
    (code) => byCode.get(code) ?? 0,
  );
  const byWords = candidates.map((candidate, index) => ({ ...candidate, score: scores[index] ?? 0 }));
  return (point ? await withMeaning(context, draft, point, byWords) : byWords)
    .filter(({ id }) => id !== draft.id)
    .sort((a, b) => b.score - a.score || a.id - b.id);
}
