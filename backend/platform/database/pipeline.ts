import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Pool, QueryConfig, QueryResult } from 'pg';

/**
 * Sends the statements of one turn of the event loop over one connection, in one write. Waking PostgreSQL costs
 * more than a lookup does. Each is still a transaction of its own, and fails alone.
 */
export class Pipeline {
  private gathering?: { statements: QueryConfig[]; sent: Promise<Promise<QueryResult>[]> };

  constructor(private readonly pool: Pool) {}

  async send(statement: QueryConfig): Promise<QueryResult> {
    const statements = this.gathering?.statements ?? [];
    const { sent } = (this.gathering ??= { statements, sent: this.sendTogether(statements) });
    const place = statements.push(statement) - 1;
    return (await sent)[place] as Promise<QueryResult>;
  }

  private async sendTogether(statements: QueryConfig[]): Promise<Promise<QueryResult>[]> {
    await nextTurn();
    const client = await this.pool.connect().finally(() => (this.gathering = undefined));
    client.connection.stream.cork();
    const answers = statements.map((statement) => client.query(statement));
    client.connection.stream.uncork();
    void Promise.allSettled(answers).then((outcomes) => {
      client.release(outcomes.some(({ status }) => status === 'rejected'));
    });
    return answers;
  }
}
