import { Readable } from 'node:stream';
import parseRange, { type Range } from 'range-parser';
import { RetryLater, toOperationError, type App, type Download, type ErrorBody } from '../../core/index.js';
import { localeOf, type Exchange } from './exchange.js';

/** Sets the status and headers of a failure, and returns its body for the door to wrap. */
export function refuse(app: App, http: Exchange, thrown: unknown): ErrorBody {
  const error = toOperationError(thrown, app.log, http.state.requestId);
  http.status = error.status;
  http.set('Cache-Control', 'no-store');
  if (error instanceof RetryLater) http.set('Retry-After', String(error.seconds));
  // A client that is still sending reads the answer only once its body has been taken.
  http.req.resume();
  return error.toBody(localeOf(http, http.state.actor));
}

export function sendDownload(http: Exchange, { type, body, filename, inline, maxAge, size }: Download): void {
  if (filename || !inline) http.attachment(filename, { type: inline ? 'inline' : 'attachment' });
  http.set({
    'Content-Type': type,
    'Cache-Control': maxAge ? `private, max-age=${maxAge}` : 'no-store',
    // Whatever a member uploaded, it runs nothing on this origin.
    'Content-Security-Policy': "default-src 'none'; sandbox",
  });
  if (type === 'text/event-stream') http.set('X-Accel-Buffering', 'no');
  if (size !== undefined && body instanceof Readable) sendAskedPart(http, body, size);
  else http.body = body;
}

/** Anything but one range within the file is answered with the whole. */
function sendAskedPart(http: Exchange, file: Readable, size: number): void {
  const ranges = parseRange(size, http.get('Range'));
  const part =
    typeof ranges === 'object' && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
  http.set('Accept-Ranges', 'bytes');
  http.body = part
    ? Readable.from(bytesOf(file, part), { objectMode: false }).once('close', () => file.destroy())
    : file;
  if (!part) return;
  http.status = 206;
  http.length = part.end + 1 - part.start;
  http.set('Content-Range', `bytes ${part.start}-${part.end}/${size}`);
}

async function* bytesOf(file: AsyncIterable<Uint8Array>, { start, end }: Range): AsyncGenerator<Uint8Array> {
  let at = 0;
  for await (const chunk of file) {
    if (at + chunk.length > start) yield chunk.subarray(Math.max(0, start - at), end + 1 - at);
    at += chunk.length;
    if (at > end) return;
  }
}
