// A backup is a gzipped tar: manifest.json, then rows/ and uploads/, and last an entry named end.
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, pack } from 'tar-stream';
import { z } from 'zod';

export const FORMAT = 1;

export const Manifest = z.object({
  format: z.int(),
  stoa: z.string(),
  created_at: z.string(),
  migrations: z.array(z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

export interface Entry {
  name: string;
  content: Buffer;
}

export type AddEntry = (name: string, content: Buffer | string) => Promise<void>;

/** The file gets its name only once it is whole and on disk. It holds secrets, so only its owner can read it. */
export async function writeArchive(
  file: string,
  signal: AbortSignal,
  fill: (add: AddEntry) => Promise<void>,
): Promise<void> {
  const draft = `${file}.part`;
  const archive = pack();
  const stream = createWriteStream(draft, { mode: 0o600, flush: true });
  const closed = new Promise<void>((resolve) => stream.once('close', resolve));
  const written = pipeline(archive, createGzip({ level: 3 }), stream, { signal });
  const add: AddEntry = (name, content) =>
    new Promise((resolve, reject) =>
      archive.entry({ name }, content, (error) => (error ? reject(error) : resolve())).on('error', reject),
    );

  async function fillAndEnd(): Promise<void> {
    await fill(add);
    await add('end', '');
    archive.finalize();
  }

  try {
    await Promise.all([written, fillAndEnd()]);
    await rename(draft, file);
  } catch (error) {
    archive.destroy();
    await closed;
    await rm(draft, { force: true });
    signal.throwIfAborted();
    // When the disk fails, all that `fill` hears is that the archive has ended.
    throw stream.errored && 'syscall' in stream.errored ? stream.errored : error;
  }
}

/** Throws, at the latest after the last entry, if a byte is wrong or missing: gzip's checksum covers them all. */
export async function* readArchive(file: string): AsyncGenerator<Entry> {
  const archive = extract();
  const read = pipeline(createReadStream(file), createGunzip(), archive).then(
    () => undefined,
    (error: Error) => error,
  );
  let ended = false;
  for await (const entry of archive) {
    const chunks: Buffer[] = [];
    for await (const chunk of entry) chunks.push(chunk as Buffer);
    ended = entry.header.name === 'end';
    if (!ended) yield { name: entry.header.name, content: Buffer.concat(chunks) };
  }
  const fault = await read;
  if (fault || !ended) throw fault ?? new Error('its end is missing');
}
