import { statfs } from 'node:fs/promises';

/** Below this a disk counts as full: the database adds to its log in files of this size. */
export const LEAST_FREE_BYTES = 16 * 2 ** 20;

const POSTGRES_DISK_FULL = '53100';
const REMEMBERED_MS = 30_000;

let databaseWasFullAt = -Infinity;

const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error ? String(error.code) : '';

export const isDiskFull = (error: unknown): boolean =>
  ['ENOSPC', 'EDQUOT', POSTGRES_DISK_FULL].includes(codeOf(error));

/** A database server's disk cannot be looked at, so a write that it refused speaks for it. */
export function noteDiskFull(error: unknown): void {
  if (codeOf(error) === POSTGRES_DISK_FULL) databaseWasFullAt = Date.now();
}

export async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}

export const hasRoom = async (folder: string): Promise<boolean> =>
  Date.now() - databaseWasFullAt > REMEMBERED_MS &&
  (await freeBytes(folder).catch(() => Infinity)) >= LEAST_FREE_BYTES;
