import cluster from 'node:cluster';
import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { AggregatorRegistry, collectDefaultMetrics, Counter, Histogram, register } from 'prom-client';

export const requestSeconds = new Histogram({
  name: 'stoa_request_duration_seconds',
  help: 'Time to answer a request, by operation or tool, and status.',
  labelNames: ['route', 'status'] as const,
  buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30],
});

export const queriesSent = new Counter({
  name: 'stoa_database_queries_total',
  help: "Statements sent to the database, by whose they are: a request's or job's, or the job queue's own polling.",
  labelNames: ['source'] as const,
});

export const jobsRun = new Counter({
  name: 'stoa_jobs_total',
  help: 'Background jobs run, by kind and outcome.',
  labelNames: ['job', 'outcome'] as const,
});

export const METRICS_TYPE = register.contentType;

interface Scrape {
  scrape?: string;
  text?: string;
}

export function collectProcessMetrics(): void {
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 100 });
  // In a worker, making one is what starts answering the primary.
  if (cluster.isWorker) void new AggregatorRegistry();
}

/** In the primary: a scrape reaches one worker, which asks here for the sum of them all. */
export function sumWorkersMetrics(): void {
  const registry = new AggregatorRegistry();
  cluster.on('message', (worker, { scrape }: Scrape) => {
    if (!scrape) return;
    const answer = (text?: string): boolean => worker.isConnected() && worker.send({ scrape, text });
    registry.clusterMetrics().then(answer, () => answer());
  });
}

export async function metricsText(): Promise<string> {
  if (!cluster.isWorker) return register.metrics();
  const scrape = randomUUID();
  const messages = on(process, 'message') as AsyncIterable<[Scrape]>;
  process.send?.({ scrape });
  for await (const [message] of messages) {
    if (message.scrape !== scrape) continue;
    if (message.text) return message.text;
    break;
  }
  throw new Error('A worker did not report its metrics in time');
}
