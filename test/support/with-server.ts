// Runs a command with a server of its own, which the suite then uses: with-server.ts postgres|meilisearch COMMAND…
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startMeilisearch } from './meilisearch.js';
import { findPostgres, startPostgres } from './postgres.js';

const SERVERS = {
  // Where PostgreSQL is not installed, sites use the embedded database, which takes far longer to start.
  async postgres() {
    const programs = !process.env.TEST_DATABASE_URL && findPostgres();
    if (!programs) return undefined;
    const { url, remove } = await startPostgres(programs, [
      'max_connections=300',
      ...['fsync', 'synchronous_commit', 'full_page_writes', 'jit'].map((name) => `${name}=off`),
      'wal_level=minimal',
      'max_wal_senders=0',
    ]);
    return { env: { TEST_DATABASE_URL: url }, remove };
  },
  async meilisearch() {
    const { env, remove } = await startMeilisearch();
    return { env: { TEST_MEILI_URL: env.MEILI_URL, TEST_MEILI_KEY: env.MEILI_KEY }, remove };
  },
};

const [name, command, ...args] = process.argv.slice(2);
const server = await SERVERS[name]();
try {
  const [code] = await once(
    spawn(command, args, { env: { ...process.env, ...server?.env }, stdio: 'inherit' }),
    'exit',
  );
  process.exitCode = code ?? 1;
} finally {
  await server?.remove();
}
