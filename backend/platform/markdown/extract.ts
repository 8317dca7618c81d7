import { outline, type Heading } from './headings.js';
import { urlOf } from './links.js';
import { inlineTokensOf, parse, textOf } from './parser.js';

export interface MarkdownLink {
  /** Percent-encoded, with its #fragment. */
  url: string;
  kind: 'link' | 'image';
}

export const headingsOf = (text: string): Heading[] =>
  outline(parse(text), text.split(/\r\n?|\n/).length).map(({ heading }) => heading);

/** Each link and image outside code, once, in the order of the text. */
export function linksOf(text: string): MarkdownLink[] {
  const seen = { link: new Set<string>(), image: new Set<string>() };
  return inlineTokensOf(parse(text)).flatMap((token) => {
    if (token.type !== 'link_open' && token.type !== 'image') return [];
    const kind = token.type === 'image' ? 'image' : 'link';
    const url = urlOf(token);
    if (seen[kind].has(url)) return [];
    seen[kind].add(url);
    return { url, kind };
  });
}

/** The names after @ outside code and links, once each and in lower case. */
export function mentionsOf(text: string): string[] {
  if (!text.includes('@')) return [];
  const names = inlineTokensOf(parse(text, true)).flatMap(({ meta }) =>
    typeof meta?.mention === 'string' ? meta.mention.toLowerCase() : [],
  );
  return [...new Set(names)];
}

/** The words without their markup, on one line. */
export const plainTextOf = (text: string): string =>
  parse(text)
    .map((block) => (block.children ? textOf(block.children) : block.content))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
