// Run without the site's settings, a command would find no database, make one, and report success.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../platform/config/index.js';
import { messageOf, OperatorError } from '../platform/operator-error.js';

const markIn = (data: string): string => join(data, 'uses-a-database-server');

/** Leaves word in STOA_DATA of where the site's database is, for commands that are run without DATABASE_URL. */
export function markDatabase({ database, server: { data } }: Config): void {
  if (!database.url) return rmSync(markIn(data), { force: true });
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
    writeFileSync(markIn(data), 'While this file is here, Stoa refuses to run without DATABASE_URL.\n');
  } catch (error) {
    console.error(`Cannot write to STOA_DATA, so uploads will fail: ${messageOf(error)}`);
  }
}

export function refuseForgottenServer({ database, server: { data } }: Config): void {
  if (database.url || !existsSync(markIn(data))) return;
  throw new OperatorError(
    `The site in ${data} keeps its database on a PostgreSQL server, but DATABASE_URL is not set. Use the site's settings.\n` +
      `To use the embedded database here after all, delete ${markIn(data)}.`,
  );
}

/** An empty folder, like an empty database on a server, was made on purpose, and a site may begin in it. */
export function requireSite(config: Config): void {
  refuseForgottenServer(config);
  const { data } = config.server;
  if (config.database.url || existsSync(join(data, 'database'))) return;
  if (existsSync(data) && readdirSync(data).length === 0) return;
  throw new OperatorError(
    `There is no site in ${data}, and DATABASE_URL is not set. Use the site's STOA_DATA and DATABASE_URL.\n` +
      'For a new site, run stoa serve once first.',
  );
}
