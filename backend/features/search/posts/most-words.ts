import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { entriesByWorth, lexemesOf, planProbes } from '../similar/probes.js';
import { profileOf } from '../similar/profile.js';
import { TermWeights } from '../similar/weights.js';
import { isMostOf, type Share } from '../text/query.js';
import { formsOf, weightedStrength } from '../text/tsquery.js';
import { preparedIfPlain, selectMatches, type Match, type Search } from './match.js';

const ROW_BUDGET = 1500;
const CANDIDATES = 50;

/**
 * For a question or a pasted message that no one text holds whole: the texts with most of its telling words.
 * A comment is read together with its post. `whole` tells that the two then hold every word.
 */
export async function matchMostWords(
  { db, actor }: Context,
  search: Search,
): Promise<(Match & { whole: boolean })[]> {
  const { query } = search;
  const profile = profileOf(query.words);
  const terms = new TermWeights();
  await terms.learn(db, lexemesOf(profile));
  const worths = query.needs.map(({ stem }) => terms.of(stem));
  const total = worths.reduce((sum, worth) => sum + worth, 0);
  const weights = worths.map((worth) => worth / total);

  const entries = sql`
    SELECT one.post_id, one.comment_id, CASE WHEN one.comment_id IS NULL THEN one.terms ELSE one.terms || coalesce(
      (SELECT terms FROM search_entries WHERE post_id = one.post_id AND comment_id IS NULL), '') END AS terms
    FROM (${entriesByWorth(planProbes(profile, terms, ROW_BUDGET), { inComments: true })}) best,
      LATERAL (SELECT * FROM search_entries WHERE id = best.id OFFSET 0) one OFFSET 0`;
  const columns = sql`
    ${weightedStrength(sql`entry.terms`, query, weights)}::real AS score,
    ARRAY(SELECT entry.terms @@ need FROM unnest(${query.needs.map((need) => formsOf(need))}::tsquery[]) need) AS holds`;
  const rows = await db.rows<Match & { holds: boolean[] }>(
    preparedIfPlain(search, sql`${selectMatches(actor, search, entries, columns)} LIMIT ${CANDIDATES}`),
  );

  const shareOf = (holds: boolean[]): Share => ({
    words: holds.filter(Boolean).length,
    coverage: weights.reduce((sum, weight, index) => sum + (holds[index] ? weight : 0), 0),
  });
  return rows
    .filter(({ holds }) => isMostOf(query, shareOf(holds)))
    .map((row) => ({ ...row, whole: row.holds.every(Boolean) }));
}
