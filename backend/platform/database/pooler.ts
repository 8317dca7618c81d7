import pg from 'pg';
import type { Database } from './database.js';

/** Whether a pooler passes the server's sessions from one connection to another, as in PgBouncer's transaction mode. */
export async function sharesSessions({ orm }: Database): Promise<boolean> {
  const connect = (): pg.Client => new pg.Client(orm.dataSource.options.extra as pg.ClientConfig);
  const sessionOf = async (client: pg.Client): Promise<unknown> =>
    (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0]?.pid;
  const [first, second] = [connect(), connect()];
  try {
    await Promise.all([first.connect(), second.connect()]);
    const own = await sessionOf(first);
    // Such a pooler now gives the second the session that the first had, or gives the first another.
    await second.query('BEGIN');
    return (await sessionOf(second)) === own || (await sessionOf(first)) !== own;
  } finally {
    await Promise.all([first.end(), second.end()]);
  }
}
