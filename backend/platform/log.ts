import { destination, pino, type Logger } from 'pino';
import type { Config } from './config/index.js';

export type Log = Logger;

/** Database errors carry the query's values and the failing row, which may hold anything that a member wrote. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack } = error;
  return { name, message, stack, code: 'code' in error ? error.code : undefined };
}

export function createLog(config: Config): Log {
  // Lines leave ten times a second, as a write for each request would cost a tenth of the request.
  const output = destination({ sync: true, minLength: 8192, periodicFlush: 100 });
  process.once('exit', () => output.flushSync());
  return pino(
    {
      level: config.server.log_level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
    },
    output,
  );
}
