import type { JobKind } from '../platform/job-queue.js';
import type { Context } from './context.js';

export interface Job<Payload extends object = object> extends JobKind {
  /** A throw has it tried again. `context.signal` is aborted when the process shuts down. */
  run(context: Context, payload: Payload): Promise<void>;
}

export const job = <Payload extends object>(definition: Job<Payload>): Job<Payload> => definition;
