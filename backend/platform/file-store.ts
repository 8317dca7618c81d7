import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const KEPT = 'kept-for-backup';

/** Uploads, under random keys. A stored file never changes, which keeps a backup consistent. */
export class FileStore {
  readonly folder: string;

  constructor(data: string) {
    this.folder = join(data, 'uploads');
  }

  path(key: string): string {
    return join(this.folder, key.slice(0, 2), key);
  }

  /** The file is on disk when this returns: write it first, and then the row that names it. */
  async put(
    content: Uint8Array | AsyncIterable<Uint8Array>,
    key = randomBytes(16).toString('hex'),
  ): Promise<{ key: string; size: number }> {
    await mkdir(dirname(this.path(key)), { recursive: true, mode: 0o700 });
    const file = createWriteStream(this.path(key), { flush: true });
    try {
      await pipeline(content instanceof Uint8Array ? Readable.from([content]) : content, file);
    } catch (error) {
      await this.remove(key);
      throw error;
    }
    return { key, size: file.bytesWritten };
  }

  async has(key: string, size: number): Promise<boolean> {
    return (await stat(this.path(key)).catch(() => undefined))?.size === size;
  }

  async read(key: string): Promise<Readable> {
    return (await open(this.path(key))).createReadStream();
  }

  async remove(key: string): Promise<void> {
    // The folder is there only while a backup runs, whose snapshot may still name this file.
    await rename(this.path(key), join(this.folder, KEPT, key)).catch(() =>
      rm(this.path(key), { force: true }),
    );
  }

  /** While `work` runs, no file goes away: `list` and `readKept` still find what is removed meanwhile. */
  async keepingAll(work: () => Promise<void>): Promise<void> {
    await mkdir(join(this.folder, KEPT), { recursive: true, mode: 0o700 });
    try {
      await work();
    } finally {
      await rm(join(this.folder, KEPT), { recursive: true, force: true });
    }
  }

  /** Every key. The kept files come last, so that one that moves there during the walk is still met. */
  async *list(): AsyncGenerator<string> {
    const shards = (await readdir(this.folder)).filter((name) => /^[0-9a-f]{2}$/.test(name));
    for (const shard of [...shards, KEPT]) yield* await readdir(join(this.folder, shard));
  }

  readKept(key: string): Promise<Buffer> {
    return readFile(this.path(key)).catch(() => readFile(join(this.folder, KEPT, key)));
  }
}
