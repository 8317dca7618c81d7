// A firewall, a failover or a frozen pooler can leave a connection open with nobody at its other end. A time limit
// would also end migrations and other long work, so a second connection asks the server whether the first is at work.
import type { Socket } from 'node:net';
import type { Client, ClientBase, ClientConfig } from 'pg';

/** The server's process for a connection. The time tells it from a later one with the same id. */
interface Backend {
  pid: number;
  since: string;
}

// After a table has shrunk, PostgreSQL overrates a query, and spends most of a second compiling it each time.
// Poolers refuse that setting in the startup message.
const GREETING = `SELECT set_config('jit', 'off', false), pg_backend_pid() AS pid, extract(epoch FROM now())::text AS since`;
const ITS_ROW = 'FROM pg_stat_activity WHERE pid = $1 AND backend_start <= to_timestamp($2)';

const ignore = (): void => undefined;

async function askServer(config: ClientConfig, text: string, { pid, since }: Backend): Promise<boolean> {
  const { default: pg } = await import('pg');
  const client = new pg.Client(config).on('error', ignore);
  try {
    await client.connect();
    return (await client.query(text, [pid, since])).rows.length > 0;
  } catch (error) {
    // A server that refuses, as when it has no connection to spare, is there.
    return error instanceof pg.DatabaseError;
  } finally {
    void client.end();
    client.connection.stream.destroy();
  }
}

/** For the pool's `onConnect`. */
export function watchForSilence(
  server: ClientConfig,
  silenceMs: number,
): (client: ClientBase) => Promise<void> {
  const asking = { ...server, connectionTimeoutMillis: silenceMs / 2, query_timeout: silenceMs / 2 };
  const isAtWork = (backend: Backend): Promise<boolean> =>
    askServer(
      asking,
      `SELECT ${ITS_ROW} AND state NOT LIKE 'idle%' AND wait_event_type IS DISTINCT FROM 'Client'`,
      backend,
    );

  return async (client) => {
    const socket = (client as Client).connection.stream as Socket;
    const known: { backend?: Backend } = {};

    async function onSilence(): Promise<void> {
      if (socket.writableEnded) return void socket.destroy();
      if (Reflect.get(client, 'readyForQuery')) return;
      const [{ backend }, { bytesRead }] = [known, socket];
      const alive = backend && (await isAtWork(backend));
      if (socket.destroyed || socket.bytesRead > bytesRead) return;
      if (alive) return void socket.setTimeout(silenceMs);
      socket.destroy(new Error('Connection terminated, as the database went silent'));
      // Its transaction would otherwise keep its locks.
      if (backend) await askServer(asking, `SELECT pg_terminate_backend(pid) ${ITS_ROW}`, backend);
    }

    // A lost connection fails each statement, and unheard it would also end the process.
    client.on('error', ignore);
    socket.setTimeout(silenceMs).on('timeout', () => void onSilence());
    known.backend = (await client.query<Backend>(GREETING)).rows[0];
  };
}
