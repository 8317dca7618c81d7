import type { PoolConfig } from 'pg';
import type { Config } from '../config/index.js';
import { reachEmbedded, type Sharing } from './embedded/reach.js';

export interface DatabaseLocation {
  kind: 'embedded' | 'postgres';
  connection: PoolConfig;
  release(): Promise<void>;
}

/** Finds the database, and starts it if it is the embedded one. It loads no driver, so it can run early. */
export async function locateDatabase(config: Config, sharing: Sharing): Promise<DatabaseLocation> {
  const { url, pool_size } = config.database;
  if (!url) return { kind: 'embedded', ...(await reachEmbedded(config.server.data, sharing)) };
  return {
    kind: 'postgres',
    connection: {
      connectionString: url,
      max: pool_size,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 300_000,
      keepAlive: true,
      application_name: 'stoa',
    },
    release: () => Promise.resolve(),
  };
}
