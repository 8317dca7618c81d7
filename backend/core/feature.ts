import type { EntityClass } from '../platform/database/index.js';
import type { Context, Lookups, PersonalData } from './context.js';
import type { Subscriber } from './events.js';
import type { Job } from './job.js';
import type { AnyOperation } from './operation.js';
import type { Rereading } from './rereading.js';

/** What a feature hands to the server, which wires it in. */
export interface Feature<Operation extends AnyOperation = AnyOperation> {
  operations: readonly Operation[];
  entities?: EntityClass[];
  subscribers?: Subscriber[];
  jobs?: Job[];
  rereadings?: Rereading[];
  personalData?: PersonalData;
  lookups?: Partial<Lookups>;
  /** Runs when a server starts, before it listens, and not for other commands. */
  start?: (context: Context) => Promise<void>;
  /** Runs when a server or a command ends. */
  stop?: (context: Context) => Promise<void>;
  /** Adds to the answer of /readyz. */
  readiness?: (context: Context) => Promise<Record<string, string>> | Record<string, string>;
}

export const feature = <Operation extends AnyOperation = never>(
  definition: Feature<Operation>,
): Feature<Operation> => definition;
