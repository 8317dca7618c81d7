import { randomUUID } from 'node:crypto';
import { sql, type Database } from '../../../platform/database/index.js';

/** The one row of `search_mirror`: which index is current, and how many batches it has been sent. */
export interface MirrorState {
  index_name: string;
  revision: number;
}

const TERM = sql`now() + interval '10 seconds'`;
const RENEWAL_MS = 3000;

/**
 * The right to write to Meilisearch, which one process has at a time so that changes arrive in order.
 * A database lock would have to be held across network calls; a lease also ends when its holder is killed.
 */
export class Lease {
  private renewed = Date.now();

  private constructor(
    private readonly db: Database,
    private readonly holder: string,
    readonly state: MirrorState,
  ) {}

  static async take(db: Database): Promise<Lease | undefined> {
    const holder = randomUUID();
    const state = await db.first<MirrorState>(sql`
      UPDATE search_mirror SET holder = ${holder}, held_until = ${TERM}
      WHERE held_until IS NULL OR held_until < now() RETURNING index_name, revision`);
    return state && new Lease(db, holder, state);
  }

  async keep(): Promise<void> {
    if (Date.now() - this.renewed > RENEWAL_MS) await this.advance(this.db, this.state);
  }

  /** Records the new state in the transaction `db`, or throws if the lease has passed to another process. */
  async advance(db: Database, state: MirrorState): Promise<void> {
    const changed = await db.run(sql`
      UPDATE search_mirror SET index_name = ${state.index_name}, revision = ${state.revision}, held_until = ${TERM}
      WHERE holder = ${this.holder}`);
    if (changed === 0) throw new Error('The search index is now written by another process.');
    Object.assign(this.state, state);
    this.renewed = Date.now();
  }

  async release(): Promise<void> {
    await this.db.run(
      sql`UPDATE search_mirror SET holder = NULL, held_until = NULL WHERE holder = ${this.holder}`,
    );
  }
}
