// The posts that are closest to a new one vote for the tags that staff gave them.
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isOnShow, type Post } from '../../forum/posts/index.js';
import type { Scored } from '../../search/index.js';

const MOST_SUGGESTED = 3;
const VOTERS = 20;
const LEAST_SHARE = 0.25;
const voteOf = (score: number): number => score ** 3;
/** As if one more post, of a likeness that chance gives, voted for nothing: a lone, distant voter decides nothing. */
const ABSTENTION = voteOf(0.2);

/** Both are in use nearby, and never on one post: `bug` is not suggested for what staff called a `crash`. */
const areAlternatives = (one: string, other: string, taggings: string[][]): boolean =>
  taggings.some((tags) => tags.includes(other)) &&
  !taggings.some((tags) => tags.includes(one) && tags.includes(other));

/** Likeliest first, without those that the post has. */
export async function suggestTags({ db }: Context, post: Post, close: Scored[]): Promise<string[]> {
  const rows = await db.rows<{ id: number; staff_tags: string[] }>(sql`
    SELECT id, staff_tags FROM posts p WHERE id = ANY(${close.map(({ id }) => id)}) AND ${isOnShow('p')}`);
  const tagsOf = new Map(rows.map(({ id, staff_tags }) => [id, staff_tags]));
  const votes = new Map<string, number>();
  let cast = ABSTENTION;
  for (const { id, score } of close.filter(({ id }) => tagsOf.get(id)?.length).slice(0, VOTERS)) {
    cast += voteOf(score);
    for (const tag of tagsOf.get(id) ?? []) votes.set(tag, (votes.get(tag) ?? 0) + voteOf(score));
  }
  return [...votes]
    .filter(([tag, vote]) => vote >= LEAST_SHARE * cast && !post.tags.includes(tag))
    .filter(([tag]) => !post.staff_tags.some((own) => areAlternatives(tag, own, [...tagsOf.values()])))
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_SUGGESTED)
    .map(([tag]) => tag);
}
