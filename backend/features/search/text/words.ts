import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words.js';

/** A word of an alphabetic script, or one character of a script that has no spaces. */
export interface Word extends Forms {
  start: number;
  end: number;
  ideograph: boolean;
  /** For an ideograph that directly follows another: the two together. */
  pair?: string;
  /** Written as a command's option, like the rf of `rm -rf`. */
  option: boolean;
}

interface Forms {
  /** As written, but in lower case, at normal width and without accents. */
  spelling: string;
  stem: string;
  /** The stems inside an identifier such as `NullPointerException`. */
  parts: string[];
  stop: boolean;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{Emoji_Presentation}`;
const WORD = new RegExp(String.raw`([${UNSPACED}])|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]{1,64}`, 'gv');
const IDEOGRAPH = new RegExp(`^[${UNSPACED}]`, 'v');
const IDENTIFIER_PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
// With more parts than this it is a hash or a key, not a name.
const MOST_PARTS = 10;
// V8 keeps a longer substring as a view of its whole text, which a cache would then keep alive.
const LONGEST_CACHED = 12;

const known = new LRUCache<string, Forms>({ max: 20_000 });

export const isIdeographic = (term: string): boolean => IDEOGRAPH.test(term);

export const withoutWidthOrAccents = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}\p{M}\p{Emoji_Presentation}]|[\u0300-\u036f\ufe00-\ufe0f]/gu, '')
    .normalize('NFC');

function analyze(written: string): Forms {
  const plain = /^\w+$/.test(written) ? written : withoutWidthOrAccents(written);
  const spelling = plain.toLowerCase();
  const pieces = /^\w+$/.test(plain) ? (plain.match(IDENTIFIER_PART) ?? []) : [];
  const parts = pieces.length > 1 && pieces.length <= MOST_PARTS ? pieces.map(formsOf) : [];
  return {
    spelling,
    stem: /^[a-z]+$/.test(spelling) ? stemmer(spelling) : spelling,
    parts: parts.filter((part) => !part.stop && part.stem.length > 1).map((part) => part.stem),
    stop: STOP_WORDS.has(spelling),
  };
}

function formsOf(written: string): Forms {
  if (written.length > LONGEST_CACHED) return analyze(written);
  let forms = known.get(written);
  if (!forms) known.set(written, (forms = analyze(written)));
  return forms;
}

/** The one reading of text, for what is indexed, what is asked and what is highlighted. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    const { spelling, stem, parts, stop } = formsOf(match[0]);
    if (spelling === '') continue;
    const start = match.index;
    const ideograph = match[1] !== undefined;
    const before = words.at(-1);
    const pair =
      ideograph && before?.ideograph && before.end === start ? before.spelling + spelling : undefined;
    const option = !ideograph && text[start - 1] === '-' && /^[\s`'"({[]?$/.test(text[start - 2] ?? '');
    words.push({ spelling, stem, parts, stop, start, end: start + match[0].length, ideograph, pair, option });
  }
  return words;
}

/** What the words are about: stems, the parts of identifiers, and ideographs alone and in pairs. */
export function termsOf(words: Word[]): string[] {
  const terms: string[] = [];
  for (const { stop, stem, parts, pair } of words) {
    if (!stop) terms.push(stem, ...parts);
    if (pair) terms.push(pair);
  }
  return terms;
}

/** The start that a word shares with its stem, and so with its other forms. */
export function rootOf({ spelling, stem }: Pick<Word, 'spelling' | 'stem'>): string {
  let length = 0;
  while (length < stem.length && stem[length] === spelling[length]) length++;
  return stem.slice(0, length);
}
