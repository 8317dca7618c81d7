import type { Bag, Lexicon } from './lexicon.js';
import { dampened, Profiler, type Profile } from './profile.js';
import type { Template } from './template.js';
import { TERM_KINDS, type TermKind } from './sketch.js';

/** The score of a likeness that unrelated posts seldom reach. Below it, nothing is close. */
export const CUT_OFF = 0.3;

// A term that only the candidate holds counts for its length alone, where the usual weight of its kind serves.
const USUAL_WEIGHTS: Record<TermKind, number> = {
  word: 0.45,
  ideograph: 0.55,
  pair: 0.4,
  function: 0.25,
};
const usualTerm = (code: number): number => USUAL_WEIGHTS[TERM_KINDS[code & 3] ?? 'word'];

/** By a key's number. */
type Weights = Float64Array;

const energyOf = ({ numbers, counts }: Bag, weights: Weights): number =>
  numbers.reduce((sum, number, at) => sum + (dampened(counts[at] ?? 1) * (weights[number] ?? 0)) ** 2, 0);

/**
 * Compares texts with the draft: 1 for the same text, 0 for nothing shared. With a `lengthPenalty` of 1
 * this is the cosine, which holds a full report's length against it too much.
 */
function comparison(
  draft: Bag,
  ofDraft: Weights,
  usual: Weights,
  lengthPenalty: number,
): (other: Bag) => number {
  const [weights, values] = [usual.slice(), new Float64Array(usual.length)];
  for (const [at, number] of draft.numbers.entries())
    values[number] = dampened(draft.counts[at] ?? 1) * (weights[number] = ofDraft[number] ?? 0);
  const own = energyOf(draft, weights);
  return ({ numbers, counts }) => {
    let shared = 0;
    let energy = 0;
    for (let at = 0; at < numbers.length; at++) {
      const number = numbers[at] ?? 0;
      const theirs = dampened(counts[at] ?? 1) * (weights[number] ?? 0);
      shared += theirs * (values[number] ?? 0);
      energy += theirs * theirs;
    }
    return shared === 0 ? 0 : shared / own / (energy / own) ** (lengthPenalty / 2);
  };
}

/** A fragment tells the candidates apart when few of them have it. This needs no counts over the site. */
function rarityAmong(candidates: Profile[], { keys }: Lexicon): Weights {
  const holders = new Float64Array(keys.length);
  for (const { fragments } of candidates) {
    for (const number of fragments.numbers) holders[number] = (holders[number] ?? 0) + 1;
  }
  const among = Math.max(candidates.length, 30) + 10;
  const byHolders = Array.from({ length: among }, (_, count) => Math.log(among / (count + 1)) ** 0.75);
  return holders.map((count) => byHolders[count] ?? 0);
}

/** The likeness that chance gives: higher for a short draft, and for ideographs, of which there are few. */
function chanceLikeness(draft: Profile, ideographicShare: number): number {
  const words = draft.terms.numbers.length / (1 + 2 * ideographicShare);
  const ofSixWords = 0.21 + 0.12 * ideographicShare;
  return ofSixWords * Math.min(1.4, Math.max(0.45, (6 / words) ** 0.3));
}

/**
 * Scores each candidate's words from 0 to 1, on a scale bent so that what chance gives lands on the cut-off.
 * `weigh` gives the weight of a code in the draft.
 */
export function scoreCandidates(
  sketch: Buffer,
  sketches: Buffer[],
  template: Template,
  weigh: (code: number) => number,
): number[] {
  // The draft is read twice: whole, and its title alone.
  const profiler = new Profiler([sketch, sketch, ...sketches], template);
  const draft = profiler.profileOf(sketch);
  if (draft.terms.numbers.length === 0) return sketches.map(() => 0);
  const codes = [...profiler.terms.keys];
  const weights = Float64Array.from(codes, weigh);
  const ifIdeographic = weights.map((weight, at) =>
    TERM_KINDS[(codes[at] ?? 0) & 3] === 'word' ? 0 : weight,
  );
  const ideographicShare = energyOf(draft.terms, ifIdeographic) / (energyOf(draft.terms, weights) || 1);

  const candidates = sketches.map((other) => profiler.profileOf(other));
  const usual = new Float64Array(profiler.terms.keys.map(usualTerm));
  const rarity = rarityAmong(candidates, profiler.fragments);
  const byTerms = comparison(draft.terms, weights, usual, 0.65);
  const byTitle = comparison(profiler.titleOf(sketch), weights, usual, 0.4);
  const byFragments = comparison(draft.fragments, rarity, rarity, 0.5);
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
