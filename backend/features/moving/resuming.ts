import type { Context } from '../../core/index.js';
import { isDatabaseAway } from '../../platform/database/index.js';

const TRIES = 3;

/**
 * The embedded database rolls back a command that is suspended while the site needs it. Each transaction of an
 * import first looks at what is there already, so it can simply run again.
 */
export function resuming(context: Context): Context {
  const attempt = <T>(work: (tx: Context) => Promise<T>, tries: number): Promise<T> =>
    context.transaction(work).catch((error: unknown) => {
      if (tries === TRIES || !isDatabaseAway(error)) throw error;
      return attempt(work, tries + 1);
    });
  return { ...context, transaction: (work) => attempt(work, 1) };
}
