import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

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
  async put(content: Uint8Array | AsyncIterable<Uint8Array>): Promise<{ key: string; size: number }> {
    const key = randomBytes(16).toString('hex');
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

  async read(key: string): Promise<Readable> {
    return (await open(this.path(key))).createReadStream();
  }

  async remove(key: string): Promise<void> {
    await rm(this.path(key), { force: true });
  }
}
