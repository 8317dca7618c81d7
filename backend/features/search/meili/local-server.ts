import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import type { App } from '../../../core/index.js';

// The shell outlives a killed Stoa just long enough to see its input close and end Meilisearch.
// It gives up its own copy of the error stream, so that the end of that stream means Meilisearch has ended.
const SUPERVISOR = `"$0" </dev/null >/dev/null & exec 2>&-; trap '' INT TERM HUP; read _; kill -9 $!; wait`;
const FAILED_START_MS = 5000;
const RESTART_PAUSE_MS = 3000;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A Meilisearch of this site's own. Of the processes that share STOA_DATA, one runs it and all use it. */
export class LocalServer {
  readonly key: string;
  private readonly folder: string;
  private readonly lock: number;
  private child?: ChildProcess;
  private last?: { started: number; ended: number };

  constructor(
    private readonly app: App,
    private readonly program: string,
  ) {
    this.key = app.secret('meilisearch');
    this.folder = join(app.config.server.data, 'search');
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    this.lock = openSync(join(this.folder, 'lock'), 'w');
  }

  /** Starts it unless it runs, here or in another process. */
  async address(): Promise<string> {
    const resting = this.last && Date.now() < this.last.ended + RESTART_PAUSE_MS;
    if (!this.child && !resting && tryLock(this.lock)) await this.start();
    return readFile(join(this.folder, 'address'), 'utf8');
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.exitCode === null && child.signalCode === null) {
      child.stdin?.end();
      await once(child, 'exit');
    }
    closeSync(this.lock);
  }

  private async start(): Promise<void> {
    // Meilisearch refuses the files of another version. They are only a copy, so they are made anew.
    if (this.last && this.last.ended - this.last.started < FAILED_START_MS) {
      await rm(join(this.folder, 'data.ms'), { recursive: true, force: true });
    }
    const address = `127.0.0.1:${await freePort()}`;
    await writeFile(join(this.folder, 'address'), `http://${address}`);
    const child = spawn('/bin/sh', ['-c', SUPERVISOR, this.program], {
      cwd: this.folder,
      stdio: ['pipe', 'ignore', 'pipe'],
      env: {
        MEILI_HTTP_ADDR: address,
        MEILI_MASTER_KEY: this.key,
        MEILI_NO_ANALYTICS: 'true',
        MEILI_ENV: 'production',
        MEILI_LOG_LEVEL: 'ERROR',
        MEILI_MAX_INDEXING_MEMORY: '512Mb',
      },
    });
    this.child = child;
    this.watch(child);
  }

  private watch(child: ChildProcess): void {
    const started = Date.now();
    let said = '';
    child.on('error', (err) => this.app.log.warn({ err }, 'could not start Meilisearch'));
    child.stderr?.on('data', (chunk: Buffer) => (said = (said + chunk.toString()).slice(-400)));
    child.stderr?.once('close', () => {
      child.stdin?.destroy();
      if (this.child !== child) return;
      this.child = undefined;
      this.last = { started, ended: Date.now() };
      if (!this.app.stopping.aborted)
        this.app.log.warn({ said }, 'Meilisearch ended and will be started again');
    });
  }
}
