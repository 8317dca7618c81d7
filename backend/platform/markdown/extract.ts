import { settleAnchors, type Heading } from './headings.js';
import { kindOf, urlOf, type LinkKind } from './links.js';
import type { Dialect } from './plain-text.js';
import { buildTree } from './tree/build.js';
import type { Unshown } from './tree/draft.js';

export interface MarkdownLink {
  /** Percent-encoded, with its #fragment. */
  url: string;
  kind: LinkKind;
}

/** A `line` is counted from 1, as an editor shows it. */
export interface Inspection {
  headings: Heading[];
  /** All that a #fragment can lead to. */
  anchors: string[];
  /** Each link and picture outside code, those of HTML too. */
  links: (MarkdownLink & { line: number })[];
  /** What is left out, or shown as it was typed, though its author meant something else by it. */
  unshown: Unshown[];
  /** Each block of code is `lines.slice(start, end)`. */
  code: { start: number; end: number }[];
}

export function inspectMarkdown(text: string, { forum = false }: Dialect = {}): Inspection {
  const draft = buildTree(text, forum);
  const headings = settleAnchors(draft).map(({ heading }) => heading);
  return {
    headings,
    anchors: [
      ...headings.map(({ id }) => id),
      ...draft.targets.map(({ properties }) => String(properties.id)),
    ],
    links: draft.links.map(({ element, line }) => ({
      url: urlOf(element),
      kind: kindOf(element),
      line: line + 1,
    })),
    unshown: draft.unshown.map(({ construct, line }) => ({ construct, line: line + 1 })),
    code: draft.code,
  };
}

export const headingsOf = (text: string): Heading[] => inspectMarkdown(text).headings;

/** Each link and picture once, in the order of the text. */
export const linksOf = (text: string): MarkdownLink[] => [
  ...new Map(inspectMarkdown(text).links.map(({ url, kind }) => [`${kind} ${url}`, { url, kind }])).values(),
];

/** The names after @ outside code, links, quotations and comments, once each and in lower case. */
export const mentionsOf = (text: string): string[] =>
  text.includes('@') ? [...buildTree(text, true).mentions] : [];
