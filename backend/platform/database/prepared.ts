import { compileFunction } from 'node:vm';
import type { FieldDef, QueryArrayResult } from 'pg';
import type { Sql } from 'sql-template-tag';

// Each connection keeps every statement that it has prepared, so their number is bounded.
const MOST_STATEMENTS = 300;

export type MarkedSql = Sql & { mark?: 'prepared' | 'quick' };

/** Marks a frequent query whose best plan does not depend on its values, so that it is planned once. */
export const prepared = (query: Sql): MarkedSql => Object.assign(query, { mark: 'prepared' as const });

/** Marks a prepared query that reads a few rows by an index, so that others may wait behind it in a `Pipeline`. */
export const quick = (query: Sql): MarkedSql => Object.assign(query, { mark: 'quick' as const });

type RowMaker = (values: unknown[]) => unknown;

/** The driver fills each row name by name, which leaves it a hash table. A literal is far quicker to make and to read. */
function rowMakerFor(fields: FieldDef[]): RowMaker {
  const properties = fields.map(({ name }, place) => `${JSON.stringify(name)}: values[${place}]`);
  return compileFunction(`return { ${properties.join()} }`, ['values']) as RowMaker;
}

export class Statement {
  private columns?: { count: number; makeRow: RowMaker };

  constructor(
    readonly name: string,
    readonly text: string,
  ) {}

  rowsOf({ fields, rows }: QueryArrayResult): unknown[] {
    // A migration can give `SELECT *` more columns.
    if (this.columns?.count !== fields.length)
      this.columns = { count: fields.length, makeRow: rowMakerFor(fields) };
    return rows.map(this.columns.makeRow);
  }
}

const statements = new Map<string, Statement>();

export function statementFor({ mark }: MarkedSql, text: string): Statement | undefined {
  if (!mark) return undefined;
  if (!statements.has(text) && statements.size < MOST_STATEMENTS)
    statements.set(text, new Statement(`stoa_${statements.size}`, text));
  return statements.get(text);
}
