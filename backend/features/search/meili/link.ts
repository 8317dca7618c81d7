import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Meilisearch, type SearchParams } from 'meilisearch';
import which from 'which';
import { perApp, type App } from '../../../core/index.js';
import { messageOf } from '../../../platform/operator-error.js';
import type { MirrorState } from './lease.js';
import { LocalServer } from './local-server.js';
import { abandonMirror, isIntact, readMirror, updateMirror } from './mirror.js';

/** The entries that Meilisearch proposes, best first, and the state of the index that they came from. */
export interface Proposal {
  hits: { id: number; post_id: number }[];
  state: MirrorState;
}

// A search that takes longer than this is better answered by PostgreSQL.
const SEARCH_TIMEOUT_MS = 1500;
const WRITE_TIMEOUT_MS = 20_000;
const START_TRIES = 40;

/** This process's way to Meilisearch, if the site has one. Nothing here fails a caller when it is away. */
export class MeilisearchLink {
  /** Why Meilisearch cannot be used, while it cannot. */
  complaint?: string;
  /** Whether, when last looked at, the index held every change. */
  isCurrent = false;
  private local?: LocalServer;
  /** Set while Meilisearch answers. `state` is set while its index can be trusted too. */
  private online?: { client: Meilisearch; state?: MirrorState };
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
      const client = await this.connect(SEARCH_TIMEOUT_MS).catch(() => undefined);
      if (client) await this.look(client).catch(() => undefined);
      if (this.online) return;
      await sleep(50);
    }
  }

  async close(): Promise<void> {
    await this.local?.stop();
  }

  async isServing(): Promise<boolean> {
    return (await this.online?.client.isHealthy()) ?? false;
  }

  /** One round of keeping the index current. Tells whether another should follow at once. */
  async catchUp(): Promise<boolean> {
    if (!this.wanted) {
      if ((await readMirror(this.app.db)).behind) await abandonMirror(this.app.db);
      return false;
    }
    try {
      await this.look(await this.connect(SEARCH_TIMEOUT_MS));
      const more =
        !this.isCurrent && (await updateMirror(this.app, await this.connect(WRITE_TIMEOUT_MS))).more;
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

  private async connect(timeout: number): Promise<Meilisearch> {
    const { meili_url, meili_key } = this.app.config.search;
    const host = this.local ? await this.local.address() : meili_url;
    return new Meilisearch({ host, apiKey: this.local?.key ?? meili_key, timeout });
  }

  private async look(client: Meilisearch): Promise<void> {
    const { behind, ...state } = await readMirror(this.app.db);
    const intact = await isIntact(client, state);
    this.online = { client, state: intact ? state : undefined };
    this.isCurrent = intact && !behind;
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
