import { setImmediate as breathe } from 'node:timers/promises';
import type { Context } from '../../../../core/index.js';
import { OutboundFailure } from '../../../../platform/outbound/index.js';
import { ConversionFailure, type Conversion } from '../convert/conversion.js';
import type { Converter } from '../convert/converter.js';
import { CrawlFailure, Site } from './site.js';

export type SourceFailure = OutboundFailure | CrawlFailure | ConversionFailure;

export type CrawlStep =
  | { url: string; conversion: Conversion; waiting: number }
  | { url: string; failure: SourceFailure }
  | { stoppedBy: 'page_limit' | 'size_limit' | 'time_limit' };

const ASSET = /\.(png|jpe?g|gif|webp|avif|svg|ico|css|js|json|xml|zip|t?gz|xz|exe|dmg|mp[34]|webm|woff2?)$/i;
const LONGEST_LINK = 500;
const MAX_KNOWN_LINKS = 10_000;

export function isSourceFailure(error: unknown): error is SourceFailure {
  return [OutboundFailure, CrawlFailure, ConversionFailure].some((kind) => error instanceof kind);
}

/** The pages that the first one leads to. If the first cannot be read, that is thrown; a later one is reported. */
export async function* crawl(
  address: string,
  converter: Converter,
  { config, signal }: Context,
): AsyncGenerator<CrawlStep, void, void> {
  const { imports } = config;
  const start = new URL(address);
  start.hash = '';
  const deadline = AbortSignal.timeout(imports.crawl_seconds * 1000);
  const site = new Site(start.origin, {
    allowedNetworks: config.outbound.allowed_networks,
    maxBytes: config.limits.import_bytes,
    timeoutMs: imports.crawl_page_seconds * 1000,
    signal: AbortSignal.any([signal, deadline]),
  });
  const frontier = new Frontier(start);
  let [pages, bytes] = [0, 0];

  for (let url = frontier.next(); url; url = frontier.next()) {
    // A long robots.txt makes each check slow, and thousands of links may be waiting.
    await breathe();
    if (deadline.aborted) return yield { stoppedBy: 'time_limit' };
    if (!site.allows(url)) continue;
    if (pages++ === imports.crawl_pages) return yield { stoppedBy: 'page_limit' };
    if (bytes >= imports.crawl_bytes) return yield { stoppedBy: 'size_limit' };
    try {
      if (url === start) await site.readRobots();
      const source = await site.read(url);
      bytes += source.bytes.length;
      if (source.url !== url.href && !frontier.claim(source.url)) continue;
      const conversion = await converter.convert(source);
      frontier.add(conversion.links ?? []);
      yield { url: source.url, conversion, waiting: Math.min(frontier.size, imports.crawl_pages - pages) };
    } catch (error) {
      if (deadline.aborted) return yield { stoppedBy: 'time_limit' };
      if (url === start || !isSourceFailure(error)) throw error;
      yield { url: url.href, failure: error };
    }
  }
}

/** Breadth first, and the first page's own folder before the rest of its site. */
class Frontier {
  private readonly known = new Set<string>();
  private readonly near: URL[];
  private readonly far: URL[] = [];
  private readonly folder: string;

  constructor(private readonly start: URL) {
    this.near = [start];
    this.known.add(start.href);
    this.folder = start.pathname.replace(/\/[^/]*\.[^/.]*$/, '/');
  }

  get size(): number {
    return this.near.length + this.far.length;
  }

  next(): URL | undefined {
    return this.near.shift() ?? this.far.shift();
  }

  /** False for an address that is read or waiting already. */
  claim(address: string): boolean {
    return !this.known.has(address) && Boolean(this.known.add(address));
  }

  add(links: string[]): void {
    for (const link of links.slice(0, MAX_KNOWN_LINKS)) {
      const url = URL.parse(link);
      if (!url || this.known.size >= MAX_KNOWN_LINKS) continue;
      url.hash = '';
      if (url.origin !== this.start.origin || url.href.length > LONGEST_LINK) continue;
      if (ASSET.test(url.pathname) || !this.claim(url.href)) continue;
      (url.pathname.startsWith(this.folder) ? this.near : this.far).push(url);
    }
  }
}
