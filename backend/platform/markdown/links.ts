import type { Element } from 'hast';
import { FORUM_ID_PREFIX } from './headings.js';
import { hasScheme, isSafeUrl } from './parser.js';
import type { Draft } from './tree/draft.js';
import { text } from './tree/nodes.js';
import { addressProperty } from './tree/tags.js';

export type LinkKind = 'link' | 'image';

/**
 * Gives the address for any picture, and for a link with no scheme and no host. It gets the written one
 * percent-encoded and with its #fragment. For null, only the text is shown.
 */
export type RewriteUrl = (url: string, kind: LinkKind) => string | null;

export interface LinkOptions {
  /** Tells search engines not to trust the links that leave the site. */
  nofollow?: boolean;
  /** The site's address. An image from anywhere else is shown as a link. */
  origin?: string;
  rewrite?: RewriteUrl;
}

const leavesSite = (url: string): boolean => hasScheme(url) || url.startsWith('//');

export const urlOf = (node: Element): string => String(node.properties[addressProperty(node)]);
export const kindOf = ({ tagName }: Element): LinkKind => (tagName === 'a' ? 'link' : 'image');

/** Settles where each link and picture leads. One that leads nowhere leaves its text. */
export function resolveLinks(draft: Draft, options: LinkOptions): void {
  // One long definition can be used thousands of times.
  let budget = 10_000 + 8 * draft.source.length;
  const rel = options.nofollow ? ['nofollow', 'ugc', 'noreferrer'] : ['noreferrer'];
  const targets = new Set(draft.targets.map(({ properties }) => properties.id));

  for (const { element: node } of draft.links) {
    const { tagName, properties } = node;
    budget -= urlOf(node).length + String(properties.title ?? '').length;
    let url = budget < 0 ? null : resolve(urlOf(node), kindOf(node), options);
    if (url?.startsWith('#') && targets.has(FORUM_ID_PREFIX + url.slice(1)))
      url = `#${FORUM_ID_PREFIX}${url.slice(1)}`;

    if (url !== null && (tagName === 'a' || !leavesSite(url))) {
      properties[addressProperty(node)] = url;
      if (leavesSite(url)) properties.rel = rel;
      if (tagName === 'img') Object.assign(properties, { alt: properties.alt ?? '', loading: 'lazy' });
      continue;
    }
    if (tagName === 'img') node.children = [text(String(properties.alt ?? '') || (url ?? ''))];
    const isLink = tagName === 'img' && url !== null && !draft.linked.has(node);
    // Of an element with no name, the sanitizer keeps what it holds.
    node.tagName = isLink ? 'a' : properties.id ? 'span' : '';
    node.properties = isLink
      ? { href: String(url), rel, className: ['picture-link', ...(properties.className ?? [])] }
      : { id: properties.id };
  }
}

function resolve(url: string, kind: LinkKind, { origin, rewrite }: LinkOptions): string | null {
  url = url.replace(/^(https?|mailto):/i, (scheme) => scheme.toLowerCase());
  if (origin && url.startsWith(`${origin}/`)) return url.slice(origin.length);
  const rewritten = rewrite && (kind === 'image' || !leavesSite(url)) ? rewrite(url, kind) : url;
  return rewritten !== null && isSafeUrl(rewritten) ? rewritten : null;
}
