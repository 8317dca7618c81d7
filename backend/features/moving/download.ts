import type { Context } from '../../core/index.js';
import { guardedFetch, OutboundFailure } from '../../platform/outbound/index.js';

const TIMEOUT_MS = 120_000;
const AT_ONCE = 4;

/** A file of the old site, or why there is none. */
export async function download(
  { config, signal }: Context,
  address: string,
): Promise<{ type: string; content: Buffer } | string> {
  try {
    const response = await guardedFetch(address, {
      allowedNetworks: config.outbound.allowed_networks,
      maxBytes: config.limits.attachment_bytes,
      timeoutMs: TIMEOUT_MS,
      signal,
    });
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
