import { createReadStream } from 'node:fs';
import { Unreadable } from '../records.js';

/** A file's text, piece by piece. */
export async function* textOf(file: string, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    for await (const bytes of createReadStream(file)) yield decoder.decode(bytes as Buffer, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (error instanceof TypeError) throw new Unreadable('wrong_encoding', { encoding });
    throw new Unreadable('cannot_open', { reason: error instanceof Error ? error.message : String(error) });
  }
}
