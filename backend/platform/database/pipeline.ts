import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ClientBase, Pool } from 'pg';
import type { Answer } from './statement.js';

/** Sends one statement. */
export type Sending = (client: Pool | ClientBase) => Promise<Answer>;

/**
 * Sends the statements of one turn of the event loop over one connection, in one write. Waking PostgreSQL costs
 * more than a lookup does. Each is still a transaction of its own, and fails alone.
 */
export class Pipeline {
  private gathering?: { statements: Sending[]; sent: Promise<Promise<Answer>[]> };

  constructor(private readonly pool: Pool) {}

  async send(statement: Sending): Promise<Answer> {
    const statements = this.gathering?.statements ?? [];
    const { sent } = (this.gathering ??= { statements, sent: this.sendTogether(statements) });
    const place = statements.push(statement) - 1;
    return (await sent)[place] as Promise<Answer>;
  }

  private async sendTogether(statements: Sending[]): Promise<Promise<Answer>[]> {
    await nextTurn();
    const client = await this.pool.connect().finally(() => (this.gathering = undefined));
    client.connection.stream.cork();
    const answers = statements.map((send) => send(client));
    client.connection.stream.uncork();
    void Promise.allSettled(answers).then((outcomes) => {
      client.release(outcomes.some(({ status }) => status === 'rejected'));
    });
    return answers;
  }
}
