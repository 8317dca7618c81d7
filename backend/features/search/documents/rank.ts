import { all, prepared, sql, type Database, type Sql } from '../../../platform/database/index.js';
import { rarity, weightOf } from '../similar/weights.js';
import type { Query, Share } from '../text/query.js';
import { anyExcluded, everyPhrase, formsOf, weightedStrength } from '../text/tsquery.js';

export interface RankedDocument {
  id: number;
  locale: string;
  score: number;
}

/** A text within reach that holds some of the words. */
interface Holder extends Share {
  entry: number;
  generated: boolean;
}

export interface Evidence {
  query: Query;
  weights: number[];
  holders: Holder[];
}

const IMAGINED_DOCUMENTS = 20;
const MOST_RANKED = 500;

const holding = (query: string): Sql => sql`SELECT search_documents_holding(${query})`;

/** Words are weighed by the documents within reach alone, so that no other can so much as change the order. */
export async function gatherEvidence(db: Database, query: Query, reach: Sql): Promise<Evidence> {
  const [phrases, excluded] = [everyPhrase(query), anyExcluded(query)];
  const rows = await db.rows<{ place: number; entries: number[]; generated: number[] | null }>(
    prepared(sql`
    SELECT need.place, array_agg(entry.id) AS entries, array_agg(entry.id) FILTER (WHERE entry.generated) AS generated
    FROM unnest(${query.needs.map((need) => formsOf(need))}::tsquery[]) WITH ORDINALITY need(query, place),
      search_documents_holding(need.query) hit(id)
      JOIN search_documents entry ON entry.id = hit.id
      JOIN current_documents document ON document.id = entry.document_id AND document.locale = entry.locale
    WHERE ${all(reach, phrases && sql`entry.id IN (${holding(phrases)})`, excluded && sql`entry.id NOT IN (${holding(excluded)})`)}
    GROUP BY need.place`),
  );

  const lists = query.needs.map((_, index) => rows.find(({ place }) => place === index + 1)?.entries ?? []);
  const among = new Set(lists.flat()).size + IMAGINED_DOCUMENTS;
  const worths = query.needs.map(({ stem }, index) =>
    weightOf(stem, rarity(lists[index]?.length ?? 0, among)),
  );
  const total = worths.reduce((sum, worth) => sum + worth, 0);
  const weights = worths.map((worth) => worth / total);

  const generated = new Set(rows.flatMap((row) => row.generated ?? []));
  const holders = new Map<number, Holder>();
  for (const [index, entries] of lists.entries()) {
    for (const entry of entries) {
      const { words, coverage } = holders.get(entry) ?? { words: 0, coverage: 0 };
      holders.set(entry, {
        entry,
        generated: generated.has(entry),
        words: words + 1,
        coverage: coverage + (weights[index] ?? 0),
      });
    }
  }
  return { query, weights, holders: [...holders.values()] };
}

/** A generated reference holds nearly every word, so it alone does not end the search for a written page. */
export const answersWhole = (evidence: Evidence): boolean =>
  holdersOfAll(evidence).some(({ generated }) => !generated);

export const holdersOfAll = ({ query, holders }: Evidence): Holder[] =>
  holders.filter(({ words }) => words === query.needs.length);

/** The best of the holders, one locale of each: `locale` where that matches too. */
export async function rankHolders(
  db: Database,
  evidence: Evidence,
  locale: string,
): Promise<RankedDocument[]> {
  const { query, weights, holders } = evidence;
  if (holders.length === 0) return [];
  const best = holders.toSorted((a, b) => b.coverage - a.coverage).slice(0, MOST_RANKED);
  return db.rows<RankedDocument>(
    prepared(sql`
    SELECT * FROM (
      SELECT DISTINCT ON (document_id) document_id AS id, locale,
        round((${weightedStrength(sql`terms`, query, weights)} / CASE WHEN generated THEN 3 ELSE 1 END)::numeric, 4)::float8
          AS score
      FROM search_documents WHERE id = ANY(${best.map(({ entry }) => entry)})
      ORDER BY document_id, locale = ${locale} DESC, score DESC
    ) ranked ORDER BY score DESC, id`),
  );
}
