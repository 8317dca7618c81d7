import { prepared, sql, type Database } from '../../../platform/database/index.js';
import { withCompounds } from '../text/compounds.js';
import type { Query } from '../text/query.js';
import { inSequence } from '../text/tsquery.js';
import type { Word } from '../text/words.js';
import { termsInUse } from './counts.js';

/**
 * The query with its words' counts, and with the other ways to write them. Those that need a term which no text holds
 * are left out, as most do.
 */
export async function withUsage(db: Database, asked: Query): Promise<Query> {
  const query = withCompounds(asked);
  const words = query.needs.flatMap((need) => [need, ...need.compounds.flat()]);
  const used = await termsInUse(db, [...new Set(words.map(({ stem }) => stem))], { missNone: true });
  const needs = query.needs.map((need) => ({
    ...need,
    usage: used.get(need.stem) ?? { posts: 0, texts: 0 },
    compounds: need.compounds.filter((halves) => halves.every(({ stem }) => used.has(stem))),
  }));
  return { ...query, needs };
}

/** Drops the compounds that no post or comment holds. The result is the same, and Meilisearch can often give it. */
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
