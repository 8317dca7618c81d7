import { isIdeographic } from '../text/words.js';
import type { Frequencies, Profile } from './profile.js';

/** The score of a likeness that unrelated posts seldom reach. Below it, nothing is close. */
export const CUT_OFF = 0.3;

type Weigh<Key> = (key: Key) => number;

function energy<Key>(vector: Frequencies<Key>, weigh: Weigh<Key>): number {
  let sum = 0;
  for (const [key, frequency] of vector) sum += (frequency * weigh(key)) ** 2;
  return sum;
}

/**
 * Compares texts with the draft: 1 for the same text, 0 for nothing shared. With a `lengthPenalty` of 1
 * this is the cosine, which holds a full report's length against it too much.
 */
function comparison<Key>(
  draft: Frequencies<Key>,
  weigh: Weigh<Key>,
  lengthPenalty: number,
): (other: Frequencies<Key>) => number {
  const own = energy(draft, weigh);
  return (other) => {
    let shared = 0;
    for (const [key, frequency] of draft) {
      const theirs = other.get(key);
      if (theirs) shared += frequency * theirs * weigh(key) ** 2;
    }
    return shared === 0 ? 0 : shared / own / (energy(other, weigh) / own) ** (lengthPenalty / 2);
  };
}

/** A fragment tells the candidates apart when few of them have it. This needs no counts over the site. */
function rarityAmong(candidates: Profile[]): Weigh<number> {
  const holders = new Map<number, number>();
  for (const { fragments } of candidates) {
    for (const fragment of fragments.keys()) holders.set(fragment, (holders.get(fragment) ?? 0) + 1);
  }
  const among = Math.max(candidates.length, 30) + 10;
  const byHolders = Array.from({ length: among }, (_, count) => Math.log(among / (count + 1)) ** 0.75);
  return (fragment) => byHolders[holders.get(fragment) ?? 0] ?? 0;
}

const only = (terms: Frequencies<string>, keep: (term: string) => boolean): Frequencies<string> =>
  new Map([...terms].filter(([term]) => keep(term)));

/** The likeness that chance gives: higher for a short draft, and for ideographs, of which there are few. */
function chanceLikeness(draft: Profile, ideographicShare: number): number {
  const words = draft.terms.size / (1 + 2 * ideographicShare);
  const ofSixWords = 0.21 + 0.12 * ideographicShare;
  return ofSixWords * Math.min(1.4, Math.max(0.45, (6 / words) ** 0.3));
}

/** Scores each candidate from 0 to 1, on a scale bent so that what chance gives lands on the cut-off. */
export function scoreCandidates(draft: Profile, candidates: Profile[], weigh: Weigh<string>): number[] {
  const ideographicShare =
    energy(only(draft.terms, isIdeographic), weigh) / (energy(draft.terms, weigh) || 1);
  const byTerms = comparison(draft.terms, weigh, 0.65);
  const byTitle = comparison(draft.title, weigh, 0.4);
  const byFragments = comparison(draft.fragments, rarityAmong(candidates), 0.5);
  const fragmentShare = 0.5 * (1 - ideographicShare);
  const titleShare = 0.15 * (1 - ideographicShare);
  const bend = Math.log(CUT_OFF) / Math.log(chanceLikeness(draft, ideographicShare));

  const likeness = ({ terms, fragments }: Profile): number =>
    (1 - fragmentShare - titleShare) * byTerms(terms) +
    fragmentShare * byFragments(fragments) +
    titleShare * Math.min(1, byTitle(terms));
  const same = likeness(draft);
  return candidates.map((candidate) => Math.min(1, likeness(candidate) / same) ** bend);
}
