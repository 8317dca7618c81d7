import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError } from '../../operator-error.js';
import { programPath } from '../../package-root.js';
import type { DatabaseLocation } from '../locate.js';

/** A server must own the database; a command shares that of a running server, a backup for one long snapshot. */
export type Sharing = 'own' | 'share' | 'snapshot';
export type EngineReport = 'ready' | 'taken';

// The system cuts a socket's path at about 104 bytes, of which its own name takes 14.
const LONGEST_SOCKET_FOLDER = 85;
// Time for the engine of a killed server to close the database.
const HANDOVER_MS = 5000;

// Left alone, the engine keeps some 60 MiB more: room for young objects, of which it makes few, and all that
// compiling PostgreSQL once took, which glibc gives back only from blocks that it has mapped by themselves.
const FRUGAL = {
  execArgv: ['--max-semi-space-size=2'],
  env: { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '16384', ...process.env },
};

async function startEngine(data: string, patience: number): Promise<ChildProcess | undefined> {
  const engine = fork(programPath('platform/database/embedded/engine'), [data, String(patience)], FRUGAL);
  const [report] = (await Promise.race([once(engine, 'message'), once(engine, 'exit')])) as unknown[];
  if (report === 'ready') return engine;
  if (report === 'taken') return undefined;
  throw new OperatorError(`The embedded database in ${data} did not start.`);
}

export async function reachEmbedded(data: string, sharing: Sharing): Promise<DatabaseLocation> {
  const socketFolder = join(data, 'run');
  await mkdir(socketFolder, { recursive: true, mode: 0o700 });
  await chmod(socketFolder, 0o700);

  let engine = await startEngine(data, sharing === 'own' ? HANDOVER_MS : 0);
  if (!engine && sharing === 'own') {
    throw new OperatorError(`Another Stoa is using ${data}. Several processes need DATABASE_URL.`);
  }

  let released = false;
  async function revive(): Promise<void> {
    engine = undefined;
    while (!released && !engine)
      engine = await startEngine(data, HANDOVER_MS).catch(() => sleep(1000, undefined));
    engine?.once('exit', () => void revive());
  }
  engine?.once('exit', () => void revive());

  const shortcut =
    Buffer.byteLength(socketFolder) > LONGEST_SOCKET_FOLDER && (await mkdtemp(join(tmpdir(), 'stoa-')));
  if (shortcut) await symlink(socketFolder, join(shortcut, 'run'));

  // All who connect share one session, so only the process that started it names statements there.
  const namesStatements = engine !== undefined;
  return {
    kind: 'embedded',
    namesStatements,
    connection: {
      host: shortcut ? join(shortcut, 'run') : socketFolder,
      port: 5432,
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      // The engine reads from it how long this connection may keep others waiting.
      application_name: `stoa ${sharing}`,
      // The engine has one session, so a second connection could only wait for the first.
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: 120_000,
      // Nothing tells the engine that a table has grown, so its plans are dropped with each connection, every minute.
      maxLifetimeSeconds: 60,
      onConnect: (client) => namesStatements && client.query('DEALLOCATE ALL'),
    },
    async release() {
      released = true;
      if (engine?.connected) {
        const exited = once(engine, 'exit');
        engine.disconnect();
        await exited;
      }
      if (shortcut) await rm(shortcut, { recursive: true });
    },
  };
}
