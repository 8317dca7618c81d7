import type { Sql } from 'sql-template-tag';
import { Statement } from './statement.js';

// Each connection keeps every statement that it has prepared, so their number is bounded.
const MOST_STATEMENTS = 300;

export type MarkedSql = Sql & { mark?: 'prepared' | 'quick' };

/** Marks a frequent query whose best plan does not depend on its values, so that it is planned once. */
export const prepared = (query: Sql): MarkedSql => Object.assign(query, { mark: 'prepared' as const });

/** Marks a prepared query that reads a few rows by an index, so that others may wait behind it in a `Pipeline`. */
export const quick = (query: Sql): MarkedSql => Object.assign(query, { mark: 'quick' as const });

const statements = new Map<string, Statement>();

export function statementFor(text: string): Statement | undefined {
  if (!statements.has(text) && statements.size < MOST_STATEMENTS)
    statements.set(text, new Statement(`stoa_${statements.size}`, text));
  return statements.get(text);
}
