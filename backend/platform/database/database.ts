import type { Client, ClientBase, Pool, QueryConfig, QueryResult } from 'pg';
import type { Sql } from 'sql-template-tag';
import type { EntityManager } from 'typeorm';
import { isDeadlock } from './faults.js';
import type { Pipeline, Sending } from './pipeline.js';
import { statementFor, type MarkedSql } from './prepared.js';
import type { Answer } from './statement.js';

const DEADLOCK_TRIES = 3;

interface Means {
  /** Only a server has one. */
  pipeline?: Pipeline;
  named: boolean;
}

interface Transaction {
  committed: (() => void)[];
  /** Of the statements that were sent ahead. */
  answers: Promise<unknown>[];
}

/** The pool, or one transaction. `orm` reads and writes entities; the other methods run composed SQL. */
export class Database {
  constructor(
    readonly orm: EntityManager,
    private readonly client: Pool | ClientBase,
    private readonly means: Means,
    private readonly open?: Transaction,
  ) {}

  async rows<Row>(query: Sql): Promise<Row[]> {
    return (await this.sendComposed(query)).rows as Row[];
  }

  async first<Row>(query: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(query))[0];
  }

  /** For a query that always gives a row, such as a count or a plain insert. */
  async one<Row>(query: Sql): Promise<Row> {
    const row = await this.first<Row>(query);
    if (!row) throw new Error(`No row came from: ${query.text}`);
    return row;
  }

  /** Returns how many rows changed. */
  async run(query: Sql): Promise<number> {
    return (await this.sendComposed(query)).rowCount ?? 0;
  }

  /**
   * As `run`, for a statement whose result is not needed. In a transaction it goes out with the next one, which
   * spares a round trip, and if it fails, so does the transaction.
   */
  async runAhead(query: Sql): Promise<void> {
    const answer = this.sendComposed(query);
    if (!this.open || !this.means.pipeline) return void (await answer);
    answer.catch(() => undefined);
    this.open.answers.push(answer);
  }

  /** For libraries that bring their own SQL. */
  query(text: string, values?: unknown[]): Promise<QueryResult> {
    return this.client.query(text, values);
  }

  /** Inside a transaction, `work` joins it. After a deadlock `work` runs again, so it changes only the database. */
  async transaction<T>(work: (db: Database) => Promise<T>): Promise<T> {
    if (this.open) return work(this);
    for (let attempt = 1; ; attempt++) {
      const open: Transaction = { committed: [], answers: [] };
      try {
        const result = await this.orm.transaction(async (orm) => {
          const client = (await orm.queryRunner?.connect()) as ClientBase;
          // What failed first is the cause: later statements only say that the transaction is aborted.
          return work(new Database(orm, client, this.means, open)).finally(() => Promise.all(open.answers));
        });
        for (const callback of open.committed) callback();
        return result;
      } catch (error) {
        if (!isDeadlock(error) || attempt === DEADLOCK_TRIES) throw error;
      }
    }
  }

  afterCommit(callback: () => void): void {
    if (this.open) this.open.committed.push(callback);
    else callback();
  }

  /** For a library's statement that is `quick`. */
  sendQuick({ text, values = [] }: QueryConfig): Promise<Answer> {
    return this.send(text, values, 'quick');
  }

  /** All that is sent before the next wait leaves in one write. */
  private gatherWrites(): void {
    const { stream } = (this.client as Client).connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  private sendComposed({ text, values, mark }: MarkedSql): Promise<Answer> {
    return this.send(text, values, mark);
  }

  private send(text: string, values: unknown[], mark: MarkedSql['mark']): Promise<Answer> {
    const { pipeline, named } = this.means;
    const statement = mark && statementFor(text);
    const sending: Sending = (client) =>
      statement ? statement.run(client, values, { named }) : client.query(text, values);
    if (pipeline && this.open) this.gatherWrites();
    else if (pipeline && mark === 'quick') return pipeline.send(sending);
    return sending(this.client);
  }
}
