import { isDatabaseAway } from '../platform/database/faults.js';
import { isDiskFull } from '../platform/disk.js';
import { messageOf, OperatorError } from '../platform/operator-error.js';

async function run([first, ...rest]: string[]): Promise<unknown> {
  // The bridge lives beside a client all day, so it loads none of the server's code.
  if (first === 'bridge')
    return (await import('./bridge.js')).bridgeCommand.parseAsync(rest, { from: 'user' });
  return (await import('./program.js')).program.parseAsync();
}

/** Only a fault of Stoa's own is shown with its stack. */
function explained(error: unknown): unknown {
  if (error instanceof OperatorError) return error.message;
  if (isDiskFull(error)) return `The disk is full. Make room, and run this again. (${messageOf(error)})`;
  if (isDatabaseAway(error)) return `A connection was lost. Run this again. (${messageOf(error)})`;
  return error;
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(explained(error));
  process.exit(1);
}
