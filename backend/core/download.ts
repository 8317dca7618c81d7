import { Readable } from 'node:stream';
import { z } from 'zod';

/** A result that is a file or a stream rather than JSON. */
export interface Download {
  type: string;
  body: Readable | Buffer | string;
  filename?: string;
  /** Of a stream, in bytes. With it, a caller may ask for a part, as a video player does. */
  size?: number;
  /** Shown in the browser rather than saved. */
  inline?: boolean;
  /** For how many seconds the caller's own browser may keep it. */
  maxAge?: number;
}

/** The `output` of an operation that returns a Download. */
export const download = z.custom<Download>();

/** Server-sent events. A null keeps the connection alive and says nothing. */
export function eventStream(events: AsyncIterable<object | null>): Download {
  async function* frames(): AsyncGenerator<string> {
    yield ':\n\n';
    for await (const event of events) yield event ? `data: ${JSON.stringify(event)}\n\n` : ':\n\n';
  }
  return { type: 'text/event-stream', body: Readable.from(frames()), inline: true };
}
