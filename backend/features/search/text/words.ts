import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';
import { plainLetters } from './letters.js';
import { STOP_WORDS } from './stop-words.js';

/** A word of an alphabetic script, or one character of a script that has no spaces. */
export interface Word extends Forms {
  start: number;
  end: number;
  ideograph: boolean;
  /** For an ideograph that directly follows another: the two together. */
  pair?: string;
  /** The same for three katakana. They spell sounds, so their pairs recur in unrelated words. */
  triple?: string;
  /** It stands as in a sentence, and not as in a path such as `/usr/bin`. */
  spaced: boolean;
  /** Written as a command's option, like the rf of `rm -rf`. */
  option: boolean;
}

interface Forms {
  /** In lower case, with its accents. */
  written: string;
  /** As written, but in plain lower-case letters. */
  spelling: string;
  stem: string;
  /** The stems inside an identifier such as `NullPointerException`, or the 2 and 2.4 of version 2.4.1. */
  parts: string[];
  stop: boolean;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ーｰ\p{Emoji_Presentation}`;
// One character may be stored as several: a Korean syllable as its letters, a kana and its voicing mark.
const CHARACTER = String.raw`[${UNSPACED}](?:[\u1160-\u11ff\uff9e-\uff9f]|[\u3099-\u309a]){0,4}`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]`;
// A dot between digits belongs to its number, and the signs of C++ and C# to their names.
const NUMBERED = String.raw`(?:(?<=\p{Nd})[.．]\p{Nd}${LETTER}{0,63}){0,5}`;
const SIGNS = String.raw`(?:(?<=\p{L})[+＋]{2}|(?<=(?<!${LETTER})\p{L})[#＃])(?![\p{sc=Latin}+＋#＃])`;
// Also in ASP.NET, but not in example.net or java.net.Socket.
const DOT_NET = String.raw`(?:(?<![${LETTER}.])\.[Nn][Ee][Tt]|\.NET|(?<=\b(?:[Aa]sp|ASP|[Vv]b|VB|[Aa]do|ADO))\.[Nn]et)(?![A-Za-z])`;
const WORD = new RegExp(String.raw`(${CHARACTER})|${DOT_NET}|${LETTER}{1,64}${NUMBERED}(?:${SIGNS})?`, 'gv');
const VERSION = /^(\D*)(\d+(?:\.\d+)+)(.*)$/;
const IDEOGRAPH = new RegExp(`^[${UNSPACED}]`, 'v');
const THREE_KATAKANA = /^[\p{sc=Katakana}ー]{3}$/u;
const IDENTIFIER_PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
// With more parts than this it is a hash or a key, not a name.
const MOST_PARTS = 10;
// One letter can stand for many, as ﷺ does, and PostgreSQL takes no lexeme over 2 kB.
const LONGEST_WORD = 400;
// V8 keeps a longer substring as a view of its whole text, which a cache would then keep alive.
const LONGEST_CACHED = 12;

const known = new LRUCache<string, Forms>({ max: 20_000 });

export const isIdeographic = (term: string): boolean => IDEOGRAPH.test(term);

/** `v2.4.1` is `2.4.1`. It is found by 2.4 too, and `python3.11` by python, python3 and 3.11. */
function versionForms([, before = '', number = '', after = '']: string[]): Forms {
  const name = before.replace(/^v$/i, '');
  const numbers = number.split('.');
  const starts = numbers.map((_, last) => numbers.slice(0, last + 1).join('.'));
  const spelling = (name + number + after).toLowerCase();
  const named = name ? [formsOf(name).stem, ...starts.map((start) => name.toLowerCase() + start)] : [];
  const parts = [...named, ...starts].filter((part) => part !== spelling);
  return { written: spelling, spelling, stem: spelling, parts, stop: false };
}

function piecesOf(plain: string): string[] {
  if (!/^\w+(\+\+)?$/.test(plain)) return [];
  const pieces = plain.match(IDENTIFIER_PART) ?? [];
  return (pieces.length > 1 || plain.endsWith('+')) && pieces.length <= MOST_PARTS ? pieces : [];
}

function analyze(written: string): Forms {
  if (written.startsWith('.')) return analyze('dotnet');
  const plain = /^[\w.]+$/.test(written)
    ? written
    : [...plainLetters(written)].slice(0, LONGEST_WORD).join('');
  const version = VERSION.exec(plain);
  if (version) return versionForms(version);
  const spelling = plain.toLowerCase().replaceAll('ς', 'σ');
  const parts = piecesOf(plain).map(formsOf);
  return {
    written: plain === written ? spelling : written.normalize('NFKC').toLowerCase(),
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

/** As `matchAll`, which copies its pattern at each call: for a short text, that takes longer than the search. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** Raise it when `wordsOf` reads a text otherwise: stored texts are then indexed again. */
export const WORDS_VERSION = 3;

/** The one reading of text, for what is indexed, what is asked and what is highlighted. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const match of matchesIn(text, WORD)) {
    const { written, spelling, stem, parts, stop } = formsOf(match[0]);
    if (spelling === '') continue;
    const start = match.index;
    const ideograph = match[1] !== undefined;
    const before = words.at(-1);
    const pair =
      ideograph && before?.ideograph && before.end === start ? before.spelling + spelling : undefined;
    const option = !ideograph && text[start - 1] === '-' && /^[\s`'"({[]?$/.test(text[start - 2] ?? '');
    const triple =
      pair && before?.pair && THREE_KATAKANA.test(before.pair + spelling)
        ? before.pair + spelling
        : undefined;
    const end = start + match[0].length;
    const spaced = text[end] === ' ' && (start === 0 || text[start - 1] === ' ' || text[start - 1] === '\n');
    words.push({ written, spelling, stem, parts, stop, start, end, ideograph, pair, triple, option, spaced });
  }
  return words;
}

/** What the words are about: stems, the parts of identifiers, and ideographs alone and in pairs. */
export function termsOf(words: Word[]): string[] {
  const terms: string[] = [];
  for (const { stop, stem, parts, pair, triple } of words) {
    if (!stop) terms.push(stem, ...parts);
    if (pair) terms.push(pair);
    if (triple) terms.push(triple);
  }
  return terms;
}

/** The start that a word shares with its stem, and so with its other forms. */
export function rootOf({ spelling, stem }: Pick<Word, 'spelling' | 'stem'>): string {
  let length = 0;
  while (length < stem.length && stem[length] === spelling[length]) length++;
  return stem.slice(0, length);
}

const IDEOGRAPHS = new RegExp(`[[${UNSPACED}]--\\p{Emoji_Presentation}]`, 'gv');

/** From 0 for an alphabetic text to 1 for a Chinese one. A word says about as much as an ideograph and a half. */
export function ideographicShareOf(text: string): number {
  const ideographs = text.match(IDEOGRAPHS)?.length ?? 0;
  const words = text.replace(IDEOGRAPHS, ' ').match(/\p{L}+/gu)?.length ?? 0;
  return ideographs && ideographs / (ideographs + 1.5 * words);
}

export const foreignnessOf = (one: string, other: string): number =>
  Math.abs(ideographicShareOf(one) - ideographicShareOf(other));
