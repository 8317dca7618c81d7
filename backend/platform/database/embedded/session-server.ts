import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { Turns, type Turn } from './turns.js';

const TERMINATE = 'X'.charCodeAt(0);
/** The startup message, which begins with a zero, Query and Sync: each is answered by ReadyForQuery. */
const ENDS_REQUEST = [0, 'Q'.charCodeAt(0), 'S'.charCodeAt(0)];
const READY = Buffer.from('Z\0\0\0\x05', 'latin1');
const READY_LENGTH = READY.length + 1;
const IDLE = 'I'.charCodeAt(0);

/** How long a command may keep others waiting without a word. A backup pauses while it writes to its disk. */
const PATIENCE_MS: Record<string, number | undefined> = { share: 2000, snapshot: 30_000 };
const SHARING = /\0application_name\0stoa (\w+)\0/;

/** What PostgreSQL says after idle_in_transaction_session_timeout. */
function timedOut(): Buffer {
  const text = 'This command was paused while the site needed its database. Run it again.';
  const message = Buffer.from(`E\0\0\0\0SFATAL\0C25P03\0M${text}\0\0`);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

async function* readMessages(socket: Socket): AsyncGenerator<Buffer> {
  let chunks: Buffer[] = [];
  let size = 0;
  let needed = 5;
  for await (const chunk of socket as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < needed) continue;
    let rest = Buffer.concat(chunks);
    for (;;) {
      needed = rest.length < 5 ? 5 : rest[0] === 0 ? rest.readInt32BE(0) : 1 + rest.readInt32BE(1);
      if (rest.length < needed) break;
      yield rest.subarray(0, needed);
      rest = rest.subarray(needed);
    }
    chunks = [rest];
    size = rest.length;
  }
}

/** Whole, so that a client which stops in the middle of one holds nothing. */
async function* readRequests(socket: Socket): AsyncGenerator<Buffer[]> {
  const messages: Buffer[] = [];
  for await (const message of readMessages(socket)) {
    if (message[0] === TERMINATE) return;
    messages.push(message);
    if (ENDS_REQUEST.includes(message[0] ?? 0)) yield messages.splice(0);
  }
}

/**
 * Serves PGlite's one session on a socket. A connection keeps the session from a request until
 * it is idle again, so that a command can work beside the server without their queries being mixed.
 * pglite-socket cannot do this: outside a transaction it lets one connection's Parse come between
 * another's Parse and Bind, which then runs the wrong statement.
 */
export class SessionServer {
  private readonly server = createServer((socket) => void this.serve(socket));
  private readonly sockets = new Set<Socket>();
  private readonly turns = new Turns();

  constructor(private readonly db: PGlite) {}

  async listen(path: string): Promise<void> {
    await once(this.server.listen(path), 'listening');
  }

  async close(): Promise<void> {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    await this.turns.take();
  }

  private async serve(socket: Socket): Promise<void> {
    this.sockets.add(socket);
    let turn: Turn | undefined;
    let patience: number | undefined;
    let watch: NodeJS.Timeout | undefined;
    const giveUp = async (): Promise<void> => {
      const held = turn;
      turn = undefined;
      if (held) await this.db.exec('ROLLBACK');
      held?.end();
    };
    const evict = (): void => {
      if (!turn || !this.turns.isWanted) return;
      socket.end(timedOut());
      void giveUp();
    };
    try {
      for await (const request of readRequests(socket)) {
        clearInterval(watch);
        if (socket.writableEnded) continue;
        const [first] = request;
        if (first?.[0] === 0) patience = PATIENCE_MS[SHARING.exec(first.toString())?.[1] ?? ''];
        turn ??= await (patience ? this.turns.takeAsGuest() : this.turns.take());
        const answer = await this.answer(request);
        socket.write(answer);
        if (answer.at(-1) === IDLE) {
          turn.end();
          turn = undefined;
        } else if (patience) watch = setInterval(evict, patience);
      }
    } catch {
      // The client went away; what it left open is undone below.
    }
    clearInterval(watch);
    this.sockets.delete(socket);
    socket.destroy();
    await giveUp();
  }

  private async answer(request: Buffer[]): Promise<Buffer> {
    const answers: Buffer[] = [];
    for (const message of request) {
      const answer = await this.execute(message);
      // After an error PGlite says "ready" before the Sync has come, and a client would count it twice.
      const isEarly = message !== request.at(-1) && answer.subarray(-READY_LENGTH, -1).equals(READY);
      answers.push(isEarly ? answer.subarray(0, -READY_LENGTH) : answer);
    }
    return Buffer.concat(answers);
  }

  private async execute(message: Buffer): Promise<Buffer> {
    const parts: Buffer[] = [];
    try {
      await this.db.execProtocolRawStream(message, { onRawData: (data) => parts.push(Buffer.from(data)) });
    } catch (error) {
      // A fault of the engine itself, not of a query. The parent starts a new one, which recovers.
      console.error(error);
      process.exit(1);
    }
    return Buffer.concat(parts);
  }
}
