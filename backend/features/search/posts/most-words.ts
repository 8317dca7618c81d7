import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { entriesWithWorth, leadsOf, planProbes, usesOf } from '../similar/probes.js';
import { TermWeights } from '../similar/weights.js';
import { isMostOf, leastWordsOf, type Share } from '../text/query.js';
import { formsOf, weightedStrength } from '../text/tsquery.js';
import { admits, preparedIfPlain, selectMatches, type Match, type Search } from './match.js';

const ROW_BUDGET = 1500;
const CANDIDATES = 50;
// More of one thread's texts wait until the other threads have had their turn.
const FIRST_OF_A_THREAD = 2;

/**
 * For a question or a pasted message that no one text holds whole: the texts with most of its telling words.
 * A comment is read together with its post. `whole` tells that the two then hold every word.
 */
export async function matchMostWords(
  { db, actor }: Context,
  search: Search,
): Promise<(Match & { whole: boolean })[]> {
  const { query } = search;
  const uses = usesOf(query.words);
  const terms = await TermWeights.read(db, [...uses.keys()]);
  const worths = query.needs.map(({ stem }) => terms.of(stem));
  const total = worths.reduce((sum, worth) => sum + worth, 0);
  const weights = worths.map((worth) => worth / total);

  const everywhere = { inComments: true, within: query.within };
  const probes = planProbes(leadsOf(uses, terms, everywhere), ROW_BUDGET);
  const needs = query.needs.map((need) => formsOf(need));
  // OFFSET 0 keeps `holds` from being worked out twice.
  const statement = selectMatches(actor, search, {
    proposed: sql`
      SELECT id, post_id FROM (${entriesWithWorth(probes, everywhere)}) probed
      ORDER BY row_number() OVER (PARTITION BY post_id ORDER BY worth DESC, id) > ${FIRST_OF_A_THREAD}, worth DESC, id`,
    entry: sql`
      SELECT entry.id, entry.post_id, entry.comment_id, entry.terms, post.terms AS of_post,
        ARRAY(SELECT entry.terms @@ need OR (post.terms @@ need) IS TRUE FROM unnest((SELECT ${needs}::tsquery[])) need) AS holds
      FROM search_entries entry LEFT JOIN search_entries post
        ON entry.comment_id IS NOT NULL AND post.post_id = entry.post_id AND coalesce(post.comment_id, 0) = 0
      WHERE entry.id = proposed.id AND ${admits(actor, query)} OFFSET 0`,
    columns: sql`entry.holds, CASE WHEN cardinality(array_positions(entry.holds, TRUE)) >= ${leastWordsOf(query)}
      THEN ${weightedStrength(sql`entry.terms || coalesce(entry.of_post, '')`, query, weights)}::real END AS score`,
  });
  const rows = await db.rows<Match & { holds: boolean[] }>(
    preparedIfPlain(search, sql`${statement} LIMIT ${CANDIDATES}`),
  );

  const shareOf = (holds: boolean[]): Share => ({
    words: holds.filter(Boolean).length,
    coverage: weights.reduce((sum, weight, index) => sum + (holds[index] ? weight : 0), 0),
  });
  return rows
    .filter(({ holds }) => isMostOf(query, shareOf(holds)))
    .map((row) => ({ ...row, whole: row.holds.every(Boolean) }));
}
