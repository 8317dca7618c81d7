import cluster, { type Worker } from 'node:cluster';
import { once } from 'node:events';
import type { Config } from '../platform/config/index.js';
import { sumWorkersMetrics } from '../platform/metrics.js';
import { OperatorError } from '../platform/operator-error.js';

const RESTART_MS = 1000;

const liveWorkers = (): Worker[] => Object.values(cluster.workers ?? {}).flatMap((worker) => worker ?? []);

async function startWorker(env: Record<string, string>): Promise<boolean> {
  const worker = cluster.fork(env);
  return Promise.race([once(worker, 'listening').then(() => true), once(worker, 'exit').then(() => false)]);
}

/** The primary serves nothing: it keeps its workers running, and drains them when it is told to stop. */
export async function superviseWorkers(
  { server, database }: Config,
  stopped: Promise<unknown>,
): Promise<void> {
  if (!database.url) {
    throw new OperatorError('Several workers need a PostgreSQL server. Set DATABASE_URL, or run one worker.');
  }
  sumWorkersMetrics();
  const env = { STOA_SERVER_WORKERS: String(server.workers) };
  // One first, so that a fault of the start is told once, and migrations run with nobody waiting.
  if (!(await startWorker(env))) throw new OperatorError('The first worker did not start.');

  let stopping = false;
  cluster.on('exit', () => setTimeout(() => stopping || cluster.fork(env), RESTART_MS).unref());
  for (let started = 1; started < server.workers; started++) cluster.fork(env);

  await stopped;
  stopping = true;
  const exits = liveWorkers().map((worker) => once(worker, 'exit'));
  for (const worker of liveWorkers()) worker.process.kill('SIGTERM');
  await Promise.all(exits);
}
