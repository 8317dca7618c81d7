import sql, { join, raw, Sql } from 'sql-template-tag';

/** Joins conditions with AND, and passes over those that do not apply: `all(visible, kind && sql`…`)`. */
export function all(...conditions: (Sql | false | null | undefined | '' | 0)[]): Sql {
  const given = conditions.filter((condition) => condition instanceof Sql);
  return given.length === 0 ? sql`TRUE` : join(given, ') AND (', '((', '))');
}

/** Some of a table's rows: `where` picks them, and `key`, the same for them all, goes first in ORDER BY. */
export interface Slice {
  where: Sql;
  key: Sql;
}

/**
 * The rows with one value in the first column of an index. Under a plain `=`, PostgreSQL may walk another
 * index of the wanted order and filter, which reads most of the table when the rows lie at its far end.
 */
export const sliceOf = (column: string, value: number | Sql): Slice => ({
  where: sql`${raw(column)} = ANY(ARRAY[${value}::int])`,
  key: raw(column),
});

/**
 * Joins conditions with OR, to be checked row by row. IS TRUE keeps PostgreSQL from trying each of them against every
 * partial index, which made some statements on posts take 10 to 30 ms to plan.
 */
export const either = (...conditions: Sql[]): Sql => join(conditions, ' OR ', '((', ') IS TRUE)');
