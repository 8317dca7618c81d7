import { prepared, sql, type Database } from '../../../platform/database/index.js';
import type { Query } from '../text/query.js';
import { inSequence } from '../text/tsquery.js';
import type { Word } from '../text/words.js';

/**
 * Drops the compounds that no post or comment holds, which is nearly always all of them: a query without
 * alternatives is quicker, and Meilisearch can answer it. The result is the same.
 */
export async function withoutUnusedCompounds(db: Database, query: Query): Promise<Query> {
  const asked = (words: Word[]): string => inSequence(words, 'stem');
  const all = [...new Set(query.needs.flatMap((need) => need.compounds.map(asked)))];
  if (all.length === 0) return query;
  const rows = await db.rows<{ compound: string }>(
    prepared(sql`
    SELECT compound FROM unnest((SELECT ${all}::text[])) compound
    WHERE EXISTS (SELECT FROM search_entries_holding(compound::tsquery, 1, TRUE))`),
  );
  const used = new Set(rows.map(({ compound }) => compound));
  const needs = query.needs.map((need) => ({
    ...need,
    compounds: need.compounds.filter((words) => used.has(asked(words))),
  }));
  return { ...query, needs };
}
