import pg from 'pg';
import { queriesSent } from '../metrics.js';

function isQueuePolling(query: string | pg.QueryConfig): boolean {
  const text = typeof query === 'string' ? query : query.text;
  return text.includes('pgboss.job') && !text.includes('INSERT INTO');
}

/** Every statement passes here, whether composed SQL, TypeORM or the job queue sent it. */
export class CountingClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    const send = this.query.bind(this) as (...given: unknown[]) => unknown;
    this.query = ((...given: [string | pg.QueryConfig, ...unknown[]]) => {
      queriesSent.inc({ source: isQueuePolling(given[0]) ? 'queue' : 'work' });
      return send(...given);
    }) as typeof this.query;
  }
}
