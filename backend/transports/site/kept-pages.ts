import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Exchange } from '../http/exchange.js';
import type { RenderedPage, SiteBridge } from './bridge.js';

const MOST_BYTES = 16 * 2 ** 20;
// A page tells times as "5 minutes ago".
const LONGEST_MS = 30_000;
const POLICY = 'content-security-policy';

interface Reading {
  name: string;
  input: Record<string, unknown>;
  result: string;
}

interface KeptPage {
  site: string;
  readings: Reading[];
  headers: Record<string, string>;
  nonce: string;
  /** The HTML, cut where its nonce stands. */
  pieces: Buffer[];
}

const sizeOf = ({ readings, pieces }: KeptPage, address: string): number =>
  [address, ...pieces, ...readings.map(({ result }) => result)].reduce((sum, { length }) => sum + length, 0);

async function isUnchanged({ site, readings }: KeptPage, bridge: SiteBridge): Promise<boolean> {
  if (site !== JSON.stringify(bridge.site)) return false;
  for (const { name, input, result } of readings) {
    if (result !== (await bridge.call(name, input).then(JSON.stringify, () => undefined))) return false;
  }
  return true;
}

/**
 * Saves the rendering of a visitor's page, and never its data: each request runs the page's operations
 * again, and gets the kept HTML only if they all answer as they did. So no count or permission is stale.
 */
export class KeptPages {
  private readonly pages = new LRUCache<string, KeptPage>({
    maxSize: MOST_BYTES,
    sizeCalculation: sizeOf,
    ttl: LONGEST_MS,
  });

  /** Answers the request, if it can. */
  async serve(address: string, http: Exchange, bridge: SiteBridge): Promise<boolean> {
    const page = this.pages.get(address);
    if (!page) return false;
    if (!(await isUnchanged(page, bridge))) {
      this.pages.delete(address);
      return false;
    }
    const nonce = randomBytes(16).toString('base64');
    const joint = Buffer.from(nonce);
    http.set({ ...page.headers, [POLICY]: page.headers[POLICY]?.replaceAll(page.nonce, nonce) ?? '' });
    http.body = Buffer.concat(page.pieces.flatMap((piece, index) => (index ? [joint, piece] : [piece])));
    return true;
  }

  /** The bridge, noting what a page reads through it and offering to keep what that page renders. */
  recording(address: string, bridge: SiteBridge): SiteBridge {
    const readings: Reading[] = [];
    let unanswered = 0;
    return {
      ...bridge,
      async call(name, input) {
        unanswered++;
        const result = await bridge.call(name, input);
        readings.push({ name, input, result: JSON.stringify(result) });
        unanswered--;
        return result;
      },
      keep: ({ html, headers }: RenderedPage) => {
        const nonce = /'nonce-([^']+)'/.exec(headers[POLICY] ?? '')?.[1];
        if (!nonce || unanswered > 0) return;
        const pieces = html.split(nonce).map((piece) => Buffer.from(piece));
        this.pages.set(address, { site: JSON.stringify(bridge.site), readings, headers, nonce, pieces });
      },
    };
  }
}
