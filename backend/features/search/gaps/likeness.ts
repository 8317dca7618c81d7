import { isAsking } from '../passages/question.js';
import { termsOf, wordsOf } from '../text/words.js';

const LEAST_SHARED = 0.6;

/** What a question is about, in any order and any form of its words. */
export const subjectOf = (question: string): Set<string> =>
  new Set(termsOf(wordsOf(question)).filter((term) => !isAsking(term)));

export function areAlike(one: Set<string>, other: Set<string>): boolean {
  let shared = 0;
  for (const term of one) if (other.has(term)) shared++;
  return shared > 0 && (2 * shared) / (one.size + other.size) >= LEAST_SHARED;
}

/** Each joins the first group whose first member it is like, so that no chain of near misses makes one of all. */
export function groupByLikeness<Row extends { query: string }>(rows: Row[]): [Row, ...Row[]][] {
  const groups: { subject: Set<string>; rows: [Row, ...Row[]] }[] = [];
  const withTerm = new Map<string, typeof groups>();
  for (const row of rows) {
    const subject = subjectOf(row.query);
    const like = [...subject]
      .flatMap((term) => withTerm.get(term) ?? [])
      .find((group) => areAlike(group.subject, subject));
    if (like) {
      like.rows.push(row);
      continue;
    }
    const group = { subject, rows: [row] as [Row] };
    groups.push(group);
    for (const term of subject) withTerm.set(term, [...(withTerm.get(term) ?? []), group]);
  }
  return groups.map((group) => group.rows);
}
