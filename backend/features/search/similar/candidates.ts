import type { Context } from '../../../core/index.js';
import { prepared, raw, sql, type Sql } from '../../../platform/database/index.js';
import { listedPosts } from '../../forum/posts/index.js';
import { queryText } from '../meili/format.js';
import { meilisearchOf } from '../meili/link.js';
import { TITLE_MARK } from '../text/vector.js';
import { entriesWithWorth, planProbes, type Lead } from './probes.js';
import { marksInReach } from '../posts/spaces.js';

export interface Candidate {
  id: number;
  duplicate_of: number | null;
  title: string;
  /** Missing until an upgraded site has read the post again. */
  sketch: Buffer | null;
}

/** Rarity goes by share, so a smaller site has its telling terms in fewer rows. */
const rowBudget = (posts: number): number => Math.min(4000, Math.max(1000, posts / 2));

const FROM_TERM_INDEX = raw('50');
const FROM_MEILISEARCH = 10;

/** Meilisearch drops words from the end until something matches, so it gets the most telling first. */
async function proposedByMeilisearch(context: Context, leads: Lead[]): Promise<number[]> {
  const known = leads.filter((lead) => lead.rows > 0 && !lead.lexeme.startsWith(TITLE_MARK));
  const byWorth = known.sort((a, b) => b.worth - a.worth).map((lead) => lead.lexeme);
  if (byWorth.length === 0) return [];
  const proposal = await meilisearchOf(context).propose(queryText(byWorth), {
    limit: FROM_MEILISEARCH,
    matchingStrategy: 'last',
  });
  return proposal?.hits.map(({ post_id }) => post_id) ?? [];
}

/** Posts that the caller may see and that may be the same. The term index knows one filed a moment ago. */
export async function candidatesFor(
  context: Context,
  { leads, posts }: { leads: Lead[]; posts: number },
  others: number[],
): Promise<Candidate[]> {
  const proposed = [...others, ...(await proposedByMeilisearch(context, leads))];
  // OFFSET 0 keeps the order for the LIMIT, and takes 6.9 ms, not 9, at 10,000 posts.
  const visible = (id: Sql): Sql => sql`LATERAL (
    SELECT p.id, p.duplicate_of, p.title FROM posts p WHERE p.id = ${id} AND ${listedPosts(context.actor)} OFFSET 0) post`;
  const probed = entriesWithWorth(planProbes(leads, rowBudget(posts)), {
    inComments: false,
    within: await marksInReach(context),
  });
  // A planner that sees how long an array is plans the statement anew for each call.
  return context.db.rows(
    prepared(sql`
    SELECT post.*, (
      SELECT (SELECT sketch FROM search_texts WHERE entry_id = entry.id) FROM search_entries entry
      WHERE entry.post_id = post.id AND coalesce(entry.comment_id, 0) = 0) AS sketch
    FROM (
      (SELECT post.* FROM (${probed} ORDER BY worth DESC, hit.id) probed, ${visible(sql`probed.post_id`)} LIMIT ${FROM_TERM_INDEX})
      UNION SELECT post.* FROM unnest((SELECT ${proposed}::int[])) proposed(id), ${visible(sql`proposed.id`)}
    ) post`),
  );
}
