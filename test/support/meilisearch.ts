import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { program } from './programs.js';
import { freePort } from './server.js';

export const findMeilisearch = () =>
  program('meilisearch', 'With micromamba: micromamba install -c conda-forge meilisearch');

const KEY = 'a-key-for-tests-and-benchmarks';

/** A Meilisearch of a test's own, which it may stop and start. A site finds it by `env`. */
export async function startMeilisearch(path = findMeilisearch() ?? 'meilisearch') {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-meilisearch-'));
  const address = `127.0.0.1:${await freePort()}`;
  let child: ChildProcess | undefined;
  const meilisearch = {
    env: { MEILI_URL: `http://${address}`, MEILI_KEY: KEY },
    async start() {
      child = spawn(path, ['--http-addr', address, '--master-key', KEY, '--no-analytics'], {
        cwd: folder,
        stdio: 'ignore',
      });
      while (!(await fetch(`http://${address}/health`).catch(() => false))) {
        if (child.exitCode !== null) throw new Error('Meilisearch did not start');
        await sleep(100);
      }
    },
    async stop() {
      if (child?.exitCode === null && child.signalCode === null && child.kill('SIGKILL'))
        await once(child, 'exit');
    },
    /** Stops it and takes its data away. It can be started again, empty. */
    async wipe() {
      await meilisearch.stop();
      rmSync(join(folder, 'data.ms'), { recursive: true, force: true });
    },
    async remove() {
      await meilisearch.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await meilisearch.start();
  return meilisearch;
}
