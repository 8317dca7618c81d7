import { OperatorError } from '../platform/operator-error.js';

async function run([first, ...rest]: string[]): Promise<unknown> {
  // The bridge lives beside a client all day, so it loads none of the server's code.
  if (first === 'bridge')
    return (await import('./bridge.js')).bridgeCommand.parseAsync(rest, { from: 'user' });
  return (await import('./program.js')).program.parseAsync();
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof OperatorError ? error.message : error);
  process.exit(1);
}
