import { createHash } from 'node:crypto';
import { Column, Entity, In, IsNull, PrimaryColumn, Raw } from 'typeorm';
import type { z } from 'zod';
import type { Limits } from '../platform/config/index.js';
import { prepared, sql } from '../platform/database/index.js';
import type { Member } from './actor.js';
import type { App, Context } from './context.js';
import { Conflict } from './errors.js';
import { filledText } from './fields.js';

export const idempotencyKey = (limits: Limits): z.ZodOptional<z.ZodString> =>
  filledText(limits.title_characters)
    .optional()
    .describe('Any unique text. Sending it again returns the first record instead of making another.');

interface Attempt {
  operation: string;
  key: string | undefined;
  /** What makes two attempts the same, such as title and body. */
  content: unknown[];
}

@Entity('create_receipts')
export class Receipt {
  @PrimaryColumn('text') operation!: string;
  @PrimaryColumn('int') record_id!: number;
  @Column('int') user_id!: number;
  @Column('text', { nullable: true }) key!: string | null;
  @Column('bytea') content_hash!: Buffer;
  @Column('timestamptz') created_at!: Date;
}

/**
 * Makes a create safe to retry. `create` runs in a transaction that also stores its receipt, under
 * locks on the key and the content, so concurrent calls, other processes and a crash all give one record.
 */
export function createOnce(
  context: Context<Member>,
  { operation, key, content }: Attempt,
  create: (context: Context<Member>) => Promise<number>,
): Promise<{ id: number; replayed: boolean }> {
  const userId = context.actor.user.id;
  const hash = createHash('sha256').update(JSON.stringify(content)).digest();
  const same = key
    ? sql`key = ${key}`
    : sql`content_hash = ${hash} AND created_at > now() - interval '10 minutes'`;

  return context.transaction(async (tx) => {
    await tx.db.runAhead(
      prepared(sql`
      SELECT pg_advisory_xact_lock(${userId}, hashtext(${key ?? null})), pg_advisory_xact_lock(${userId}, ${hash.readInt32BE()})`),
    );
    const receipt = await tx.db.first<Receipt>(
      prepared(sql`
      SELECT record_id, content_hash FROM create_receipts
      WHERE user_id = ${userId} AND operation = ${operation} AND ${same} ORDER BY created_at LIMIT 1`),
    );
    if (receipt && !receipt.content_hash.equals(hash)) throw new Conflict('errors:key_reused');
    if (receipt) return { id: receipt.record_id, replayed: true };

    const id = await create(tx);
    await tx.db.runAhead(
      prepared(sql`
      INSERT INTO create_receipts (user_id, operation, key, content_hash, record_id)
      VALUES (${userId}, ${operation}, ${key ?? null}, ${hash}, ${id})`),
    );
    return { id, replayed: false };
  });
}

/** For a record that is deleted: the same content may then be sent anew. */
export async function forgetReceipts(
  { db }: App,
  userId: number,
  operations: string[],
  recordId: number,
): Promise<void> {
  await db.orm.delete(Receipt, { user_id: userId, operation: In(operations), record_id: recordId });
}

export async function forgetOldKeylessReceipts({ db }: App): Promise<void> {
  await db.orm.delete(Receipt, {
    key: IsNull(),
    created_at: Raw((at) => `${at} < now() - interval '1 hour'`),
  });
}
