// Queries in PostgreSQL's tsquery syntax. A lexeme holds no quote or backslash, since words never do.
import { all, join, sql, type Sql } from '../../../platform/database/index.js';
import type { Need, Query } from './query.js';
import { inOrder, OPTION_MARK } from './vector.js';
import type { Word } from './words.js';

export const lexeme = (term: string): string => `'${term}'`;

const joined = (operator: string, queries: string[]): string => `(${queries.join(` ${operator} `)})`;
export const allOf = (queries: string[]): string => joined('&', queries);
export const anyOf = (queries: string[]): string => joined('|', queries);

function alternativesOf({ spelling, stem, prefix, corrections, compounds }: Need, mark = ''): string[] {
  // Title lexemes have no positions, so there "in a row" can only mean "all of them".
  const inRow = (terms: string[]): string =>
    joined(
      mark ? '&' : '<->',
      terms.map((term) => lexeme(mark + term)),
    );
  // Nor has a title lexemes for its stop words.
  const stemsOf = (words: Word[]): string[] => words.flatMap((word) => (mark && word.stop ? [] : word.stem));
  const whole = [[stem], ...corrections, ...compounds.map(stemsOf)]
    .filter((terms) => terms.length > 0)
    .map(inRow);
  return prefix ? [...whole, `${lexeme(mark + spelling)}:*`] : whole;
}

export const formsOf = (need: Need, mark = ''): string => anyOf(alternativesOf(need, mark));

export const everyNeed = ({ needs }: Query, mark = ''): string =>
  allOf(needs.map((need) => formsOf(need, mark)));

/** For asking the index: the same, in the spaces that are worth looking into. */
export const inReach = ({ within }: Pick<Query, 'within'>, query: string): string =>
  within ? allOf([query, within]) : query;

export const anyNeed = ({ needs }: Query): string => anyOf(needs.map((need) => formsOf(need)));

export const inSequence = (words: Word[], form: 'spelling' | 'stem'): string =>
  joined(
    '<->',
    words.map((word) => lexeme(word[form])),
  );

/**
 * A subquery hides the words from the planner. Seeing a common word or a prefix, it would expect a match
 * in every few rows, pass over the index, and read the whole table whenever it guessed wrong.
 */
export const matches = (terms: Sql, query: string): Sql => sql`${terms} @@ (SELECT ${query}::tsquery)`;

/** `IS TRUE` keeps the condition from being planned as a search of the term index. */
export const holdsOnRow = (entry: Sql, query: string): Sql =>
  sql`(${matches(sql`${entry}.terms`, query)}) IS TRUE`;

function holdsInOrder(entry: Sql, words: Word[], form: 'spelling' | 'stem'): Sql {
  const byPositions = holdsOnRow(entry, inSequence(words, form));
  if (words.length === 1) return byPositions;
  return sql`CASE WHEN ${entry}.sequence IS NULL THEN ${byPositions} ELSE strpos(${entry}.sequence, ${inOrder(words, form)}) > 0 END`;
}

/** Undefined where the query has none, as is `holdsExcluded`. */
export const holdsPhrases = (entry: Sql, { phrases }: Query): Sql | undefined =>
  phrases.length > 0 ? all(...phrases.map((words) => holdsInOrder(entry, words, 'spelling'))) : undefined;

/** Whoever searches for `rm -rf` wants the texts that say so, not those without an rf. */
export function holdsExcluded(entry: Sql, { excluded }: Query): Sql | undefined {
  const each = excluded.map(
    (words) => sql`${holdsInOrder(entry, words, 'stem')} AND NOT ${holdsOnRow(entry, asOption(words))}`,
  );
  return each.length > 0 ? join(each, ') OR (', '((', '))') : undefined;
}

export const asOption = ([first]: Word[]): string => lexeme(OPTION_MARK + (first?.spelling ?? ''));

/** How strongly a text holds the words, from 0 to 1: a word in the title counts most, repeats ever less. */
export const strength = (terms: Sql, query: Sql): Sql => sql`ts_rank('{0.25, 0, 0, 1}', ${terms}, ${query})`;

/**
 * The same for a text that may lack some words, each counted in its strongest form.
 * OFFSET 0 works `terms` out once, and not for every form: 5.7 ms, not 8.1, at 10,000 posts.
 */
export function weightedStrength(terms: Sql, { needs }: Query, weights: number[]): Sql {
  const forms = needs.flatMap((need, place) =>
    alternativesOf(need).map((query) => ({ place, query, weight: weights[place] })),
  );
  return sql`(SELECT sum(best) FROM (
    SELECT max(form.weight * ${strength(sql`unpacked.terms`, sql`form.query`)}) AS best
    FROM (SELECT ${terms} AS terms OFFSET 0) unpacked,
      unnest(${forms.map(({ place }) => place)}::int[], ${forms.map(({ query }) => query)}::tsquery[],
        ${forms.map(({ weight }) => weight)}::float8[]) form(place, query, weight)
    WHERE unpacked.terms @@ form.query GROUP BY form.place) needs)`;
}
