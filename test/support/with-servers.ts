// Runs a command with a PostgreSQL server and a Meilisearch of its own, which the suite then uses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startMeilisearch } from './meilisearch.js';
import { startPostgres } from './postgres.js';

const [command, ...args] = process.argv.slice(2);
const postgres = await startPostgres();
try {
  const meilisearch = await startMeilisearch();
  const { MEILI_URL, MEILI_KEY } = meilisearch.env;
  const env = {
    ...process.env,
    TEST_DATABASE_URL: postgres.url,
    TEST_MEILI_URL: MEILI_URL,
    TEST_MEILI_KEY: MEILI_KEY,
  };
  const [code] = await once(spawn(command, args, { env, stdio: 'inherit' }), 'exit').finally(
    meilisearch.remove,
  );
  process.exitCode = code ?? 1;
} finally {
  await postgres.remove();
}
