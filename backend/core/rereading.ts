// What is worked out from stored data, such as an excerpt or a search entry, is worked out again when its rules change.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { raw, sql } from '../platform/database/index.js';
import type { App, Context } from './context.js';
import { job, type Job } from './job.js';

const BEFORE_SERVING_MS = 5000;

export interface Rereading {
  name: string;
  /** Of each set of rules that the result depends on. When one changes, every row is read again. */
  versions: number[];
  table: string;
  /** The table's integer key, unless it is `id`. */
  key?: string;
  /** How many rows share a transaction. */
  atOnce: number;
  /** The site does not serve until all is read, as old results may show what they should not. */
  urgent?: boolean;
  read: (tx: Context, ids: number[]) => Promise<void>;
}

@Entity('rereadings')
export class RereadingProgress {
  @PrimaryColumn('text') name!: string;
  @Column('text') version!: string;
  /** Rows are read from the newest down. This one and those before it still follow older rules. */
  @Column('int') unread_id!: number;
}

/** Marks the rows that exist now as unread where the rules have changed, or with `anyway` everywhere. */
export async function markUnread({ db }: App, rereadings: Rereading[], anyway = false): Promise<void> {
  const known = anyway ? [] : await db.orm.find(RereadingProgress);
  for (const { name, versions, table, key = 'id' } of rereadings) {
    if (known.some((row) => row.name === name && row.version === versions.join())) continue;
    await db.run(sql`
      INSERT INTO rereadings SELECT ${name}, ${versions.join()}, coalesce(max(${raw(key)}), 0) FROM ${raw(table)}
      ON CONFLICT (name) DO UPDATE SET version = excluded.version, unread_id = excluded.unread_id`);
  }
}

/** Reads one batch and returns its size, which is 0 at the end. Processes take turns, and any of them may be killed. */
export const rereadBatch = (context: Context, rereading: Rereading): Promise<number> =>
  context.transaction(async (tx) => {
    const { name, versions, table, key = 'id', atOnce, read } = rereading;
    const progress = await tx.db.orm.findOne(RereadingProgress, {
      where: { name, version: versions.join() },
      lock: { mode: 'pessimistic_write' },
    });
    if (!progress?.unread_id) return 0;
    const rows = await tx.db.rows<{ id: number }>(sql`
      SELECT ${raw(key)} AS id FROM ${raw(table)} WHERE ${raw(key)} <= ${progress.unread_id} ORDER BY 1 DESC LIMIT ${atOnce}`);
    const ids = rows.map(({ id }) => id).reverse();
    await read(tx, ids);
    await tx.db.orm.update(RereadingProgress, name, { unread_id: (ids[0] ?? 1) - 1 });
    return ids.length;
  });

async function reread(context: Context, rereadings: Rereading[], until = Infinity): Promise<void> {
  for (const rereading of rereadings)
    while (!context.signal.aborted && Date.now() < until && (await rereadBatch(context, rereading)));
}

export const rereadingJob = (rereadings: Rereading[]): Job =>
  job({ name: 'reread', run: (context) => reread(context, rereadings) });

/** A small site is read whole before it serves. A large one goes on in a job, and old results serve meanwhile. */
export async function startRereading(context: Context, rereadings: Rereading[]): Promise<void> {
  const rows = await context.db.orm.find(RereadingProgress);
  const due = rereadings.filter(({ name }) => rows.some((row) => row.name === name && row.unread_id > 0));
  if (due.length === 0) return;
  const urgent = due.filter((rereading) => rereading.urgent);
  await reread(context, urgent);
  await reread(context, due, Date.now() + BEFORE_SERVING_MS);
  await context.enqueue(rereadingJob(due), {});
}
