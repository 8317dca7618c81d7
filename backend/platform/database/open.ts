import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import pg from 'pg';
import { DataSource, MigrationExecutor, type MigrationInterface } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Log } from '../log.js';
import { messageOf, OperatorError } from '../operator-error.js';
import { packagePath } from '../package-root.js';
import { Database } from './database.js';
import type { DatabaseLocation } from './locate.js';

export type EntityClass = new () => object;
type MigrationClass = new () => MigrationInterface;

// Counts and sizes stay far below 2^53, and a date has no time zone to be moved by.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.DATE, String);

async function loadMigrations(): Promise<MigrationClass[]> {
  const files = readdirSync(packagePath('dist/migrations')).map((file) =>
    packagePath('dist/migrations', file),
  );
  const modules = await Promise.all(
    files.map((file) => import(pathToFileURL(file).href) as Promise<Record<string, MigrationClass>>),
  );
  return modules.flatMap((module) => Object.values(module));
}

/** One transaction under a lock, so that processes that start together migrate once. */
async function migrate(source: DataSource): Promise<void> {
  await source.transaction(async (orm) => {
    await orm.query(`SELECT pg_advisory_xact_lock(hashtext('stoa migrations'))`);
    const executor = new MigrationExecutor(source, orm.queryRunner);
    const known = new Set(source.migrations.map((migration) => migration.constructor.name));
    const newer = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (newer)
      throw new OperatorError(`A newer Stoa has migrated this database (${newer.name}). Upgrade Stoa.`);
    await executor.executePendingMigrations();
  });
}

export async function openDatabase(
  location: DatabaseLocation,
  entities: EntityClass[],
  log: Log,
): Promise<Database> {
  const source = new DataSource({
    type: 'postgres',
    driver: pg,
    extra: location.connection,
    entities,
    migrations: await loadMigrations(),
    installExtensions: false,
    poolErrorHandler: (err: unknown) => log.warn({ err }, 'lost a database connection'),
  });
  await source.initialize().catch((error: unknown) => {
    throw new OperatorError(`Cannot reach the database. Check DATABASE_URL. (${messageOf(error)})`);
  });
  await migrate(source);
  return new Database(source.manager, (source.driver as PostgresDriver).master as pg.Pool);
}
