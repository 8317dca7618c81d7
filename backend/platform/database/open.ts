import pg from 'pg';
import { DataSource } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Log } from '../log.js';
import { messageOf, OperatorError } from '../operator-error.js';
import { CountingClient } from './counting-client.js';
import { Database } from './database.js';
import type { DatabaseLocation } from './locate.js';
import { loadMigrations } from './migrations.js';
import { Pipeline } from './pipeline.js';
import './value-types.js';

export type EntityClass = new () => object;

const HINTS: [RegExp, string][] = [
  [
    /certificate/i,
    "To trust its certificate, name its authority's file in DATABASE_URL: sslrootcert=/path/to/ca.pem.",
  ],
  [
    /no encryption|SSL (off|connection is required)|insecure/i,
    'It takes only encrypted connections: add sslmode=require to DATABASE_URL.',
  ],
  [/does not support SSL/, 'It offers no encryption: remove sslmode from DATABASE_URL.'],
];

/** Connects, and changes nothing. */
export async function openDatabase(
  location: DatabaseLocation,
  entities: EntityClass[],
  log: Log,
): Promise<Database> {
  const isServer = location.kind === 'postgres';
  const source = new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { ...location.connection, Client: CountingClient, pipeline: isServer },
    entities,
    migrations: await loadMigrations(),
    installExtensions: false,
    poolErrorHandler: (err: unknown) => log.warn({ err }, 'lost a database connection'),
  });
  await source.initialize().catch((error: unknown) => {
    const cause = messageOf(error);
    const hint = HINTS.find(([sign]) => sign.test(cause))?.[1] ?? 'Check DATABASE_URL.';
    throw new OperatorError(`Cannot reach the database. ${hint} (${cause})`);
  });
  const pool = (source.driver as PostgresDriver).master as pg.Pool;
  return new Database(source.manager, pool, {
    pipeline: isServer ? new Pipeline(pool) : undefined,
    named: location.namesStatements,
  });
}
