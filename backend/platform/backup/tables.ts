import { escapeIdentifier } from 'pg';
import { z } from 'zod';
import { sql, type Database } from '../database/index.js';

const BATCH_BYTES = 2_000_000;
const MOST_ROWS = 2000;

/** Values as PostgreSQL's own text, which both kinds of database read back exactly. */
export const Batch = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string().nullable())),
});
export type Batch = z.infer<typeof Batch>;

export interface Table {
  name: string;
  /** Each stored column's type, by its name. */
  types: Record<string, string>;
}

/** Read from the catalogue, so that no feature can forget to be backed up. Unlogged tables hold nothing lasting. */
export const listTables = (db: Database): Promise<Table[]> =>
  db.rows<Table>(sql`
    SELECT c.relname AS name, json_object_agg(a.attname, format_type(a.atttypid, a.atttypmod) ORDER BY a.attnum) AS types
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    WHERE c.relnamespace = current_schema()::regnamespace AND c.relkind = 'r' AND c.relpersistence = 'p'
      AND c.relname <> 'migrations'
    GROUP BY c.relname ORDER BY c.relname`);

/** Gives each batch as JSON. Call it in a transaction. */
export async function* dumpTable(db: Database, { name, types }: Table): AsyncGenerator<string> {
  const columns = Object.keys(types);
  const values = columns.map((column) => `${escapeIdentifier(column)}::text`).join(', ');
  await db.query(
    `DECLARE dump NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS row FROM ${escapeIdentifier(name)}`,
  );
  // The rows of one table can be tiny and those of another half a megabyte, so the batch follows their size.
  for (let count = 8; ;) {
    const rows = (await db.query(`FETCH ${count} FROM dump`)).rows as { row: string }[];
    if (rows.length === 0) break;
    const json = rows.map(({ row }) => row).join(',\n');
    yield `{"table":${JSON.stringify(name)},"columns":${JSON.stringify(columns)},"rows":[\n${json}]}`;
    count = Math.max(1, Math.min(MOST_ROWS, count * 2, Math.floor((count * BATCH_BYTES) / json.length)));
  }
  await db.query('CLOSE dump');
}

export async function loadBatch(
  db: Database,
  tables: Table[],
  { table, columns, rows }: Batch,
): Promise<void> {
  const types = tables.find(({ name }) => name === table)?.types ?? {};
  const values = columns.map((column, index) => {
    if (!Object.hasOwn(types, column)) throw new Error(`its migrations make no column ${table}.${column}`);
    return `(row->>${index})::${types[column]}`;
  });
  await db.query(
    `INSERT INTO ${escapeIdentifier(table)} (${columns.map(escapeIdentifier).join(', ')}) OVERRIDING SYSTEM VALUE
     SELECT ${values.join(', ')} FROM jsonb_array_elements($1::jsonb) AS row`,
    [JSON.stringify(rows)],
  );
}

/**
 * Empties the tables and runs `load` with their triggers and foreign keys off, as counts and copies
 * come with the rows. Adding the keys again checks them. It needs no more rights than owning the tables.
 */
export async function replacingRows(db: Database, tables: Table[], load: () => Promise<void>): Promise<void> {
  const names = tables.map(({ name }) => escapeIdentifier(name));
  const keys = await db.rows<{ drop: string; add: string }>(sql`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`);
  const triggers = (state: string): string[] =>
    names.map((name) => `ALTER TABLE ${name} ${state} TRIGGER USER`);

  await db.query(
    [...keys.map(({ drop }) => drop), ...triggers('DISABLE'), `TRUNCATE ${names.join(', ')}`].join(';'),
  );
  await load();
  await db.query([...keys.map(({ add }) => add), ...triggers('ENABLE')].join(';'));
}
