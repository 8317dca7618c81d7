import { causeOf } from '../../platform/operator-error.js';
import { version } from '../../platform/package-root.js';

export interface Remote {
  url: URL;
  token: string;
}

export interface Message {
  id?: string | number | null;
  method?: string;
  params?: { name?: unknown; uri?: unknown; requestId?: unknown; _meta?: Record<string, unknown> };
  result?: { protocolVersion?: string; serverInfo?: { name?: string }; tools?: unknown[] };
  error?: { code?: unknown; message?: string };
  jsonrpc?: string;
}

export interface Reply {
  response: Response;
  /** Undefined where the body is empty, or is not JSON. */
  body?: Message;
}

/** A header holds only plain ASCII, so the protocol wraps any other value. */
const headerValue = (text: string): string =>
  /^[!-~]*$/.test(text) && !text.startsWith('=?')
    ? text
    : `=?base64?${Buffer.from(text).toString('base64')}?=`;

/** From 2026-07-28 on, a message names its own revision, and headers repeat what it asks for. */
function protocolHeaders({ method, params }: Message, agreed: string | undefined): Record<string, string> {
  const own = params?._meta?.['io.modelcontextprotocol/protocolVersion'];
  if (typeof own !== 'string') return agreed ? { 'mcp-protocol-version': agreed } : {};
  const name = params?.name ?? params?.uri;
  return {
    'mcp-protocol-version': headerValue(own),
    'mcp-method': headerValue(String(method)),
    ...(typeof name === 'string' && { 'mcp-name': headerValue(name) }),
  };
}

export async function post(
  { url, token }: Remote,
  message: Message,
  signal: AbortSignal,
  revision?: string,
): Promise<Reply> {
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'user-agent': `stoa-bridge/${version}`,
      ...protocolHeaders(message, revision),
    },
    body: JSON.stringify(message),
    // Following one would turn the POST into a GET, or lose the token.
    redirect: 'manual',
    signal,
  });
  const body: unknown = await response.json().catch(() => undefined);
  return { response, body: typeof body === 'object' && body !== null ? body : undefined };
}

export const unreachable = ({ url }: Remote, error: unknown): string =>
  `Cannot reach ${url.href}: ${causeOf(error) || 'no connection'}`;

/** What went wrong below the protocol, in the server's own words where it gave any. */
export function refusalIn({ response: { status, headers, url }, body }: Reply): string {
  const location = headers.get('location');
  if (location) return `${url} redirects to ${location}. Give that address instead.`;
  return body?.error?.message ?? `${url} answers HTTP ${status}, and not as an MCP endpoint does.`;
}
