import { OutboundFailure } from './failure.js';

export interface OutboundRequest {
  /** The operator's `outbound.allowed_networks`: private networks that may be reached all the same. */
  allowedNetworks: readonly string[];
  /** Of the response's body, once decompressed. */
  maxBytes: number;
  /** For the whole exchange, redirects and body included. */
  timeoutMs: number;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  redirect?: 'follow' | 'manual' | 'error';
  signal?: AbortSignal;
}

/**
 * The only way to fetch an address that a user chose. The response is already read to its end.
 * Any status is a response; all else is an `OutboundFailure`, or the reason of the caller's signal.
 */
export async function guardedFetch(url: string | URL, request: OutboundRequest): Promise<Response> {
  if (!isWebAddress(String(url))) throw new OutboundFailure('bad_url');
  const { allowedNetworks, maxBytes, timeoutMs, signal, headers, ...init } = request;
  const { fetch, guardedAgent } = await import('./agent.js');
  const dispatcher = guardedAgent(allowedNetworks);
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, {
      ...init,
      headers: { 'user-agent': 'Stoa', ...headers },
      dispatcher,
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    const body = response.body && (await readAtMost(response.body, maxBytes));
    return new Response(body, { status: response.status, headers: [...response.headers] });
  } catch (error) {
    signal?.throwIfAborted();
    throw deadline.aborted ? new OutboundFailure('timeout') : asFailure(error);
  } finally {
    await dispatcher.destroy();
  }
}

/** An http or https URL with no user name or password in it. */
export function isWebAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && ['http:', 'https:'].includes(url.protocol) && !url.username && !url.password;
}

async function readAtMost(body: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw new OutboundFailure('too_large');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function asFailure(error: unknown): OutboundFailure {
  if (error instanceof OutboundFailure) return error;
  if (error instanceof Error && error.cause instanceof OutboundFailure) return error.cause;
  return new OutboundFailure('unreachable', { cause: error });
}
