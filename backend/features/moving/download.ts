import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../core/index.js';
import { guardedFetch, OutboundFailure } from '../../platform/outbound/index.js';

const TIMEOUT_MS = 120_000;
const AT_ONCE = 4;
const TRIES = 4;
const LONGEST_WAIT_MS = 300_000;
const PASSING = [429, 502, 503, 504];

/** What the server asks for, in seconds or as a date, or else ever longer. */
export function waitAfter({ headers, status }: Response, tries: number): number {
  const asked = headers.get('retry-after') ?? '';
  const milliseconds = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  if (!Number.isNaN(milliseconds)) return Math.max(0, milliseconds);
  return status === 429 ? 1000 * 6 ** (tries - 1) : 250 * 2 ** tries;
}

/** A file of the old site, or why there is none. */
export async function download(
  context: Context,
  address: string,
  tries = 1,
): Promise<{ type: string; content: Buffer } | string> {
  const { config, signal } = context;
  try {
    const response = await guardedFetch(address, {
      allowedNetworks: config.outbound.allowed_networks,
      maxBytes: config.limits.attachment_bytes,
      timeoutMs: TIMEOUT_MS,
      signal,
    });
    const wait = waitAfter(response, tries);
    if (PASSING.includes(response.status) && tries < TRIES && wait <= LONGEST_WAIT_MS) {
      await sleep(wait, undefined, { signal });
      return await download(context, address, tries + 1);
    }
    if (!response.ok) return `HTTP ${response.status}.`;
    const type = response.headers.get('content-type')?.replace(/;.*/, '').trim().toLowerCase() ?? '';
    return { type, content: Buffer.from(await response.arrayBuffer()) };
  } catch (error) {
    if (error instanceof OutboundFailure) return error.reason;
    throw error;
  }
}

export async function aFewAtOnce<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const [waiting, results] = [items.entries(), new Array<Result>()];
  const worker = async (): Promise<void> => {
    for (const [index, item] of waiting) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
