import { z } from 'zod';
import { patternOf, plainLettersInPlace } from './letters.js';
import type { Query } from './query.js';
import { stemsOf } from './stems.js';
import { matchesIn, rootOf, wordsOf, type Word } from './words.js';

export const highlights = z
  .array(z.object({ start: z.int(), end: z.int() }))
  .describe('Where the words were found, counted in UTF-16 code units.');
export type Highlights = z.infer<typeof highlights>;

export interface Sighting {
  root: string;
  at: number;
}

const LONGEST_WORD = 64;

const isLetter = (character = ''): boolean => /[a-z]/i.test(character);

const anyFormOf = (word: Word): string =>
  word.stop || word.stem.length < 3 ? word.spelling : `${rootOf(word)}[a-z]{0,4}`;

/**
 * Finds a query's words in a text. One regular expression looks for their roots, and only the
 * words in which it sees one are then read properly.
 */
export class Highlighter {
  private readonly terms: Set<string>;
  private readonly prefixes: string[];
  private readonly roots: RegExp;
  private readonly corrected: boolean;
  private readonly inflected: boolean;
  /** Finds a word that is written as two, each of which says nothing alone. */
  private readonly halves?: RegExp;
  /** The same few words are met in every result. */
  private readonly read = new Map<string, Word[]>();

  constructor({ needs, phrases }: Query) {
    const corrections = needs.flatMap((need) => need.corrections.flat());
    const compounds = needs.flatMap((need) => need.compounds);
    const joined = compounds.filter((words) => words.length === 1).flat();
    const inflected = joined.filter(({ stem }) => stem.startsWith('#'));
    const words = [
      ...needs,
      ...joined.filter((word) => !inflected.includes(word)),
      ...phrases.flat().filter((word) => word.stop),
    ];
    const halves = compounds
      .filter((words) => words.length > 1)
      .map((pair) => pair.map(anyFormOf).join('[^a-z\\d]{1,3}'));
    if (halves.length > 0) this.halves = new RegExp(`\\b(?:${halves.join('|')})\\b`, 'gi');
    this.terms = new Set([...[...words, ...inflected].map(({ stem }) => stem), ...corrections]);
    this.prefixes = needs.filter((need) => need.prefix).map((need) => need.spelling);
    // A stem ends in i where some forms of the word have a y.
    const roots = [...words.map(rootOf), ...corrections].map((root) => root.replace(/(?<=..)i$/, ''));
    const others = inflected
      .map(({ spelling }) => spelling)
      .filter((other) => !roots.some((root) => root && other.startsWith(root)));
    this.corrected = corrections.length + others.length > 0;
    this.inflected = inflected.length > 0;
    this.roots = new RegExp([...roots, ...others].filter(Boolean).map(patternOf).join('|') || '(?!)', 'gi');
  }

  highlight(text: string): Highlights {
    const plain = plainLettersInPlace(text);
    const spans = this.halvesIn(plain).map(({ 0: both, index }) => ({
      start: index,
      end: index + both.length,
    }));
    let read = 0;
    for (const { index } of matchesIn(plain, this.roots)) {
      if (index < read) continue;
      const from = Math.max(read, text.lastIndexOf(' ', index) + 1);
      read = text.indexOf(' ', index) + 1 || text.length;
      for (const { start, end } of this.wantedIn(text.slice(from, read)))
        spans.push({ start: from + start, end: from + end });
    }
    const found: Highlights = [];
    for (const span of spans.sort((a, b) => a.start - b.start)) {
      const before = found.at(-1);
      if (before && text.slice(before.end, span.start).trim() === '')
        before.end = Math.max(before.end, span.end);
      else found.push(span);
    }
    return found;
  }

  /** The first `most` places where a word, or a part of an identifier, starts with one of the roots. */
  sightings(text: string, most: number): Sighting[] {
    const plain = plainLettersInPlace(text);
    const sightings: Sighting[] = [];
    for (const { 0: root, index: at } of matchesIn(plain, this.roots)) {
      if (/^[a-z]/.test(root) && isLetter(plain[at - 1])) continue;
      // A correction may be the start of some other word, which is then no match.
      if (this.corrected && this.wantedIn(plain.slice(at, at + LONGEST_WORD))[0]?.start !== 0) continue;
      if (sightings.push({ root: root.toLowerCase(), at }) === most) break;
    }
    const apart = this.halvesIn(plain).map(({ 0: both, index: at }) => ({
      root: both.toLowerCase(),
      at,
    }));
    return [...sightings, ...apart].sort((a, b) => a.at - b.at).slice(0, most);
  }

  private halvesIn(plain: string): RegExpExecArray[] {
    return this.halves ? matchesIn(plain, this.halves) : [];
  }

  private wantedIn(text: string): Word[] {
    const known = this.read.get(text);
    if (known) return known;
    const wanted = wordsOf(text).filter((word, index, words) => {
      const { spelling, stem, parts, pair, triple } = word;
      const [next, later] = [words[index + 1], words[index + 2]];
      const others = [
        pair,
        next?.pair,
        triple,
        next?.triple,
        later?.triple,
        ...(this.inflected ? stemsOf(word) : []),
      ];
      const forms = [spelling, stem, ...parts];
      return (
        [...forms, ...others].some((term) => term !== undefined && this.terms.has(term)) ||
        this.prefixes.some((prefix) => forms.some((form) => form.startsWith(prefix)))
      );
    });
    this.read.set(text, wanted);
    return wanted;
  }
}
