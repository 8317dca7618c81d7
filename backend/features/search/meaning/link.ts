import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { perApp, type App } from '../../../core/index.js';
import { isDatabaseAway } from '../../../platform/database/index.js';
import { messageOf } from '../../../platform/operator-error.js';
import { siteSettings } from '../../site/settings/index.js';
import { endpointModel } from './endpoint.js';
import { embedOneDocument, embedSomePosts, textsWait, type Embedder } from './indexing.js';
import { AskedToWait, startOf, TextsRefused, type Model } from './model.js';
import { prefixesOf, Reader, type Role } from './reader.js';
import { centreOf, checkSize, isOf, placeIn, SAMPLES, type Centres, type Space } from './space.js';
import { readSpace, replaceSpace, requirePgvector, takeTurn } from './store.js';

export const MEANING_STATES = ['off', 'indexing', 'ready', 'failing'] as const;

/** Where a text lies among the stored vectors. */
export interface Point {
  spaceId: string;
  vector: string;
}

/** The live topic on which an administrator's choice reaches every process. */
export const MEANING_CHOICE = 'meaning';

const LONGEST_REST_SECONDS = 8;

/** This process's way to the model, if the site has one. Nothing here fails a caller when it is away. */
export class MeaningLink {
  /** Why the model cannot be used, while it cannot. */
  complaint?: string;
  private turnedOn = false;
  private reader?: Reader;
  private space?: Space;
  private failures = 0;
  private restsUntil = 0;
  // A search asks for posts and for the manual, and then for its next page.
  private readonly recent = new LRUCache<string, Promise<Point | undefined>>({ max: 200, ttl: 60_000 });

  constructor(private readonly app: App) {}

  /** The operator's settings go before an administrator's choice. */
  get isInSettings(): boolean {
    const { model, url } = this.app.config.meaning;
    return model !== '' || url !== '';
  }

  get wanted(): boolean {
    return this.isInSettings || this.turnedOn;
  }

  get modelName(): string {
    return this.turnedOn && !this.isInSettings ? 'default' : this.app.config.meaning.model;
  }

  async readChoice(): Promise<void> {
    const { search_by_meaning } = await siteSettings(this.app);
    if (search_by_meaning === this.turnedOn) return;
    this.turnedOn = search_by_meaning;
    [this.complaint, this.failures, this.restsUntil] = [undefined, 0, 0];
  }

  /** Set while the stored vectors can be searched, even if the model is away. */
  get spaceId(): string | undefined {
    return this.wanted ? this.space?.id : undefined;
  }

  async state(): Promise<(typeof MEANING_STATES)[number]> {
    if (!this.wanted) return 'off';
    if (this.complaint) return 'failing';
    return !this.space || (await textsWait(this.app.db)) ? 'indexing' : 'ready';
  }

  /** Undefined if the model is off, away or slow. Words then answer alone. */
  async pointOf(whole: string, role: Role = 'query'): Promise<Point | undefined> {
    const { reader, space } = this;
    if (!this.wanted || !reader || !space || this.complaint || !/\p{L}/u.test(whole)) return undefined;
    const text = startOf(whole);
    const key = `${role} ${text}`;
    const point = this.recent.get(key) ?? this.ask(reader, space, text, role);
    if (!this.recent.has(key)) this.recent.set(key, point);
    return point;
  }

  /** One round of embedding what waits. Tells whether another should follow at once. */
  async catchUp(): Promise<boolean> {
    if (!this.wanted) await this.close();
    if (!this.wanted || Date.now() < this.restsUntil) return false;
    try {
      const embedder = await this.open();
      if (!(await textsWait(this.app.db))) return this.recovered(false);
      const holder = `${hostname()}:${this.app.config.server.port}`;
      if (!(await takeTurn(this.app.db, embedder.spaceId, holder))) return this.recovered(false);
      for (const embedSome of [embedSomePosts, embedOneDocument]) await this.politely(embedSome, embedder);
      return this.recovered(true);
    } catch (error) {
      if (!isDatabaseAway(error)) this.fail(error);
      return false;
    }
  }

  fail(error: unknown): void {
    if (this.app.stopping.aborted) return;
    const asked = error instanceof AskedToWait ? error.seconds : 0;
    if (Date.now() >= this.restsUntil) this.failures++;
    this.restsUntil =
      Date.now() + 1000 * Math.max(asked, Math.min(2 ** (this.failures - 1), LONGEST_REST_SECONDS));
    this.recent.clear();
    if (this.complaint === messageOf(error)) return;
    this.complaint = messageOf(error);
    this.app.log.warn({ cause: this.complaint }, 'search by meaning is failing, so words answer alone');
  }

  async close(): Promise<void> {
    const { reader } = this;
    [this.reader, this.space] = [undefined, undefined];
    await reader?.model.close();
  }

  private recovered(more: boolean): boolean {
    if (Date.now() < this.restsUntil) return false;
    if (this.complaint) this.app.log.info('search by meaning is back');
    this.complaint = undefined;
    this.failures = 0;
    return more;
  }

  private async ask(reader: Reader, space: Space, text: string, role: Role): Promise<Point | undefined> {
    try {
      const given = await reader.urgently(text, role, AbortSignal.timeout(this.app.config.meaning.wait_ms));
      const vector = placeIn(space, text, given, role);
      return vector === undefined ? undefined : { spaceId: space.id, vector };
    } catch (error) {
      if (error instanceof TextsRefused) reader.sample().catch((fault: unknown) => this.fail(fault));
      else this.fail(error);
      return undefined;
    }
  }

  /** Leaves the database to the site's users for at least twice as long as the work held it. */
  private async politely(
    work: (app: App, embedder: Embedder) => Promise<void>,
    embedder: Embedder,
  ): Promise<void> {
    const started = performance.now();
    let inModel = 0;
    async function vectorsOf(texts: string[], role: Role): ReturnType<Embedder['vectorsOf']> {
      const asked = performance.now();
      return embedder.vectorsOf(texts, role).finally(() => (inModel = performance.now() - asked));
    }
    await work(this.app, { ...embedder, vectorsOf });
    const inDatabase = performance.now() - started - inModel;
    await sleep(Math.max(0, 2 * inDatabase - inModel), undefined, { signal: this.app.stopping });
  }

  private async openModel(): Promise<Model> {
    const { db, config } = this.app;
    await requirePgvector(db);
    if (config.meaning.url) return endpointModel(config.meaning);
    return (await import('./local/local-model.js')).localModel(this.app, this.modelName);
  }

  private async open(): Promise<Embedder> {
    const { db, config, stopping } = this.app;
    const reader = (this.reader ??= new Reader(await this.openModel(), prefixesOf(config.meaning), stopping));
    const stored = await readSpace(db);
    const space =
      stored && stored.id === this.space?.id && !this.complaint ? stored : await this.settle(reader, stored);
    if (space.id !== this.space?.id) this.recent.clear();
    this.space = space;
    return {
      spaceId: space.id,
      batch: reader.model.batch,
      vectorsOf: async (texts, role) =>
        (await reader.read(texts, role)).map(
          (vector, at) => vector && placeIn(space, texts[at] ?? '', vector, role),
        ),
    };
  }

  /** The stored space if it is this model's, else a new one. */
  private async settle(reader: Reader, stored: Space | undefined): Promise<Space> {
    const [name, { url }] = [this.modelName, this.app.config.meaning];
    const prefixes = reader.prefixes.query || reader.prefixes.text ? reader.prefixes : undefined;
    const fingerprint = await reader.sample();
    const serves = (space: Space): boolean =>
      space.model === name &&
      isDeepStrictEqual(space.prefixed?.prefixes, prefixes) &&
      isOf(space, fingerprint);
    if (stored && serves(stored)) return stored;
    // Under the same settings, another size is likelier a fault than a choice, and not worth every vector.
    if (stored && stored.model === name && stored.url === url)
      checkSize(stored.fingerprint.length, fingerprint);
    if (stored && this.space && stored.id !== this.space.id) {
      throw new Error(
        'Another process of this site uses another model. Give them all the same [meaning] settings.',
      );
    }
    async function centre(titles: string[], role: Role): Promise<number[]> {
      const vectors = (await reader.read(titles, role)).map((vector) => vector ?? fingerprint);
      for (const vector of vectors) checkSize(fingerprint.length, vector);
      return centreOf(vectors);
    }
    const centresOf = async (role: Role): Promise<Centres> => [
      await centre(SAMPLES[0], role),
      await centre(SAMPLES[1], role),
    ];
    const centres = await centresOf('post');
    const prefixed = prefixes && { prefixes, queryCentres: await centresOf('query') };
    const space = { id: randomUUID(), model: name, url, fingerprint, centres, prefixed };
    return replaceSpace(this.app.db, space, serves);
  }
}

export const meaningOf = perApp((app) => new MeaningLink(app));
