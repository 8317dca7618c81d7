import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Locale } from '../i18n.js';
import { shapeHeadings } from './headings.js';
import { resolveLinks, type LinkOptions, type RewriteUrl } from './links.js';
import type { Dialect } from './plain-text.js';
import { toSafeHtml } from './sanitize.js';
import { buildTree } from './tree/build.js';
import { element, text } from './tree/nodes.js';
import { typeset } from './typesetter.js';
import { addPlayers } from './videos.js';

export interface RenderOptions extends LinkOptions, Dialect {
  /** The reader's language, in which a box without a title is named. */
  locale?: Locale;
}

interface Rendering {
  html: string;
  /** What `rewrite` answered. It may answer the next caller otherwise. */
  rewrites: { question: Parameters<RewriteUrl>; answer: string | null }[];
  typesetting?: Promise<unknown>;
}

const CACHED_CHARACTERS = 8_000_000;
const TYPESETTING_PATIENCE_MS = 3000;

const cache = new LRUCache<string, Rendering>({ max: 10_000, maxSize: CACHED_CHARACTERS });

let turn = Promise.resolve();

/** Above the HTML of any real text. Markup that asks for more is shown as it was typed. */
const largestHtmlFor = (source: string): number =>
  Math.min(3000 + 20 * source.length, 200_000 + 3 * source.length);

/** HTML that is safe to put in a page, whatever the text. */
export async function renderMarkdown(source: string, options: RenderOptions = {}): Promise<string> {
  const { forum = false, nofollow = false, origin = '', locale = '', rewrite } = options;
  const key = `${+forum}${+nofollow}${rewrite ? 1 : 0}${origin} ${locale} ${source}`;
  const kept = (): Rendering | undefined => {
    const found = cache.get(key);
    return found?.rewrites.every(({ question, answer }) => rewrite?.(...question) === answer)
      ? found
      : undefined;
  };
  let rendering = kept();
  // One new text a turn, so that other requests are served between those of a long thread.
  if (!rendering) await (turn = turn.then(() => nextTurn()));
  rendering ??= kept();
  if (!rendering) {
    rendering = render(source, options);
    const growth = rendering.typesetting ? 4 : 1;
    cache.set(key, rendering, { size: key.length + growth * rendering.html.length });
  }
  if (rendering.typesetting) await rendering.typesetting;
  return rendering.html;
}

function render(source: string, { forum = false, locale, rewrite, ...options }: RenderOptions): Rendering {
  const rewrites: Rendering['rewrites'] = [];
  const recordRewrite: RewriteUrl = (...question) => {
    const answer = rewrite?.(...question) ?? null;
    rewrites.push({ question, answer });
    return answer;
  };

  const draft = buildTree(source, forum, locale);
  if (draft.weight > largestHtmlFor(source)) return { html: asTyped(source), rewrites };
  shapeHeadings(draft);
  resolveLinks(draft, { ...options, rewrite: rewrite && recordRewrite });
  addPlayers(draft);
  const rendering: Rendering = { html: toSafeHtml(draft.root), rewrites };
  if (rendering.html.length > largestHtmlFor(source)) return { html: asTyped(source), rewrites };

  if (draft.typesettings.length > 0) {
    const done = typeset(draft.typesettings).then(() => {
      const html = toSafeHtml(draft.root);
      if (html.length <= largestHtmlFor(source)) rendering.html = html;
    });
    // When colours and formulas are slow to come, readers get their plain text until they are there.
    rendering.typesetting = Promise.race([done, delay(TYPESETTING_PATIENCE_MS, null, { ref: false })]);
  }
  return rendering;
}

const asTyped = (source: string): string =>
  toSafeHtml(element('div', {}, [element('pre', { className: ['wrap'] }, [text(source)])]));
