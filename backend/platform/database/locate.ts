import type { ClientBase, PoolConfig } from 'pg';
import type { Config } from '../config/index.js';
import { reachEmbedded, type Sharing } from './embedded/reach.js';
import { watchForSilence } from './silence.js';

export interface DatabaseLocation {
  kind: 'embedded' | 'postgres';
  /** Whether a statement may be prepared under a name, and so planned only once. */
  namesStatements: boolean;
  connection: Omit<PoolConfig, 'onConnect'> & { onConnect?(client: ClientBase): unknown };
  release(): Promise<void>;
}

/** Hosts write their addresses for psql. Left alone, the driver would read these two modes as `verify-full`. */
function withPostgresTlsModes(url: string): string {
  const lenient = /[?&]sslmode=(require|prefer)(&|$)/.test(url);
  // It names the system's own authorities, which the driver trusts when it is given no file.
  if (/[?&]sslrootcert=system(&|$)/.test(url))
    return url.replace('sslrootcert=system', 'sslmode=verify-full');
  return lenient ? `${url}&uselibpqcompat=true` : url;
}

/** Finds the database, and starts it if it is the embedded one. It loads no driver, so it can run early. */
export async function locateDatabase(config: Config, sharing: Sharing): Promise<DatabaseLocation> {
  const { url, pool_size, silence_seconds } = config.database;
  if (!url) return reachEmbedded(config.server.data, sharing);
  const server = { connectionString: withPostgresTlsModes(url), application_name: 'stoa' };
  return {
    kind: 'postgres',
    namesStatements: true,
    connection: {
      ...server,
      max: pool_size,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 300_000,
      keepAlive: true,
      // Sooner than load balancers forget a connection that is quiet, as it is during a long statement.
      keepAliveInitialDelayMillis: 30_000,
      onConnect: watchForSilence(server, silence_seconds * 1000),
    },
    release: () => Promise.resolve(),
  };
}
