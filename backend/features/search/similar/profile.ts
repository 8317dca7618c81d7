import { termsOf, wordsOf, type Word } from '../text/words.js';

/** How much of a body is compared. What follows is nearly always a log. */
export const COMPARED_CHARACTERS = 5000;
const OPENING_CHARACTERS = 250;
const FRAGMENT_CHARACTERS = 450;
const TITLE_REPEATS = 6;

export type Frequencies<Key> = Map<Key, number>;

/** A post as the ranker sees it. */
export interface Profile {
  title: Frequencies<string>;
  terms: Frequencies<string>;
  /** Runs of four letters, which match across spellings: `name node`, `NameNode`, `namenodes`. */
  fragments: Frequencies<number>;
}

/** Counts each key as often as its list says, and dampens repeats. */
function frequencies<Key>(...lists: [keys: Key[], times: number][]): Frequencies<Key> {
  const counts = new Map<Key, number>();
  for (const [keys, times] of lists) for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + times);
  for (const [key, count] of counts) counts.set(key, 1 + Math.log(count));
  return counts;
}

/** A fragment is packed into one small integer, seven bits to a letter, which makes it cheap to count. */
function fragmentsOf(words: Word[]): number[] {
  const spelled = words.filter((word) => !word.ideograph && !word.stop).map((word) => word.spelling);
  const line = ` ${spelled.join(' ')} `;
  const fragments: number[] = [];
  for (let at = 0, packed = 0; at < line.length; at++) {
    packed = ((packed << 7) | (line.charCodeAt(at) & 0x7f)) & 0xfffffff;
    if (at >= 3) fragments.push(packed);
  }
  return fragments;
}

export function profileOf(title: Word[], body: Word[] = []): Profile {
  const upTo = (characters: number): Word[] => body.filter((word) => word.start < characters);
  const titleTerms = termsOf(title);
  return {
    title: frequencies([titleTerms, TITLE_REPEATS]),
    terms: frequencies(
      [titleTerms, TITLE_REPEATS],
      [termsOf(body), 1],
      [termsOf(upTo(OPENING_CHARACTERS)), 1],
    ),
    fragments: frequencies(
      [fragmentsOf(title), TITLE_REPEATS / 2],
      [fragmentsOf(upTo(FRAGMENT_CHARACTERS)), 1],
    ),
  };
}

export const profileOfPost = ({ title, body = '' }: { title: string; body?: string }): Profile =>
  profileOf(wordsOf(title), wordsOf(body.slice(0, COMPARED_CHARACTERS)));
