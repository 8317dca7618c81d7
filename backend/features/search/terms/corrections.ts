import { distance } from 'fastest-levenshtein';
import { quick, raw, sql, type Database } from '../../../platform/database/index.js';
import { withCompounds } from '../text/compounds.js';
import type { Need, Query } from '../text/query.js';
import { termsInUse } from './counts.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
// A longer query has enough other words to be matched in part.
const LONGEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_MISTAKES = 9;
const MOST_COMPARED = 2000;
const SHARED_START = 3;
// What this many public posts say is a word.
const SURELY_MEANT = 3;

const mayBeMistyped = ({ spelling, quoted, usage }: Need): boolean =>
  !quoted && (usage?.posts ?? 0) < SURELY_MEANT && /^[a-z]{4,24}$/.test(spelling);

const swapsOf = (word: string): string[] =>
  [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word.charAt(at) + word.slice(at + 2));

/** Every spelling with one letter more, less, changed or swapped, among the first `places`. */
function neighboursOf(word: string, places = Infinity): string[] {
  const near = swapsOf(word).slice(0, places);
  for (let at = 0; at <= word.length && at < places; at++) {
    const [before, from, after] = [word.slice(0, at), word.slice(at), word.slice(at + 1)];
    near.push(before + after);
    for (const letter of LETTERS) near.push(before + letter + from, before + letter + after);
  }
  return near.filter((other) => other.length > 3);
}

/** Two mistakes make too many spellings to try, so a long word is compared with those that begin alike. */
async function beginningAlike(db: Database, { spelling, stem }: Need): Promise<string[]> {
  const start = spelling.slice(0, SHARED_START);
  const { terms } = await db.one<{ terms: string[] }>(
    quick(sql`
    SELECT to_json(ARRAY(
      SELECT term FROM search_terms WHERE term > ${start} AND term < ${`${start}{`}
        AND octet_length(term) BETWEEN ${Math.min(spelling.length - 2, stem.length - 1)} AND ${spelling.length + 2}
      ORDER BY term LIMIT ${raw(String(MOST_COMPARED))})) AS terms`),
  );
  return terms;
}

async function spellingsFor(db: Database, need: Need): Promise<string[]> {
  if (!mayBeMistyped(need)) return [];
  const { spelling, stem } = need;
  const alike = spelling.length < SHORTEST_WITH_TWO_MISTAKES ? undefined : await beginningAlike(db, need);
  const forms = stem.length > 5 && stem !== spelling ? [spelling, stem] : [spelling];
  const swaps = forms.flatMap(swapsOf);
  const isNear = (term: string): boolean =>
    distance(spelling, term) <= 2 ||
    (distance(spelling, term) === 3 && swapsOf(spelling).some((swapped) => distance(swapped, term) <= 1)) ||
    swaps.includes(term) ||
    distance(forms.at(-1) ?? spelling, term) <= 1;
  const places = alike && alike.length < MOST_COMPARED ? SHARED_START : Infinity;
  const tried = await termsInUse(
    db,
    forms.flatMap((form) => neighboursOf(form, places)),
  );
  const found = new Set([...tried.keys(), ...(alike?.filter(isNear) ?? [])]);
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
