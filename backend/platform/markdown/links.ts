import type { Token } from 'markdown-it';
import { hasScheme, inlineTokensOf, isSafeUrl } from './parser.js';

/**
 * Gives the address for a link or image with no scheme and no host, which it gets percent-encoded and with
 * its #fragment. For null, only the text is shown.
 */
export type RewriteUrl = (url: string, kind: 'link' | 'image') => string | null;

export interface LinkOptions {
  /** Tells search engines not to trust the links that leave the site. */
  nofollow?: boolean;
  /** The site's address. An image from anywhere else is shown as a link. */
  origin?: string;
  rewrite?: RewriteUrl;
}

const leavesSite = (url: string): boolean => hasScheme(url) || url.startsWith('//');

export const urlOf = (token: Token): string => String(token.attrGet(token.tag === 'img' ? 'src' : 'href'));

/** Settles where each link and image leads. One that leads nowhere is marked hidden. */
export function resolveLinks(tokens: Token[], options: LinkOptions, sourceLength: number): void {
  // One long definition can be used thousands of times.
  let budget = 10_000 + 8 * sourceLength;
  let link: Token | undefined;

  for (const token of inlineTokensOf(tokens)) {
    if (token.type === 'link_close') {
      token.hidden = link?.hidden ?? false;
      link = undefined;
    }
    if (token.type !== 'link_open' && token.type !== 'image') continue;

    const isImage = token.type === 'image';
    budget -= urlOf(token).length + String(token.attrGet('title') ?? '').length;
    const url = budget < 0 ? null : resolve(urlOf(token), isImage ? 'image' : 'link', options);
    if (!isImage) link = token;
    token.hidden = url === null;
    if (url === null) continue;

    token.attrSet(isImage ? 'src' : 'href', url);
    if (!leavesSite(url)) continue;
    token.attrSet('rel', options.nofollow ? 'nofollow ugc noreferrer' : 'noreferrer');
    if (isImage) Object.assign(token, { type: 'remote_image', hidden: link !== undefined });
  }
}

function resolve(url: string, kind: 'link' | 'image', { origin, rewrite }: LinkOptions): string | null {
  if (origin && url.startsWith(`${origin}/`)) return url.slice(origin.length);
  if (!rewrite || leavesSite(url) || url.startsWith('#')) return url;
  const rewritten = rewrite(url, kind);
  return rewritten !== null && isSafeUrl(rewritten) ? rewritten : null;
}
