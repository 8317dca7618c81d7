// The embedded database's own process. It lives exactly as long as its parent.
import { once } from 'node:events';
import { openSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { tryLock } from 'fs-native-extensions';
import { openPglite } from './pglite.js';
import type { EngineReport } from './reach.js';
import { SessionServer } from './session-server.js';

// By default V8 optimizes all that PostgreSQL runs once at start, which costs more than it saves.
setFlagsFromString('--wasm-tiering-budget=50000000');

const SOCKET = 'run/.s.PGSQL.5432';

// Ctrl-C reaches the whole process group, and the parent still needs the database while it drains.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
const orphaned = once(process, 'disconnect');

const report = (state: EngineReport): Promise<unknown> =>
  new Promise((resolve) => process.send?.(state, undefined, undefined, resolve));

/** The system frees this lock when the process ends, however it ends. */
async function lockFolder(patience: number): Promise<boolean> {
  const lock = openSync('run/lock', 'w');
  const deadline = Date.now() + patience;
  while (!tryLock(lock)) {
    if (Date.now() >= deadline) return false;
    await sleep(50);
  }
  return true;
}

const [data = '.', patience] = process.argv.slice(2);
process.chdir(data);
process.umask(0o077);

if (await lockFolder(Number(patience))) {
  const db = await openPglite(`${data}/database`);
  const server = new SessionServer(db);
  rmSync(SOCKET, { force: true });
  await server.listen(SOCKET);
  await report('ready');
  if (process.connected) await orphaned;
  await server.close();
  await db.close();
} else {
  await report('taken');
}
process.exit(0);
