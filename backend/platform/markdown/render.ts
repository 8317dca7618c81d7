import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { shapeHeadings } from './headings.js';
import { blocksToHighlight, highlight } from './highlighter.js';
import { toHtml } from './html.js';
import { resolveLinks, type LinkOptions, type RewriteUrl } from './links.js';
import { parse } from './parser.js';

export interface RenderOptions extends LinkOptions {
  /** A post or comment: @name and #123 are links, each new line is kept, and headings have no anchors. */
  forum?: boolean;
}

interface Rendering {
  html: string;
  /** What `rewrite` answered. It may answer the next caller otherwise. */
  rewrites: { question: Parameters<RewriteUrl>; answer: string | null }[];
  highlighting?: Promise<unknown>;
}

const CACHED_CHARACTERS = 8_000_000;
const HIGHLIGHT_PATIENCE_MS = 3000;

const cache = new LRUCache<string, Rendering>({ max: 10_000, maxSize: CACHED_CHARACTERS });

/** HTML that is safe to put in a page, whatever the text. */
export async function renderMarkdown(text: string, options: RenderOptions = {}): Promise<string> {
  const { forum = false, nofollow = false, origin = '', rewrite } = options;
  const key = `${+forum}${+nofollow}${rewrite ? 1 : 0}${origin} ${text}`;
  let rendering = cache.get(key);
  if (!rendering?.rewrites.every(({ question, answer }) => rewrite?.(...question) === answer)) {
    rendering = render(text, options);
    const growth = rendering.highlighting ? 4 : 1;
    cache.set(key, rendering, { size: key.length + growth * rendering.html.length });
  }
  if (rendering.highlighting) await rendering.highlighting;
  return rendering.html;
}

function render(text: string, { forum = false, rewrite, ...options }: RenderOptions): Rendering {
  const rewrites: Rendering['rewrites'] = [];
  const recordRewrite: RewriteUrl = (...question) => {
    const answer = rewrite?.(...question) ?? null;
    rewrites.push({ question, answer });
    return answer;
  };

  const tokens = parse(text, forum);
  shapeHeadings(tokens, !forum);
  resolveLinks(tokens, { ...options, rewrite: rewrite && recordRewrite }, text.length);
  const rendering: Rendering = { html: toHtml(tokens, forum), rewrites };

  const blocks = blocksToHighlight(tokens);
  if (blocks.length > 0) {
    // When colours are slow to come, readers get plain code until they are there.
    const coloured = highlight(blocks).then(() => (rendering.html = toHtml(tokens, forum)));
    rendering.highlighting = Promise.race([coloured, delay(HIGHLIGHT_PATIENCE_MS, null, { ref: false })]);
  }
  return rendering;
}
