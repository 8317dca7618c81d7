import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import type { Config } from '../config/index.js';
import { Bucket } from './bucket.js';
import { Folder } from './folder.js';
import type { Shelf } from './shelf.js';

const KEY = /^[0-9a-f]{32}$/;
const SHARDS = Array.from({ length: 256 }, (_, shard) => shard.toString(16).padStart(2, '0'));
const KEPT = 'kept-for-backup';
const BACKUP_RUNS = `${KEPT}/running`;
// A backup writes the time there again and again, so that one that was killed is not waited for.
const HEARTBEAT_MS = 10_000;
const SILENT_MS = 60_000;

const newKey = (): string => randomBytes(16).toString('hex');
const nameOf = (key: string): string => `${key.slice(0, 2)}/${key}`;

async function* keysIn(shelf: Shelf, folders: string[]): AsyncGenerator<string> {
  for (const folder of folders) yield* (await shelf.namesIn(folder)).filter((name) => KEY.test(name));
}

/** Uploads, under random keys. A stored file never changes, which keeps a backup consistent. */
export class FileStore {
  readonly folder: Folder;
  readonly bucket?: Bucket;
  /** New files go to the first. With a bucket, the folder still serves those that have not been moved. */
  private readonly shelves: [Shelf, ...Shelf[]];

  constructor({ server, uploads }: Config) {
    this.folder = new Folder(join(server.data, 'uploads'));
    this.bucket = uploads.s3_url ? new Bucket(uploads) : undefined;
    this.shelves = this.bucket ? [this.bucket, this.folder] : [this.folder];
  }

  /** The file lasts when this returns: write it first, and then the row that names it. */
  async put(
    content: Uint8Array | AsyncIterable<Uint8Array>,
    key = newKey(),
  ): Promise<{ key: string; size: number }> {
    if (!this.bucket) return { key, size: await this.folder.write(nameOf(key), content) };
    // A bucket must be told the size first.
    if (!(content instanceof Uint8Array))
      return this.spool(content, async (read) => this.put(await read(), key));
    return { key, size: await this.bucket.write(nameOf(key), content) };
  }

  /** Lets an upload wait on this machine's disk, and not in memory, until `work` reads it. */
  async spool<T>(
    upload: AsyncIterable<Uint8Array>,
    work: (read: () => Promise<Buffer>) => Promise<T>,
  ): Promise<T> {
    const name = `incoming/${newKey()}`;
    await this.folder.write(name, upload);
    return work(async () => buffer(await this.open(name, [this.folder]))).finally(() =>
      this.folder.remove(name),
    );
  }

  read(key: string): Promise<Readable> {
    return this.open(nameOf(key), this.shelves);
  }

  async remove(key: string): Promise<void> {
    // A running backup's snapshot may still name this file.
    const keep = await this.backupRuns();
    for (const shelf of this.shelves) {
      if (keep && (await shelf.has(nameOf(key)))) await shelf.move(nameOf(key), `${KEPT}/${key}`);
      else await shelf.remove(nameOf(key));
    }
  }

  /** While `work` runs, no file goes away: `contentOf` still finds what is removed meanwhile. */
  async keepingAll(work: () => Promise<void>): Promise<void> {
    const mark = (): Promise<unknown> =>
      this.shelves[0].write(BACKUP_RUNS, Buffer.from(new Date().toISOString()));
    let marked = mark();
    await marked;
    const heartbeat = setInterval(() => {
      marked = marked.then(mark).catch(() => undefined);
    }, HEARTBEAT_MS);
    try {
      await work();
    } finally {
      clearInterval(heartbeat);
      await marked;
      // Should this fail, the site's own sweep does it later, and the cause of a failed backup is not hidden.
      await this.shelves[0]
        .remove(BACKUP_RUNS)
        .then(() => this.removeKept())
        .catch(() => undefined);
    }
  }

  /** Removes the files that were kept for a backup, unless one runs. */
  async removeKept(): Promise<void> {
    for (const shelf of this.shelves) {
      for await (const key of keysIn(shelf, [KEPT])) {
        if (await this.backupRuns()) return;
        await shelf.remove(`${KEPT}/${key}`);
      }
    }
  }

  /** The kept files come last, so that one that moves there during the walk is still met. */
  async keys(): Promise<string[]> {
    const keys: string[] = [];
    for (const shelf of this.shelves.toReversed())
      for await (const key of keysIn(shelf, [...SHARDS, KEPT])) keys.push(key);
    return keys;
  }

  /** A transfer that breaks off is begun once more. */
  async contentOf(key: string): Promise<Buffer | undefined> {
    const find = (): Promise<Readable | undefined> =>
      this.find([nameOf(key), `${KEPT}/${key}`], this.shelves);
    const whole = async (stream?: Readable): Promise<Buffer | undefined> => stream && buffer(stream);
    return whole(await find()).catch(async () => whole(await find()));
  }

  /** A file leaves `from` only once `to` has given the same bytes back. Gives the size of each. */
  async *moveAll(from: Shelf, to: Shelf): AsyncGenerator<number> {
    for await (const key of keysIn(from, SHARDS)) {
      const name = nameOf(key);
      const original = await from.open(name);
      if (!original) continue;
      const content = await buffer(original);
      await to.write(name, content);
      if (!content.equals(await buffer(await this.open(name, [to]))))
        throw new Error(`The copy of ${key} differs.`);
      // The site may have deleted it meanwhile, and then the copy must not outlive it.
      await ((await from.has(name)) ? from : to).remove(name);
      yield content.length;
    }
  }

  private async backupRuns(): Promise<boolean> {
    const mark = await this.shelves[0].open(BACKUP_RUNS);
    return mark !== undefined && Date.now() - Date.parse(await text(mark)) < SILENT_MS;
  }

  private async open(name: string, shelves: Shelf[]): Promise<Readable> {
    const stream = await this.find([name], shelves);
    if (!stream) throw new Error(`The uploads hold no file ${name}.`);
    return stream;
  }

  private async find(names: string[], shelves: Shelf[]): Promise<Readable | undefined> {
    for (const name of names) {
      for (const shelf of shelves) {
        const stream = await shelf.open(name);
        if (stream) return stream;
      }
    }
    return undefined;
  }
}
