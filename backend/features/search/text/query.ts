import { inKatakanaWords } from './katakana.js';
import { FUNCTION_CHARACTERS } from './stop-words.js';
import { rootOf, wordsOf, type Word } from './words.js';

/** One thing that a result must hold, in any of these forms. */
export interface Need {
  spelling: string;
  stem: string;
  /** It may be the start of a word that is still being typed. */
  prefix: boolean;
  /** It stands in quotes, so it is not a typing mistake. */
  quoted: boolean;
  /** What may have been meant instead: each is a word, or words in a row. */
  corrections: string[][];
  /** The same word cut in two, joined to its neighbours, or by its stem in another language. */
  compounds: Word[][];
  /** How many public posts hold its stem, and how many texts of any kind. Set once the compounds are. */
  usage?: { posts: number; texts: number };
}

export interface Query {
  /** A query for the marks of the only spaces that are worth looking into. */
  within?: string;
  /** All that is asked for, in quotes or not. */
  words: Word[];
  needs: Need[];
  phrases: Word[][];
  excluded: Word[][];
  /** What was typed, without its exclusions: the text whose meaning is asked for. */
  text: string;
}

export const QUERY_CHARACTERS = 10_000;
const MOST_NEEDS = 32;
const MOST_PHRASES = 8;
const LONGEST_PHRASE = 64;
const SHORTEST_PREFIX = 3;
// Past this, a query was pasted rather than typed, and its `-flags` are part of the message.
const LONGEST_TYPED = 10;

const PIECE = /(?<minus>(?<!\S)-(?=[\p{L}"]))?(?:"(?<quoted>[^"]*)"|(?<bare>[^\s"]+))/gu;
// A date, a time or an error code such as 0-14: its numbers mean nothing in another order.
const NUMBERS_IN_ORDER = /^\d+(?:[-:/]\d+)+$/;

const need = (spelling: string, stem: string, quoted: boolean): Need => ({
  spelling,
  stem,
  prefix: false,
  quoted,
  corrections: [],
  compounds: [],
});

export const hasAlternatives = (each: Need): boolean => each.corrections.length + each.compounds.length > 0;

/** A run of ideographs is asked for by its overlapping pairs, which needs no dictionary. */
function needsOf(words: Word[], quoted: boolean): Need[] {
  return words.flatMap((word, index) => {
    if (!word.triple && words[index + 1]?.triple) return [];
    const run = word.triple ?? word.pair;
    if (run) return [need(run, run, quoted)];
    return words[index + 1]?.pair ? [] : [need(word.spelling, word.stem, quoted)];
  });
}

/** Reads `words "a phrase" -excluded -"an excluded phrase"`. Any other punctuation only parts words. */
export function parseQuery(text: string): Query {
  const plain = text.replace(/[“”„＂]/g, '"').replaceAll('－', '-');
  const pieces = [...plain.matchAll(PIECE)];
  const pasted = pieces.length > LONGEST_TYPED || plain.trim().includes('\n');

  const asked: { words: Word[]; quoted: boolean }[] = [];
  const excluded: Word[][] = [];
  const meant: string[] = [];
  for (const { groups: { minus, quoted, bare } = {} } of pieces) {
    const words = wordsOf(quoted ?? bare ?? '');
    if (words.length === 0) continue;
    if (!minus || pasted) meant.push(quoted ?? bare ?? '');
    if (minus && !pasted) excluded.push(words.slice(0, LONGEST_PHRASE));
    else
      asked.push({ words, quoted: quoted !== undefined || (!pasted && NUMBERS_IN_ORDER.test(bare ?? '')) });
  }

  const words = asked.flatMap((piece) => piece.words);
  const counts = words.every((word) => word.stop) ? (): boolean => true : (word: Word): boolean => !word.stop;
  const all = asked.flatMap((piece) => needsOf(inKatakanaWords(piece.words.filter(counts)), piece.quoted));
  const needs = [...new Map(all.map((each) => [each.stem, each])).values()].slice(0, MOST_NEEDS);

  const last = words.at(-1);
  const typing = needs.find(({ spelling, quoted }) => spelling === last?.spelling && !quoted);
  if (typing && !last?.ideograph && !/[\d+#]$/.test(typing.spelling)) {
    typing.prefix = typing.spelling.length >= SHORTEST_PREFIX;
  }

  const phrases = asked.filter((piece) => piece.quoted).map((piece) => piece.words.slice(0, LONGEST_PHRASE));
  return { words, needs, phrases: phrases.slice(0, MOST_PHRASES), excluded, text: meant.join(' ') };
}

/** Without the pairs that only make a Chinese sentence of it: 怎么安装 asks for 安装. */
export function essentialsOf(query: Query): Query {
  const needs = query.needs.filter(({ stem }) => !FUNCTION_CHARACTERS.test(stem));
  return needs.length > 0 && needs.length < query.needs.length ? { ...query, needs } : query;
}

/** How much of a query a text holds. `coverage` is its words' share of the query's weight. */
export interface Share {
  words: number;
  coverage: number;
}

export const leastWordsOf = ({ needs }: Query): number => Math.min(2, needs.length);

export const isMostOf = (query: Query, { words, coverage }: Share): boolean =>
  words >= leastWordsOf(query) && coverage >= 0.45;

/** A start that every form of the need has, for engines that know prefixes but not alternatives. */
export const startOf = (each: Need): string => (each.prefix ? rootOf(each) : each.stem);

/** Asks for the words that a text of any length uses most. */
export function queryLike(text: string): Query {
  const words = wordsOf(text).filter((word) => !word.stop);
  const uses = new Map<string, number>();
  for (const { stem } of needsOf(words, false)) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  const mostUsed = [...uses]
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || b.length - a.length)
    .slice(0, 2 * MOST_NEEDS);
  return { words, needs: mostUsed.map(([stem]) => need(stem, stem, false)), phrases: [], excluded: [], text };
}

// A name from code, a version or an error's number, such as maxRetries, max_retries, ENOENT, 2.4.1, C++ or 429.
const IDENTIFIER = /[a-z]{2}[A-Z]|[a-z\d][_.:][a-z\d]{2}|\d\.\d|[A-Z]{6}|\d{3}|[a-z](\+\+|#)/;

/** For a search by meaning, which takes one version or name for another. */
export function withIdentifiersQuoted(query: Query): Query {
  const identifiers = (query.text.match(/[\w.:+#-]+/g) ?? []).filter((piece) => IDENTIFIER.test(piece));
  const phrases = identifiers.map((piece) => wordsOf(piece).slice(0, LONGEST_PHRASE));
  return { ...query, phrases: [...query.phrases, ...phrases.slice(0, MOST_PHRASES)] };
}
