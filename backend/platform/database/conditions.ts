import sql, { join, Sql } from 'sql-template-tag';

/** Joins conditions with AND, and passes over those that do not apply: `all(visible, kind && sql`…`)`. */
export function all(...conditions: (Sql | false | null | undefined | '' | 0)[]): Sql {
  const given = conditions.filter((condition) => condition instanceof Sql);
  return given.length === 0 ? sql`TRUE` : join(given, ') AND (', '((', '))');
}
