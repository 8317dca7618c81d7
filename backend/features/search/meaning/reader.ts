import type { Config } from '../../../platform/config/index.js';
import { AskedToWait, TextsRefused, type Model } from './model.js';
import { FIRST_SAMPLE } from './space.js';

/** Some models are trained with a word before each text, which tells a search from what it should find. */
export interface Prefixes {
  query: string;
  text: string;
}
export type Role = 'query' | 'post' | 'passage';

// A passage is cut to be read whole. A post's start tells its subject, and reading on costs two fifths more.
const TOKENS: Record<Role, number> = { query: 256, post: 128, passage: 256 };

const KNOWN_PREFIXES: [name: RegExp, Prefixes][] = [
  [/\be5-(small|base|large)(?!.*instruct)/i, { query: 'query:', text: 'passage:' }],
  [/nomic-embed-text/i, { query: 'search_query:', text: 'search_document:' }],
];
const BATCH_TIMEOUT_MS = 60_000;
const SHORT_TEXT = 100;

export function prefixesOf({ model, query_prefix, text_prefix }: Config['meaning']): Prefixes {
  if (query_prefix || text_prefix) return { query: query_prefix.trim(), text: text_prefix.trim() };
  return KNOWN_PREFIXES.find(([name]) => name.test(model))?.[1] ?? { query: '', text: '' };
}

/** Puts texts to a model as it takes them, and tells a text that it fails on from a model that fails. */
export class Reader {
  private batch: number;
  private failedTexts = 0;

  constructor(
    readonly model: Model,
    readonly prefixes: Prefixes,
    private readonly stopping: AbortSignal,
  ) {
    this.batch = model.batch;
  }

  /** For somebody who waits. */
  async urgently(text: string, role: Role, signal: AbortSignal): Promise<number[]> {
    return (
      (
        await this.model.embed(this.prefixed([text], role), { urgent: true, signal, tokens: TOKENS[role] })
      )[0] ?? []
    );
  }

  /** The vector of a text that any model takes. So a failure here is the model's own. */
  async sample(): Promise<number[]> {
    return (await this.embed(FIRST_SAMPLE, 'post'))[0] ?? [];
  }

  /** A text that the model fails on goes without a vector, or it would hold up all the others. */
  async read(texts: readonly string[], role: Role): Promise<(number[] | undefined)[]> {
    const vectors = [];
    while (vectors.length < texts.length)
      vectors.push(...(await this.readBatch(texts.slice(vectors.length, vectors.length + this.batch), role)));
    return vectors;
  }

  private async readBatch(texts: readonly string[], role: Role): Promise<(number[] | undefined)[]> {
    const answer = await this.attempt(texts, role);
    if (Array.isArray(answer)) return answer;
    if (texts.length === 1) return [await this.readStart(texts[0] ?? '', role)];
    const half = Math.ceil(texts.length / 2);
    const failures = this.failedTexts;
    const vectors = [
      ...(await this.read(texts.slice(0, half), role)),
      ...(await this.read(texts.slice(half), role)),
    ];
    // No text was at fault, so it was their number.
    if (answer.fault instanceof TextsRefused && this.failedTexts === failures)
      this.batch = Math.min(this.batch, half);
    return vectors;
  }

  /** The text may be too long for the model. A short one gets a second chance as it is. */
  private async readStart(text: string, role: Role): Promise<number[] | undefined> {
    this.failedTexts++;
    const isShort = text.length <= SHORT_TEXT;
    const start = isShort ? text : text.slice(0, text.length >> 1).toWellFormed();
    const answer = await this.attempt([start], role);
    if (Array.isArray(answer)) return answer[0];
    return isShort ? undefined : this.readStart(start, role);
  }

  /** Throws unless the model works and the fault lies with these texts. */
  private async attempt(texts: readonly string[], role: Role): Promise<number[][] | { fault: unknown }> {
    try {
      return await this.embed(texts, role);
    } catch (fault) {
      if (fault instanceof AskedToWait) throw fault;
      await this.sample();
      return { fault };
    }
  }

  private embed(texts: readonly string[], role: Role): Promise<number[][]> {
    const signal = AbortSignal.any([this.stopping, AbortSignal.timeout(BATCH_TIMEOUT_MS)]);
    return this.model.embed(this.prefixed(texts, role), { urgent: false, signal, tokens: TOKENS[role] });
  }

  private prefixed(texts: readonly string[], role: Role): string[] {
    return texts.map((text) => `${this.prefixes[role === 'query' ? role : 'text']} ${text}`.trimStart());
  }
}
