// How passages are ranked for a question. Nothing here reads the database, so it can be tuned without a site.
import { subjectWordsOf, type Question } from './question.js';
import type { Wording } from './wording.js';

export interface Candidate {
  wording: Wording;
  /** The same for the passages of one page. */
  page: string;
  /** In characters. */
  size: number;
  /** 1, or less for a text that is less likely to be what is wanted. */
  standing: number;
  /** By meaning, on the scale of a question and a passage. */
  nearness?: number;
}

export interface Ranked<Text> {
  text: Text;
  value: number;
  /** The share of the question's weight that it holds. */
  coverage: number;
}

const SATURATION = 1.4;
const LENGTH_PENALTY = 0.75;
const USUAL_TERMS = 90;
/** What a term counts for in the heading, beyond its place in the text, and in the headings above. */
const IN_HEADING = 0.7;
const ABOVE = 1.5;
const IN_A_ROW = 0.3;
const FROM_ITS_PAGE = 0.15;
/** How much of a term's worth is spent once a passage has it. The next then goes to another part of the question. */
const SPENT = 0.3;
const MEANING = { from: 0.25, weight: 1 };
const LEAST_EVIDENCE = 1.42;

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** BM25 for each term, raised for terms in the question's order, and for a text or heading that is about little else. */
function gainsOf({ sequence, weights }: Question, { above, heading, body }: Wording): Map<string, number> {
  const times = new Map<string, number>();
  const pairs = new Set<string>();
  const dilution = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * body.length) / USUAL_TERMS;
  const count = (term: string, worth: number): unknown =>
    weights.has(term) && times.set(term, (times.get(term) ?? 0) + worth);
  body.forEach((term, at) => count(term, 1 / dilution) && pairs.add(`${body[at - 1]} ${term}`));
  for (const term of new Set(heading)) count(term, IN_HEADING);
  for (const term of new Set(above)) count(term, ABOVE);

  const weightOf = (term = ''): number => weights.get(term) ?? 0;
  const gains = new Map(
    Array.from(times, ([term, held]) => [term, (weightOf(term) * held) / (held + SATURATION)]),
  );
  sequence.forEach((term, at) => {
    const before = sequence[at - 1] ?? '';
    if (!pairs.delete(`${before} ${term}`)) return;
    const gain = (IN_A_ROW * Math.min(weightOf(before), weightOf(term))) / 2;
    for (const each of [before, term]) gains.set(each, (gains.get(each) ?? 0) + gain);
  });
  const total = sum(weights.values());
  const ofHeading = heading.filter((term) => weights.has(term)).length / (heading.length || 1);
  const focus = (1 + 0.2 * ofHeading) * (1 + (0.5 * sum([...gains.keys()].map(weightOf))) / total);
  return new Map(Array.from(gains, ([term, gain]) => [term, (gain * focus) / total]));
}

/** Of one text's passages, the one that is closest to the question. The first, if none is. */
export function bestOf<Text extends { wording: Wording }>(
  question: Question,
  passages: Text[],
): Text | undefined {
  const scores = passages.map(({ wording }) => sum(gainsOf(question, wording).values()));
  return passages[scores.indexOf(Math.max(...scores))];
}

/** The best `most`, each chosen for what it adds to those before it, and for the room that it takes. */
export function rank<Text extends Candidate>(
  question: Question,
  texts: Text[],
  most: number,
): Ranked<Text>[] {
  const { weights } = question;
  const total = sum(weights.values());
  const rest = texts.map((text) => ({ text, gains: gainsOf(question, text.wording), fixed: 0 }));
  const pages = new Map<string, Map<string, number>>();
  for (const { text, gains } of rest) {
    const page = pages.get(text.page) ?? new Map<string, number>();
    for (const [term, gain] of gains) page.set(term, Math.max(gain, page.get(term) ?? 0));
    pages.set(text.page, page);
  }
  for (const each of rest) {
    const { page, nearness = 0 } = each.text;
    each.fixed =
      FROM_ITS_PAGE * sum(pages.get(page)?.values() ?? []) +
      MEANING.weight * Math.max(0, nearness - MEANING.from);
  }

  const left = new Map<string, number>();
  const ranked: Ranked<Text>[] = [];
  while (ranked.length < most) {
    const values = rest.map(({ text, gains, fixed }) => {
      let value = fixed;
      for (const [term, gain] of gains) value += gain * (left.get(term) ?? 1);
      return (value * text.standing) / (text.size + 300) ** 0.15;
    });
    const value = Math.max(...values);
    const [best] = value > 0 ? rest.splice(values.indexOf(value), 1) : [];
    if (!best) break;
    let coverage = 0;
    for (const [term, gain] of best.gains) {
      const share = (weights.get(term) ?? total) / total;
      left.set(term, (left.get(term) ?? 1) * (1 - SPENT * Math.min(1, gain / share)));
      coverage += share;
    }
    ranked.push({ text: best.text, value, coverage });
  }
  return ranked;
}

/**
 * Whether it holds enough of the question. Less is enough of a long one, which says more than any answer repeats.
 * Words that no answer on the site has speak against it twice: they are what the question is about.
 */
export function likelyAnswers(
  { sequence, weights }: Question,
  { text, coverage }: Pick<Ranked<Candidate>, 'text' | 'coverage'>,
  isKnown: (term: string) => boolean,
): boolean {
  const known =
    sum(Array.from(weights, ([term, weight]) => (isKnown(term) ? weight : 0))) / sum(weights.values());
  const words = Math.min(20, Math.max(2, subjectWordsOf(sequence)));
  // One that holds the whole question answers it, wherever it stands.
  const doubt = coverage > 0.99 ? 1 : Math.min(1, Math.sqrt(text.standing));
  return coverage * known * doubt * words ** 0.7 >= LEAST_EVIDENCE;
}
