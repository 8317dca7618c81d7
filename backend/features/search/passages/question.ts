import { ASKING_WORDS, FUNCTION_CHARACTERS } from '../text/stop-words.js';
import { isIdeographic } from '../text/words.js';
import { termsIn } from './wording.js';

/** A question, with what each of its terms is worth among the texts that it is put to. */
export interface Question {
  /** Its terms in their order. */
  sequence: string[];
  weights: Map<string, number>;
}

export interface Spread {
  holders: number;
  among: number;
}

export const MOST_TERMS = 96;

const ASKING = new Set(termsIn(ASKING_WORDS));
const ASKING_WEIGHT = 0.35;
// Chance decides whether a rare word is in three texts or in none.
const HOLDERS_OF_UNKNOWN = 3;
// Among three passages every word is common. Imagining some more keeps a small site on the scale of a large one.
const IMAGINED_TEXTS = 20;

export const isAsking = (term: string): boolean => ASKING.has(term) || FUNCTION_CHARACTERS.test(term);

/** A pair of ideographs that no text holds is most often just two words that meet. */
const meetsByChance = (term: string, { holders }: Spread): boolean =>
  holders === 0 && term.length > 1 && isIdeographic(term);

export function weigh(sequence: string[], spreadOf: (term: string) => Spread): Question {
  const question: Question = { sequence, weights: new Map() };
  for (const term of new Set(sequence)) {
    const spread = spreadOf(term);
    const holders = spread.holders || HOLDERS_OF_UNKNOWN;
    const rarity = Math.log(1 + (Math.max(0, spread.among - holders) + IMAGINED_TEXTS) / (holders + 0.5));
    question.weights.set(
      term,
      rarity ** 1.2 * (isAsking(term) || meetsByChance(term, spread) ? ASKING_WEIGHT : 1),
    );
  }
  return question;
}

/** About how many words of a question are its subject. A Chinese word gives three terms or so. */
export const subjectWordsOf = (terms: string[]): number =>
  [...new Set(terms)].reduce(
    (words, term) => words + (isAsking(term) ? 0 : isIdeographic(term) ? 0.4 : 1),
    0,
  );
