import type { Config } from '../platform/config/index.js';
import type { Database, Sql } from '../platform/database/index.js';
import type { FileStore } from '../platform/files/index.js';
import { DEFAULT_LOCALE, toOffered, type Locale } from '../platform/i18n.js';
import type { JobQueue } from '../platform/job-queue.js';
import type { LiveBus } from '../platform/live.js';
import type { Log } from '../platform/log.js';
import { visitor, type Actor } from './actor.js';
import type { McpEndpoint } from './endpoint.js';
import type { EventName, Events, Subscriber } from './events.js';
import type { Job } from './job.js';
import type { AnyOperation } from './operation.js';

/** Parts of a member's download of their own data, by name. Each row has an `id` that is unique in its part. */
export type PersonalData = Record<string, (userId: number, app: App) => Sql>;

export interface SeenSpace {
  id: number;
  slug: string;
  name: string;
  description: string;
  kinds: string[];
  can_post: boolean;
  private: boolean;
  parent: string | null;
}

/** Pieces of SQL over a later room's tables, which that room supplies and an earlier one may put into its queries. */
export interface Lookups {
  /** Whether a member belongs to an organization, and is cleared for these classifications. */
  isCleared: (user: Sql, organization: Sql, classifications: Sql) => Sql;
  organizationName: (id: Sql) => Sql;
  /** A query for the ids of the posts that a member follows. */
  postsFollowedBy: (userId: number) => Sql;
  collectionName: (id: Sql) => Sql;
  /** A query for the spaces that a caller may read, in their order, as `SeenSpace`s. */
  spacesSeenBy: (actor: Actor, locale: Locale) => Sql;
  /** A query for the `space`, `kind` and `fields` of the forms in those spaces. */
  formsSeenBy: (actor: Actor) => Sql;
  /** Whether a caller may read the space with this id. */
  readsSpaceId: (actor: Actor, id: Sql) => Sql;
  spaceSlug: (id: Sql) => Sql;
}

/** What one process shares among all its requests and jobs. */
export interface App {
  config: Config;
  db: Database;
  databaseKind: 'embedded' | 'postgres';
  log: Log;
  queue: JobQueue;
  live: LiveBus;
  files: FileStore;
  operations: readonly AnyOperation[];
  endpoints: readonly McpEndpoint[];
  subscribers: readonly Subscriber[];
  personalData: PersonalData;
  lookups: Lookups;
  /** Aborted when the process begins to shut down. */
  stopping: AbortSignal;
  /** The absolute address of a path on this site. */
  url: (path: string) => string;
  /** A secret for one purpose, such as signing links, that is the same in every process. */
  secret: (purpose: string) => string;
}

/** Who calls, and what the transport offers them. */
export interface Caller<A extends Actor = Actor> {
  actor: A;
  locale: Locale;
  address: string;
  userAgent: string;
  /** Aborted when the caller goes away. */
  signal: AbortSignal;
  /** Checks the credential again, for an operation that waits or streams. */
  currentActor: () => Promise<Actor>;
  /** Gives the browser this session, or with null takes its session away. */
  setSession: (token: string | null) => void;
  /** The bytes sent to an operation that declares `upload`. Reading past its limit throws. */
  upload: AsyncIterable<Uint8Array>;
}

export interface Context<A extends Actor = Actor> extends App, Caller<A> {
  /** Inside `work`, use only the context that it is given. It joins a transaction that is already open. */
  transaction: <T>(work: (context: Context<A>) => Promise<T>) => Promise<T>;
  /** Runs the subscribers now, in this transaction, so that what they write commits with the cause. */
  emit: <Name extends EventName>(name: Name, event: Events[Name]) => Promise<void>;
  enqueue: <Payload extends object>(
    job: Job<Payload>,
    payload: Payload,
    delaySeconds?: number,
  ) => Promise<void>;
}

export function createContext<A extends Actor>(app: App, caller: Caller<A>, db = app.db): Context<A> {
  const context: Context<A> = {
    ...app,
    ...caller,
    db,
    transaction: (work) => db.transaction((tx) => work(tx === db ? context : createContext(app, caller, tx))),
    emit: (name, event) =>
      context.transaction(async (tx) => {
        for (const subscriber of app.subscribers)
          if (subscriber.event === name) await subscriber.handle(tx, event);
      }),
    enqueue: (job, payload, delaySeconds) => app.queue.send(db, job, payload, delaySeconds),
  };
  return context;
}

export const noUpload: AsyncIterable<Uint8Array> = { async *[Symbol.asyncIterator]() {} };

/** For jobs and commands, which no request stands behind. They act as nobody unless given an actor. */
export function backgroundContext(app: App): Context;
export function backgroundContext<A extends Actor>(app: App, actor: A): Context<A>;
export function backgroundContext(app: App, actor = visitor): Context {
  const caller: Caller = {
    actor,
    locale: toOffered(actor.user?.locale) ?? DEFAULT_LOCALE,
    address: 'local',
    userAgent: '',
    signal: app.stopping,
    currentActor: () => Promise.resolve(actor),
    setSession: () => undefined,
    upload: noUpload,
  };
  return createContext(app, caller);
}

/** State that a feature keeps for the life of the process, made on first use. */
export function perApp<T>(create: (app: App) => T): (app: App) => T {
  const made = new WeakMap<Config, { value: T }>();
  return (app) => {
    const entry = made.get(app.config) ?? { value: create(app) };
    made.set(app.config, entry);
    return entry.value;
  };
}
