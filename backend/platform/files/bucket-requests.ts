import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from 'undici';
import { messageOf, OperatorError } from '../operator-error.js';

const PASSING = [408, 429, 500, 502, 503, 504];
const WAITS_MS = [100, 400, 1600, 4000];
const SLOWEST_BYTES_A_MS = 100;

/** The bucket is down, busy or silent, and may come back. */
export class BucketAway extends OperatorError {}

/** Node.js's own `Readable.toWeb` ends the process when its reader cancels early. */
function toWeb(body: Readable): ReadableStream<Uint8Array> {
  const chunks = body.on('error', () => undefined)[Symbol.asyncIterator]() as AsyncIterator<
    Uint8Array,
    undefined
  >;
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}

/**
 * How s3mini sends its requests, each of which may be repeated. The built-in `fetch` waits five minutes for an answer,
 * and on Node.js 24 refuses s3mini's Content-Length once undici is loaded.
 */
export function patientRequests(silenceMs: number): typeof fetch {
  let agent: Agent | undefined;

  async function send(url: string, { method = 'GET', headers, body }: RequestInit): Promise<Response> {
    const { Agent, request } = await import('undici');
    const content = body as Uint8Array | string | undefined;
    const answer = await request(url, {
      dispatcher: (agent ??= new Agent({ connectTimeout: silenceMs, bodyTimeout: silenceMs })),
      method,
      headers: Object.fromEntries(new Headers(headers)),
      body: content,
      headersTimeout: silenceMs + Math.ceil((content?.length ?? 0) / SLOWEST_BYTES_A_MS),
    });
    const { statusCode: status } = answer;
    const passes = PASSING.includes(status);
    const isEmpty = passes || method === 'HEAD' || status === 204;
    if (isEmpty) await answer.body.dump();
    if (passes) throw new Error(`it answered ${status}`);
    return new Response(isEmpty ? null : toWeb(answer.body), {
      status,
      headers: answer.headers as Record<string, string>,
    });
  }

  return async (url, request = {}) => {
    const lastStart = Date.now() + 1.5 * silenceMs;
    for (let tries = 0; ; tries++) {
      try {
        return await send(url as string, request);
      } catch (error) {
        const wait = WAITS_MS[tries];
        if (wait === undefined || Date.now() + wait > lastStart)
          throw new BucketAway(`The bucket in STOA_UPLOADS_S3_URL is away: ${messageOf(error)}`);
        await sleep(wait);
      }
    }
  };
}
