import type { Lexicon } from './lexicon.js';
import { stretchesOf, type Stretch } from './sketch.js';

const OPENING_TERMS = 32;
const OPENING_LETTERS = 340;
export const TITLE_REPEATS = 6;
const SPACE = 32;

/** The numbers of different keys in a `Lexicon`, each with how often it occurs, dampened. */
export interface Bag {
  numbers: number[];
  frequencies: number[];
}

/** A post as the ranker sees it. */
export interface Profile {
  terms: Bag;
  /** Runs of four letters, which match across spellings: `name node`, `NameNode`, `namenodes`. */
  fragments: Bag;
}

export type Lexicons = Record<keyof Profile, Lexicon>;

const DAMPENED = Array.from({ length: 64 }, (_, count) => 1 + Math.log(count));
export const dampened = (count: number): number => DAMPENED[count] ?? 1 + Math.log(count);

/** Counts each key as often as its list says. */
function bagOf(lexicon: Lexicon, ...lists: [keys: number[], times: number][]): Bag {
  const { counts } = lexicon;
  const numbers: number[] = [];
  for (const [keys, times] of lists) {
    for (const key of keys) {
      const number = lexicon.numberOf(key);
      if (!counts[number]) numbers.push(number);
      counts[number] = (counts[number] ?? 0) + times;
    }
  }
  const frequencies = numbers.map((number) => dampened(counts[number] ?? 0));
  for (const number of numbers) counts[number] = 0;
  return { numbers, frequencies };
}

function codesIn(sketch: Buffer, stretches: Stretch[]): number[] {
  const found: number[] = [];
  for (const { codes, letters } of stretches) {
    for (let at = codes; at < letters; at += 4) found.push(sketch.readInt32LE(at));
  }
  return found;
}

/** A fragment is packed into one small integer, seven bits to a letter, which makes it cheap to count. */
function fragmentsIn(sketch: Buffer, stretches: Stretch[]): number[] {
  const fragments: number[] = [];
  let packed = SPACE;
  let read = 1;
  for (const { letters, end } of stretches) {
    for (let at = letters; at < end && read < OPENING_LETTERS; at++) {
      packed = ((packed << 7) | ((sketch[at] ?? 0) & 0x7f)) & 0xfffffff;
      if (++read >= 4) fragments.push(packed);
    }
  }
  return fragments;
}

/** `template` holds the keys of the lines to leave out. */
export function profileOf(
  sketch: Buffer,
  template: ReadonlySet<number>,
  { terms, fragments }: Lexicons,
): Profile {
  const stretches = stretchesOf(sketch);
  const [title, body] = [stretches.slice(0, 1), stretches.slice(1).filter(({ key }) => !template.has(key))];
  const [titleCodes, bodyCodes] = [codesIn(sketch, title), codesIn(sketch, body)];
  return {
    terms: bagOf(terms, [titleCodes, TITLE_REPEATS], [bodyCodes, 1], [bodyCodes.slice(0, OPENING_TERMS), 1]),
    fragments: bagOf(
      fragments,
      [fragmentsIn(sketch, title), TITLE_REPEATS / 2],
      [fragmentsIn(sketch, body), 1],
    ),
  };
}

export const titleOf = (sketch: Buffer, { terms }: Lexicons): Bag =>
  bagOf(terms, [codesIn(sketch, stretchesOf(sketch).slice(0, 1)), TITLE_REPEATS]);
