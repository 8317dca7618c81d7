import { createHmac } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import {
  backgroundContext,
  markUnread,
  Receipt,
  rereadingJob,
  RereadingProgress,
  serveAvatarsFrom,
  startRereading,
  type App,
} from '../core/index.js';
import { publicOrigin, type Config } from '../platform/config/index.js';
import { migrate, openDatabase, type DatabaseLocation } from '../platform/database/index.js';
import { FileStore } from '../platform/files/index.js';
import { JobQueue } from '../platform/job-queue.js';
import { LiveBus } from '../platform/live.js';
import { createLog } from '../platform/log.js';
import { closeMail } from '../platform/mail/index.js';
import { Secret, storedSecret } from '../platform/secret-store.js';
import { endpoints } from './endpoints.js';
import { features } from './features.js';

export interface OpenApp {
  app: App;
  /** Tells waits and jobs to end. Requests can still be served until `close`. */
  windDown: () => Promise<void>;
  close: () => Promise<void>;
}

const rereadings = features.flatMap((feature) => feature.rereadings ?? []);
export const entities = [
  Secret,
  Receipt,
  RereadingProgress,
  ...features.flatMap((feature) => feature.entities ?? []),
];
export const jobs = [rereadingJob(rereadings), ...features.flatMap((feature) => feature.jobs ?? [])];

/** Puts the features on a migrated database. It serves nothing and runs no job. */
export async function openApp(config: Config, location: DatabaseLocation): Promise<OpenApp> {
  const log = createLog(config);
  const db = await openDatabase(location, entities, log);
  await migrate(db);
  const rootSecret = await storedSecret(db, 'root');
  const origin = publicOrigin(config);
  serveAvatarsFrom(origin);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);

  const app: App = {
    config,
    db,
    databaseKind: location.kind,
    log,
    queue: new JobQueue(db, log),
    live: new LiveBus(location, log),
    files: new FileStore(config),
    operations: features.flatMap((feature) => feature.operations),
    endpoints,
    subscribers: features.flatMap((feature) => feature.subscribers ?? []),
    personalData: Object.fromEntries(
      features.flatMap((feature) => Object.entries(feature.personalData ?? {})),
    ),
    lookups: Object.assign({}, ...features.map((feature) => feature.lookups)) as App['lookups'],
    stopping: stopping.signal,
    url: (path) => origin + path,
    secret: (purpose) => createHmac('sha256', rootSecret).update(purpose).digest('hex'),
  };
  await app.queue.open(jobs);
  await markUnread(app, rereadings);

  async function windDown(): Promise<void> {
    if (stopping.signal.aborted) return;
    stopping.abort();
    await app.live.stop();
  }

  async function close(): Promise<void> {
    await windDown();
    await app.queue.close();
    closeMail(config);
    for (const feature of features.toReversed()) await feature.stop?.(backgroundContext(app));
    await db.orm.dataSource.destroy();
  }

  return { app, windDown, close };
}

/** What only a server does: the features' own start, live updates and the jobs. */
export async function startWork(app: App): Promise<void> {
  const context = backgroundContext(app);
  await app.live.start();
  await startRereading(context, rereadings);
  for (const feature of features) await feature.start?.(context);
  await app.queue.work(jobs, (job, payload) => job.run(context, payload));
}
