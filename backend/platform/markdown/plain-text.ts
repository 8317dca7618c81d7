import type { ElementContent } from 'hast';
import { BLOCKS } from './syntax/tag.js';
import { buildTree } from './tree/build.js';
import type { Draft } from './tree/draft.js';

export interface Dialect {
  /** A post or comment: @name and #123 are links, each new line is kept, and a manual's additions are text. */
  forum?: boolean;
}

// Stands for the edge of a block, so that a paragraph's own line ends can become spaces. Text never holds it.
const EDGE = '\0';

export function wordsIn(draft: Draft, node: ElementContent): string {
  if (node.type !== 'element') return node.value;
  if (draft.furniture.has(node)) return '';
  const { tagName, properties, children } = node;
  if (tagName === 'img') return properties.alt ? ` ${String(properties.alt)} ` : '';
  const words = children.map((child) => wordsIn(draft, child)).join('');
  if (tagName === 'li' && properties.value) return `${EDGE}${String(properties.value)}. ${words}${EDGE}`;
  if (tagName === 'pre') return EDGE + words.replaceAll('\n', EDGE) + EDGE;
  return BLOCKS.has(tagName) || tagName === 'br' ? EDGE + words + EDGE : words;
}

export const oneLine = (words: string): string => words.replace(/[\s\0]+/g, ' ').trim();

/** What a reader sees, in every tab and fold: a line for each block, and no markup. */
export function plainTextOf(text: string, { forum = false }: Dialect = {}): string {
  const draft = buildTree(text, forum);
  return wordsIn(draft, draft.root).split(EDGE).map(oneLine).filter(Boolean).join('\n');
}

// These may begin in a text's first lines and end, or be defined, anywhere.
const FAR_REACHING = /<|\{[\w/]|\$\$|\](?!\([^()\s]*\))/;

/** The first words that a reader sees, on one line. A long text is read whole only if they depend on the rest. */
export function excerptOf(text: string, characters = 160, dialect: Dialect = {}): string {
  const beginning =
    text.length > 8 * characters ? text.slice(0, text.lastIndexOf('\n', 8 * characters) + 1) : text;
  let words = FAR_REACHING.test(beginning) ? '' : oneLine(plainTextOf(beginning, dialect));
  // The cut may have gone through some markup, so the words must end well before it.
  if (words === '' || (words.length <= 2 * characters && beginning !== text))
    words = oneLine(plainTextOf(text, dialect));
  return shorten(words, characters);
}

/** For words that are plain already, such as a longer excerpt. */
export function shorten(words: string, characters: number): string {
  if (words.length <= characters) return words;
  const start = words.slice(0, characters);
  if (!/[\ud800-\udbff]/.test(start)) return `${start.trimEnd()}…`;
  const kept = [...words.slice(0, 2 * characters + 2)];
  return kept.length > characters ? `${kept.slice(0, characters).join('').trimEnd()}…` : words;
}
