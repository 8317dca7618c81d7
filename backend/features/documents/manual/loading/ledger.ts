// Remembers, for each file of a folder, what it held and which version of its page that was.
import { createHash } from 'node:crypto';
import type { Database } from '../../../../platform/database/index.js';
import { LedgerEntry } from '../entities.js';

export const hashOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex');

export const ledgerOf = async (db: Database, folder: string): Promise<Map<string, LedgerEntry>> =>
  new Map((await db.orm.findBy(LedgerEntry, { folder })).map((entry) => [entry.name, entry]));

export async function recordFile(
  db: Database,
  folder: string,
  { name, hash }: Pick<LedgerEntry, 'name' | 'hash'>,
  { id, version }: { id: number | null; version: number },
): Promise<void> {
  await db.orm.upsert(LedgerEntry, { folder, name, hash, document_id: id, version }, ['folder', 'name']);
}
