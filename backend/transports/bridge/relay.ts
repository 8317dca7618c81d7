import { createInterface } from 'node:readline';
import { post, refusalIn, unreachable, type Message, type Remote } from './post.js';

const PARSE_ERROR = -32700;
const SERVER_ERROR = -32000;

const write = (message: object): boolean => process.stdout.write(`${JSON.stringify(message)}\n`);

function fail({ id }: Message, message: string, data?: object, code = SERVER_ERROR): void {
  if (id === undefined) console.error(message);
  else write({ jsonrpc: '2.0', id, error: { code, message, data } });
}

function parse(line: string): Message | undefined {
  try {
    return JSON.parse(line) as Message;
  } catch {
    return undefined;
  }
}

/** Passes each line of stdin on as it is, and each answer back, so both sides see exactly what the other said. */
export async function relay(remote: Remote): Promise<void> {
  const running = new Map<unknown, AbortController>();
  let revision: string | undefined;

  async function forward(message: Message): Promise<void> {
    const cancelled = new AbortController();
    running.set(message.id, cancelled);
    try {
      const reply = await post(remote, message, cancelled.signal, revision);
      const { response, body } = reply;
      if (message.method === 'initialize') revision = body?.result?.protocolVersion;
      if (Array.isArray(body)) write(body);
      else if (body?.jsonrpc && message.id !== undefined) write({ ...body, id: message.id });
      else if (response.status !== 202) fail(message, refusalIn(reply), { status: response.status, ...body });
    } catch (error) {
      if (!cancelled.signal.aborted) fail(message, unreachable(remote, error));
    } finally {
      running.delete(message.id);
    }
  }

  // The client has gone, and there is nobody left to answer.
  process.stdout.on('error', () => process.exit(0));
  for await (const line of createInterface({ input: process.stdin })) {
    if (!line.trim()) continue;
    const message = parse(line);
    if (!message) fail({ id: null }, 'The line is not a JSON-RPC message.', undefined, PARSE_ERROR);
    // Each call is a request of its own, and closing it is what ends the work.
    else if (message.method === 'notifications/cancelled') running.get(message.params?.requestId)?.abort();
    else void forward(message);
  }
}
