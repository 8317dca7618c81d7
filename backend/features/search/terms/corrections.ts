import { distance } from 'fastest-levenshtein';
import { sql, type Database } from '../../../platform/database/index.js';
import { withCompounds } from '../text/compounds.js';
import type { Need, Query } from '../text/query.js';
import { termsInUse } from './counts.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
// A longer query has enough other words to be matched in part.
const LONGEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_MISTAKES = 9;
const MOST_COMPARED = 2000;

const mayBeMistyped = ({ spelling, quoted }: Need): boolean => !quoted && /^[a-z]{4,24}$/.test(spelling);

const swapsOf = (word: string): string[] =>
  [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word.charAt(at) + word.slice(at + 2));

/** Every spelling with one letter more, less, changed or swapped. */
function neighboursOf(word: string): string[] {
  const edits = [...word, ''].flatMap((_, at) =>
    ['', ...LETTERS].flatMap((letter) => [
      word.slice(0, at) + letter + word.slice(at),
      word.slice(0, at) + letter + word.slice(at + 1),
    ]),
  );
  return [...edits, ...swapsOf(word)].filter((other) => other.length > 3);
}

/** Two mistakes make too many spellings to try, so the words that begin alike are compared instead. */
async function distantNeighboursOf(db: Database, word: string): Promise<string[]> {
  if (word.length < SHORTEST_WITH_TWO_MISTAKES) return [];
  const start = word.slice(0, 3);
  const alike = await db.rows<{ term: string }>(sql`
    SELECT term FROM search_terms
    WHERE term > ${start} AND term < ${`${start}{`} AND abs(length(term) - ${word.length}) <= 2 LIMIT ${MOST_COMPARED}`);
  const swaps = swapsOf(word);
  return alike
    .map(({ term }) => term)
    .filter((term) => distance(word, term) <= 2 || swaps.some((swapped) => distance(swapped, term) <= 1));
}

async function spellingsFor(db: Database, need: Need): Promise<string[]> {
  if (!mayBeMistyped(need)) return [];
  const { spelling, stem } = need;
  const near = new Set([...neighboursOf(spelling), ...(stem.length > 5 ? neighboursOf(stem) : [])]);
  const found = new Set([...(await termsInUse(db, [...near])), ...(await distantNeighboursOf(db, spelling))]);
  return [...found].filter((other) => other !== spelling && other !== stem);
}

/**
 * The query with what each word may have been meant as, or undefined where nothing comes close.
 * Every neighbour in use is kept, not the likeliest: the vocabulary then only saves work, and a word
 * in a text that the caller cannot read matches nothing for them.
 */
export async function withCorrections(db: Database, query: Query): Promise<Query | undefined> {
  if (query.needs.length > LONGEST_CORRECTED) return undefined;
  const needs: Need[] = [];
  for (const need of query.needs) {
    const corrections = (await spellingsFor(db, need)).map((spelling) => [spelling]);
    // `maxRetries` may stand in the text as `max_retries`.
    const parts = query.words.find((word) => word.spelling === need.spelling)?.parts ?? [];
    needs.push({
      ...need,
      corrections: parts.length > 1 && !need.stem.includes('.') ? [...corrections, parts] : corrections,
    });
  }
  const meant = withCompounds({ ...query, needs }, { loosely: true });
  const isNew = (need: Need): boolean =>
    need.corrections.length > 0 || need.compounds.some((words) => words.some((word) => word.stop));
  return meant.needs.some(isNew) ? meant : undefined;
}
