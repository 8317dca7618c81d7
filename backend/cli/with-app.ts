import type { Context } from '../core/index.js';
import { loadConfig, type Config } from '../platform/config/index.js';
import type { Sharing } from '../platform/database/embedded/reach.js';
import { locateDatabase } from '../platform/database/locate.js';
import type { Database } from '../platform/database/index.js';
import { OperatorError } from '../platform/operator-error.js';
import type { OpenApp } from '../server/app.js';
import { requireSite } from './right-database.js';

export async function withOpenApp<T>(
  config: Config,
  sharing: Sharing,
  work: (opened: OpenApp) => Promise<T>,
): Promise<T> {
  // The embedded database starts in its own process while the server's code loads in this one.
  const [location, { openApp }] = await Promise.all([
    locateDatabase(config, sharing),
    import('../server/app.js'),
  ]);
  try {
    const opened = await openApp(config, location);
    try {
      return await work(opened);
    } finally {
      await opened.close();
    }
  } finally {
    await location.release();
  }
}

/** Runs a command on the site's database, whether or not the site is running. A refusal is the operator's to mend. */
export function withApp<T>(work: (context: Context) => Promise<T>): Promise<T> {
  const config = loadConfig();
  requireSite(config);
  return withOpenApp(config, 'share', async ({ app }) => {
    const { backgroundContext, OperationError } = await import('../core/index.js');
    return work(backgroundContext(app)).catch((error: unknown) => {
      throw error instanceof OperationError ? new OperatorError(error.message) : error;
    });
  });
}

/** The database as it is, not migrated: for commands that must work before and after an upgrade. */
export async function withDatabase<T>(config: Config, work: (db: Database) => Promise<T>): Promise<T> {
  const [location, { openDatabase }, { createLog }] = await Promise.all([
    locateDatabase(config, 'snapshot'),
    import('../platform/database/index.js'),
    import('../platform/log.js'),
  ]);
  try {
    const db = await openDatabase(location, [], createLog(config));
    return await work(db).finally(() => db.orm.dataSource.destroy());
  } finally {
    await location.release();
  }
}
