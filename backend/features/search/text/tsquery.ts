// Queries in PostgreSQL's tsquery syntax. A lexeme holds no quote or backslash, since words never do.
import { all, join, sql, type Sql } from '../../../platform/database/index.js';
import { hasAlternatives, type Need, type Query } from './query.js';
import { inOrder, OPTION_MARK, TITLE_MARK } from './vector.js';
import type { Word } from './words.js';

export const lexeme = (term: string): string => `'${term}'`;

const joined = (operator: string, queries: string[]): string => `(${queries.join(` ${operator} `)})`;
export const allOf = (queries: string[]): string => joined('&', queries);
export const anyOf = (queries: string[]): string => joined('|', queries);

const inRow = (terms: string[], weight = ''): string =>
  joined(
    '<->',
    terms.map((term) => lexeme(term) + weight),
  );

/** Marked lexemes find a title quickly, but leave out its stop words and its order. Its weight has both. */
function inTitle(terms: string[], marked: string[]): string {
  const marks = marked.map((term) => lexeme(TITLE_MARK + term));
  return allOf(terms.length === 1 && marked.length === 1 ? marks : [...marks, inRow(terms, ':A')]);
}

function alternativesOf({ spelling, stem, prefix, corrections, compounds }: Need, mark = ''): string[] {
  const form = (terms: string[], marked = terms): string => (mark ? inTitle(terms, marked) : inRow(terms));
  const stemsOf = (words: Word[]): string[] => words.map((word) => word.stem);
  return [
    ...[[stem], ...corrections].map((terms) => form(terms)),
    ...compounds.map((words) => form(stemsOf(words), stemsOf(words.filter((word) => !word.stop)))),
    ...(prefix ? [`${lexeme(mark + spelling)}:*`] : []),
  ];
}

export const formsOf = (need: Need, mark = ''): string => anyOf(alternativesOf(need, mark));

export const everyNeed = ({ needs }: Query, mark = ''): string =>
  allOf(needs.map((need) => formsOf(need, mark)));

/** For asking the index: the same, in the spaces that are worth looking into. */
export const inReach = ({ within }: Pick<Query, 'within'>, query: string): string =>
  within ? allOf([query, within]) : query;

export const inSequence = (words: Word[], form: 'spelling' | 'stem'): string =>
  inRow(words.map((word) => word[form]));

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
const rank = (terms: Sql, query: Sql): Sql => sql`ts_rank('{0.25, 0, 0, 1}', ${terms}, ${query})`;

// PostgreSQL ranks two words in a row well above one. This keeps "log in" just below login.
const shareOf = (form: string): number => (form.includes('<->') ? 0.6 : 1);

/**
 * The same for a text that may lack some words, each counted in its strongest form.
 * OFFSET 0 works `terms` out once, and not for every form: 5.7 ms, not 8.1, at 10,000 posts.
 */
export function weightedStrength(terms: Sql, { needs }: Query, weights: number[]): Sql {
  const forms = needs.flatMap((need, place) =>
    alternativesOf(need).map((query) => ({ place, query, weight: (weights[place] ?? 0) * shareOf(query) })),
  );
  return sql`(SELECT sum(best) FROM (
    SELECT max(form.weight * ${rank(sql`unpacked.terms`, sql`form.query`)}) AS best
    FROM (SELECT ${terms} AS terms OFFSET 0) unpacked,
      unnest(${forms.map(({ place }) => place)}::int[], ${forms.map(({ query }) => query)}::tsquery[],
        ${forms.map(({ weight }) => weight)}::float8[]) form(place, query, weight)
    WHERE unpacked.terms @@ form.query GROUP BY form.place) needs)`;
}

/**
 * For a text that holds every word. PostgreSQL divides a rank by the number of forms asked for, and which other
 * forms those are depends on what the site holds. So they count only for a text that needs them, one by one.
 */
export function strength(terms: Sql, query: Query): Sql {
  const typed = query.needs.map((need) => formsOf({ ...need, corrections: [], compounds: [] }));
  const asTyped = rank(terms, sql`(SELECT ${anyOf(typed)}::tsquery)`);
  if (!query.needs.some(hasAlternatives)) return asTyped;
  const shares = typed.map(() => 1 / typed.length);
  return sql`CASE WHEN ${matches(terms, allOf(typed))} THEN ${asTyped} ELSE ${weightedStrength(terms, query, shares)} END`;
}
