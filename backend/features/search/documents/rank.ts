import { all, prepared, quick, sql, type Database, type Sql } from '../../../platform/database/index.js';
import type { Query, Share } from '../text/query.js';
import { everyNeed, formsOf, holdsExcluded, holdsPhrases, lexeme } from '../text/tsquery.js';
import { FUNCTION_CHARACTERS } from '../text/stop-words.js';
import { isIdeographic } from '../text/words.js';

/** One locale of a document within reach. */
export interface DocumentEntry {
  entry: number;
  id: number;
  locale: string;
  generated: boolean;
  /** It goes before those that do not lead, whatever their score. */
  leads: boolean;
}

/** One that holds some of the words. */
export interface Holder extends DocumentEntry, Share {
  /** BM25, as a share of the most that the query can give. */
  score: number;
}

export interface DocumentScope {
  /** A condition on the alias `document`. Nothing outside it has any bearing on the result. */
  reach: Sql;
  /** Another, for the documents that come first. */
  leading?: Sql;
  /** For documents that nobody asked for, shown beside something else: one shared word is then too little. */
  closeOnly?: boolean;
}

interface Row extends DocumentEntry {
  length: number;
  among: number;
  /** For each term that it holds: the term's place, how many documents hold it, and how often this one does. */
  held: [place: number, holders: number, times: number][];
}

const IMAGINED_DOCUMENTS = 20;
const MOST_RANKED = 500;
const MOST_CHARACTERS = 32;
const SATURATION = 2;
const LENGTH_PENALTY = 0.75;

export const entryColumns = ({ leading }: DocumentScope): Sql => sql`
  entry.id AS entry, document.id, entry.locale, entry.generated, (${leading ?? sql`FALSE`}) IS TRUE AS leads`;

/** Releases that share a text share its entry, so a reach holds one release of each manual. */
export const entriesAndDocuments = sql`
  search_documents entry JOIN current_documents document ON document.holder_id = entry.document_id AND document.locale = entry.locale`;

export function obeysOperators(query: Query): Sql {
  const excluded = holdsExcluded(sql`entry`, query);
  return all(holdsPhrases(sql`entry`, query), excluded && sql`NOT ${excluded}`);
}

/** Single ideographs are not needed, but they count: a question and its answer often pair them differently. */
const charactersOf = ({ words, needs }: Query): string[] =>
  [...new Set(words.filter((word) => word.ideograph).map((word) => word.stem))]
    .filter((stem) => !FUNCTION_CHARACTERS.test(stem) && !needs.some((need) => need.stem === stem))
    .slice(0, MOST_CHARACTERS);

function weightOf(term: string, holders: number, among: number): number {
  const rarity = Math.log(1 + (among - holders + 0.5) / (holders + 0.5));
  // A pair of ideographs that no document holds is most often just two words that meet.
  return isIdeographic(term) ? rarity * (holders === 0 ? 0.3 : 0.6) : rarity;
}

// Joining the repeats to nothing unpacks them once, and not for every term.
const readHolders = (db: Database, query: Query, terms: string[], scope: DocumentScope): Promise<Row[]> =>
  // OFFSET 0 keeps the order of `best` for the LIMIT. A quoted phrase takes 0.4 ms with it, not 2.5.
  db.rows<Row>(
    prepared(sql`
    WITH found AS MATERIALIZED (
      SELECT held.id, need.place, need.term
      FROM unnest(${terms.map((term, at) => (query.needs[at] ? formsOf(query.needs[at]) : lexeme(term)))}::tsquery[], ${terms}::text[])
          WITH ORDINALITY need(query, term, place),
        search_documents_holding(need.query) held(id)
    ), hit AS (
      SELECT entry.id, found.place, found.term, count(*) OVER (PARTITION BY found.place) AS holders
      FROM found, ${entriesAndDocuments} WHERE entry.id = found.id AND ${scope.reach}
    ), best AS (
      SELECT id, array_agg(place) AS places, array_agg(term) AS terms, array_agg(holders) AS holders, count(*) OVER () AS among
      FROM hit GROUP BY id ORDER BY sum(1 / ln(1 + holders::float8)) DESC, id DESC
    )
    SELECT ${entryColumns(scope)}, entry.length, best.among, (
      SELECT json_agg(json_build_array(place - 1, holders, coalesce(entry.repeats -> term, '1')))
      FROM unnest(best.places, best.terms, best.holders) held(place, term, holders)) AS held
    FROM best, LATERAL (SELECT * FROM search_documents entry WHERE entry.id = best.id AND ${obeysOperators(query)} OFFSET 0) entry,
      LATERAL (
        SELECT * FROM current_documents document WHERE holder_id = entry.document_id AND locale = entry.locale AND ${scope.reach} LIMIT 1
      ) document
    WHERE cardinality(best.places) >= (SELECT ${scope.closeOnly && terms.length === 2 ? 2 : 1}::int) LIMIT ${MOST_RANKED}`),
  );

/** Seldom true beside a search for posts, and far quicker to learn than who holds each word. */
const someHoldsAll = async (db: Database, query: Query): Promise<boolean> =>
  (await db.first(quick(sql`SELECT FROM search_documents_holding(${everyNeed(query)}::tsquery) LIMIT 1`))) !==
  undefined;

/** Words are weighed by the documents within reach alone, so that no other can so much as change the order. */
export async function holdersOf(db: Database, query: Query, scope: DocumentScope): Promise<Holder[]> {
  if (query.needs.length === 0) return [];
  const terms = [...query.needs.map(({ stem }) => stem), ...charactersOf(query)];
  const needsBoth = scope.closeOnly && terms.length === 2 && query.needs.length === 2;
  if (needsBoth && !(await someHoldsAll(db, query))) return [];
  const rows = await readHolders(db, query, terms, scope);

  const holders = new Map(rows.flatMap(({ held }) => held.map(([place, count]) => [place, count])));
  const among = (rows[0]?.among ?? 0) + IMAGINED_DOCUMENTS;
  const weights = terms.map((term, place) => weightOf(term, holders.get(place) ?? 0, among));
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const written = rows.filter(({ generated }) => !generated);
  const usualLength = sum(written.map(({ length }) => length)) / written.length || 1;
  const [ofNeeds, ofAll] = [sum(weights.slice(0, query.needs.length)), sum(weights)];

  return rows.map(({ held, length, entry, id, locale, generated, leads }) => {
    const half = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / usualLength);
    const needed = held.filter(([place]) => place < query.needs.length);
    const score =
      sum(held.map(([place, , times]) => ((weights[place] ?? 0) * times) / (times + half))) / ofAll;
    const coverage = sum(needed.map(([place]) => weights[place] ?? 0)) / ofNeeds;
    return { entry, id, locale, generated, leads, score, coverage, words: needed.length };
  });
}

/** One locale of each document, `locale` where that matches too, the best first. */
export function inRank<Entry extends DocumentEntry & { score: number }>(
  entries: Entry[],
  locale: string,
): Entry[] {
  const best = new Map<number, Entry>();
  for (const entry of entries) {
    // A generated reference holds nearly every word.
    const score = Number((entry.score / (entry.generated ? 3 : 1)).toFixed(4));
    const other = best.get(entry.id);
    const preferred = !other || entry.locale === locale || (other.locale !== locale && score > other.score);
    best.set(entry.id, { ...(preferred ? entry : other), score: Math.max(score, other?.score ?? 0) });
  }
  return [...best.values()].sort(
    (a, b) => Number(b.leads) - Number(a.leads) || b.score - a.score || a.id - b.id,
  );
}
