// `npm run dev` serves the site. Vite writes into the checkout, so this runs apart from the suite.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { until } from '../search/engines.js';
import { root } from '../support/programs.js';
import { createStorage, freePort, inheritedEnv } from '../support/server.js';

const PATIENCE_SECONDS = 180;
const storage = await createStorage({ server: '' });
const port = await freePort();
const dev = spawn('npm', ['run', 'dev'], {
  cwd: root,
  env: { ...inheritedEnv(), ...storage.env, PORT: String(port) },
  stdio: ['ignore', 'pipe', 'inherit'],
  detached: true,
});
// Every process of the group holds the pipe, so it closes when the last has ended.
const closed = once(dev, 'close');
dev.stdout.resume();

try {
  const signal = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  let board: Response;
  await until(async () => (board = await fetch(`http://127.0.0.1:${port}/`, { signal })), PATIENCE_SECONDS);
  assert.equal(board.status, 200);
  assert.match(await board.text(), /<h1/);
  console.log('The development server showed the board.');
} finally {
  if (dev.pid) process.kill(-dev.pid, 'SIGINT');
  await closed;
  await storage.remove();
}
