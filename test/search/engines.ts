import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../support/server.js';
import type { Site } from '../support/site.js';

export const GET_MEILISEARCH = 'Put it on PATH: micromamba create -p DIR -c conda-forge meilisearch';
const KEY = 'a-master-key-for-tests';

export async function until(condition: () => Promise<unknown>, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await condition().catch(() => false))) {
    if (Date.now() > deadline) throw new Error(`Still not so: ${condition}`);
    await sleep(200);
  }
}

/** A Meilisearch server that can be stopped, emptied and started again at one address. */
export class TestMeilisearch {
  private folder = mkdtempSync(join(tmpdir(), 'stoa-meili-'));
  private child?: ChildProcess;
  url = '';

  constructor(private program: string) {}

  get env() {
    return { MEILI_URL: this.url, MEILI_KEY: KEY };
  }

  async start() {
    this.url ||= `http://127.0.0.1:${await freePort()}`;
    const args = ['--http-addr', new URL(this.url).host, '--master-key', KEY, '--no-analytics'];
    this.child = spawn(this.program, args, { cwd: this.folder, stdio: 'ignore', env: {} });
    await until(async () => (await fetch(`${this.url}/health`)).ok);
    return this;
  }

  async stop() {
    const { child } = this;
    this.child = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  loseData() {
    rmSync(join(this.folder, 'data.ms'), { recursive: true, force: true });
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  async get(path: string) {
    return (await fetch(this.url + path, { headers: { authorization: `Bearer ${KEY}` } })).json();
  }

  /** All that it stores, as text. */
  async contents() {
    const { results } = await this.get('/indexes');
    const all = results.map(({ uid }: { uid: string }) => this.get(`/indexes/${uid}/documents?limit=10000`));
    return JSON.stringify(await Promise.all(all));
  }
}

/** Waits until the term counts and Meilisearch have heard of every write. */
export const settled = (site: Site, seconds?: number) =>
  until(async () => {
    const waiting = await site.sql(
      'SELECT FROM search_outbox UNION ALL SELECT FROM search_term_changes LIMIT 1',
    );
    return waiting.length === 0;
  }, seconds);

export const engineOf = async (site: Site) => (await (await fetch(`${site.url}/readyz`)).json()).search;
