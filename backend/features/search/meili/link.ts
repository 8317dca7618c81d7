import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Meilisearch, SearchParams } from 'meilisearch';
import which from 'which';
import { perApp, type App } from '../../../core/index.js';
import { messageOf } from '../../../platform/operator-error.js';
import { readingClient, searchingClient, writingClient, type Address } from './client.js';
import type { MirrorState } from './lease.js';
import { LocalServer } from './local-server.js';
import { abandonMirror, isIntact, readMirror, updateMirror } from './mirror.js';

/** The entries that Meilisearch proposes, best first, and the state of the index that they came from. */
export interface Proposal {
  hits: { id: number; post_id: number }[];
  state: MirrorState;
}

const START_TRIES = 40;

/** This process's way to Meilisearch, if the site has one. Nothing here fails a caller when it is away. */
export class MeilisearchLink {
  /** Why Meilisearch cannot be used, while it cannot. */
  complaint?: string;
  /** Whether, when last looked at, the index held every change. */
  isCurrent = false;
  private local?: LocalServer;
  /** Set while Meilisearch answers. `state` is set while its index can be trusted too. */
  private online?: { address: Address; client: Meilisearch; state?: MirrorState };
  // An answer holds only ids, and is good for as long as the index has the same revision.
  private readonly answers = new LRUCache<string, Proposal['hits']>({
    maxSize: 50_000,
    sizeCalculation: (hits) => hits.length + 10,
  });

  constructor(private readonly app: App) {}

  get wanted(): boolean {
    return this.app.config.search.meili_url !== '' || this.local !== undefined;
  }

  async open(): Promise<void> {
    const { meili_url, start_meilisearch } = this.app.config.search;
    const program = !meili_url && start_meilisearch && (await which('meilisearch', { nothrow: true }));
    if (program) this.local = new LocalServer(this.app, program);
    if (!this.wanted) return;
    for (let tries = program ? START_TRIES : 1; tries > 0; tries--) {
      await this.look().catch(() => undefined);
      if (this.online) return;
      await sleep(50);
    }
  }

  async close(): Promise<void> {
    await this.local?.stop();
  }

  async isServing(): Promise<boolean> {
    return this.online !== undefined && readingClient(this.online.address).isHealthy();
  }

  /** One round of keeping the index current. Tells whether another should follow at once. */
  async catchUp(): Promise<boolean> {
    if (!this.wanted) {
      if ((await readMirror(this.app.db)).behind) await abandonMirror(this.app.db);
      return false;
    }
    try {
      const address = await this.look();
      const more = !this.isCurrent && (await updateMirror(this.app, writingClient(address))).more;
      if (this.complaint) this.app.log.info('Meilisearch is back');
      this.complaint = undefined;
      return more;
    } catch (error) {
      this.goOffline(error);
      return false;
    }
  }

  async propose(q: string, options: SearchParams): Promise<Proposal | undefined> {
    const { client, state } = this.online ?? {};
    if (!client || !state) return undefined;
    const key = JSON.stringify([state.index_name, state.revision, q, options]);
    try {
      const hits =
        this.answers.get(key) ??
        (await client.index<Proposal['hits'][number]>(state.index_name).search(q, options)).hits;
      this.answers.set(key, hits);
      return { hits, state };
    } catch (error) {
      this.goOffline(error);
      return undefined;
    }
  }

  private async look(): Promise<Address> {
    const { meili_url, meili_key } = this.app.config.search;
    const host = this.local ? await this.local.address() : meili_url;
    const address = { host, apiKey: this.local?.key ?? meili_key };
    const { behind, ...state } = await readMirror(this.app.db);
    const intact = await isIntact(readingClient(address), state);
    this.online = { address, client: await searchingClient(address), state: intact ? state : undefined };
    this.isCurrent = intact && !behind;
    return address;
  }

  private goOffline(error: unknown): void {
    this.online = undefined;
    if (this.complaint || this.app.stopping.aborted) return;
    this.complaint = messageOf(error);
    this.app.log.warn(
      { err: error },
      'Meilisearch cannot be used, so PostgreSQL serves search until it is back',
    );
  }
}

export const meilisearchOf = perApp((app) => new MeilisearchLink(app));
