// `npm run dev` serves the site. Vite writes into the checkout, so this runs apart from the suite.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../support/programs.js';
import { freePort } from '../support/server.js';

const PATIENCE_MS = 180_000;
const data = mkdtempSync(join(tmpdir(), 'stoa-dev-'));
const port = await freePort();
const dev = spawn('npm', ['run', 'dev'], {
  cwd: root,
  env: { ...process.env, PORT: String(port), STOA_DATA: data, STOA_SEARCH_START_MEILISEARCH: 'false' },
  stdio: ['ignore', 'pipe', 'inherit'],
  detached: true,
});
// Every process of the group holds the pipe, so it closes when the last has ended.
const closed = once(dev, 'close');
dev.stdout.resume();

try {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  let board: Response | undefined;
  while (!board) {
    signal.throwIfAborted();
    board = await fetch(`http://127.0.0.1:${port}/`, { signal }).catch(() => sleep(500, undefined));
  }
  assert.equal(board.status, 200);
  assert.match(await board.text(), /<h1/);
  console.log('The development server showed the board.');
} finally {
  if (dev.pid) process.kill(-dev.pid, 'SIGINT');
  await closed;
  rmSync(data, { recursive: true, force: true });
}
