import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { MigrationExecutor, type MigrationInterface } from 'typeorm';
import { OperatorError } from '../operator-error.js';
import { packagePath } from '../package-root.js';
import type { Database } from './database.js';

type MigrationClass = new () => MigrationInterface;

export async function loadMigrations(): Promise<MigrationClass[]> {
  const files = readdirSync(packagePath('dist/migrations')).map((file) =>
    packagePath('dist/migrations', file),
  );
  const modules = await Promise.all(
    files.map((file) => import(pathToFileURL(file).href) as Promise<Record<string, MigrationClass>>),
  );
  return modules.flatMap((module) => Object.values(module));
}

const executorOf = ({ orm }: Database): MigrationExecutor =>
  new MigrationExecutor(orm.dataSource, orm.queryRunner);

export const knownMigrations = ({ orm }: Database): string[] =>
  orm.dataSource.migrations.map((migration) => migration.constructor.name);

export function refuseNewerMigrations(db: Database, names: string[]): void {
  const newer = names.find((name) => !knownMigrations(db).includes(name));
  if (newer) throw new OperatorError(`This data comes from a newer Stoa (migration ${newer}). Upgrade Stoa.`);
}

/** Runs what is pending, or of that `only` these. One transaction under a lock, for processes that start together. */
export function migrate(db: Database, only?: string[]): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.query(`SELECT pg_advisory_xact_lock(hashtext('stoa migrations'))`);
    const executor = executorOf(tx);
    refuseNewerMigrations(
      tx,
      (await executor.getExecutedMigrations()).map(({ name }) => name),
    );
    for (const migration of await executor.getPendingMigrations()) {
      if (!only || only.includes(migration.name)) await executor.executeMigration(migration);
    }
  });
}
