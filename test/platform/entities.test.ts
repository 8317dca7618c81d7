import { DataSource } from 'typeorm';
import { beforeAll, expect, test } from 'vitest';
import { entities } from '../../dist/backend/server/app.js';
import { sharedSite } from '../support/index.js';

/** Tables that no feature reads or writes plainly. */
const WITHOUT_ENTITY = {
  migrations: 'TypeORM’s own',
  post_tags: 'a trigger’s copy of tags, which only lists read',
  daily_counts: 'counters that triggers keep, which the charts only sum',
  rate_limits: 'rate-limiter-flexible’s own',
  collection_usage: 'counters, which are only added to and summed',
  collection_recent_usage: 'counters, which are only added to and summed',
  search_documents: 'part of the search index',
  search_entries: 'part of the search index',
  search_outbox: 'part of the search index',
  search_passages: 'part of the search index',
  search_term_changes: 'part of the search index',
  search_terms: 'part of the search index',
  search_texts: 'part of the search index',
};

const source = new DataSource({
  type: 'postgres',
  entities,
});
let migrated;

beforeAll(async () => {
  await source.buildMetadatas();
  migrated = await sharedSite().sql(`
    SELECT c.relname AS table, a.attname AS column, format_type(a.atttypid, NULL) AS type, NOT a.attnotnull AS nullable,
      a.attgenerated <> '' AS computed,
      (SELECT a.attnum = ANY(indkey) FROM pg_index WHERE indrelid = c.oid AND indisprimary) AS primary
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    WHERE c.relnamespace = current_schema()::regnamespace AND c.relkind = 'r'`);
});

// TypeORM wants a key of every entity, also where the table has none.
const hasKey = (name: string) => migrated.some(({ table, primary }) => table === name && primary);

const describeColumn = ({ table, column, type, nullable, primary }) =>
  `${table}.${column} ${type}${nullable ? ' or null' : ''}${primary ? ', in the key' : ''}`;

test('every table has an entity, or a reason to have none', () => {
  const mapped = source.entityMetadatas.map(({ tableName }) => tableName);
  const others = new Set(migrated.map(({ table }) => table).filter((table) => !mapped.includes(table)));

  expect([...others].sort()).toEqual(Object.keys(WITHOUT_ENTITY).sort());
});

test('each entity has the columns that the migrations give its table', () => {
  const declared = source.entityMetadatas.flatMap(({ tableName, columns }) =>
    columns.map((column) =>
      describeColumn({
        table: tableName,
        column: column.databaseName,
        type: source.driver.normalizeType(column) + (column.isArray ? '[]' : ''),
        nullable: column.isNullable,
        primary: column.isPrimary && hasKey(tableName),
      }),
    ),
  );
  const stored = migrated.filter(({ table }) => source.hasMetadata(table));
  // An entity may leave out a column that the database computes for an index.
  const needed = stored.filter(({ computed }) => !computed).map(describeColumn);

  expect({
    onlyInEntities: declared.filter((column) => !stored.map(describeColumn).includes(column)),
    onlyInMigrations: needed.filter((column) => !declared.includes(column)),
  }).toEqual({ onlyInEntities: [], onlyInMigrations: [] });
});
