import Slugger, { slug } from 'github-slugger';
import type { Token } from 'markdown-it';
import { textOf } from './parser.js';

export interface Heading {
  /** As written: the number of #. */
  level: number;
  text: string;
  /** The anchor, unique in its text and spelt as GitHub spells it. */
  id: string;
  /** The heading's section is `lines.slice(start, end)`, sections under it included. */
  start: number;
  end: number;
}

interface PlacedHeading {
  heading: Heading;
  index: number;
  depth: number;
}

export function outline(tokens: Token[], lineCount: number): PlacedHeading[] {
  const slugger = new Slugger();
  const placed: PlacedHeading[] = [];
  let open: Heading[] = [];
  tokens.forEach((token, index) => {
    if (token.type !== 'heading_open') return;
    const text = textOf(tokens[index + 1]?.children ?? []).trim();
    const level = Number(token.tag.slice(1));
    const start = token.map?.[0] ?? 0;
    const heading = { level, text, id: slugger.slug(slug(text) || 'section'), start, end: lineCount };

    for (const above of open) if (above.level >= level) above.end = start;
    open = [...open.filter((above) => above.level < level), heading];
    placed.push({ heading, index, depth: open.length });
  });
  return placed;
}

/** The page's title is its only h1, and a screen reader expects no level to be skipped below it. */
export function shapeHeadings(tokens: Token[], anchors: boolean): void {
  for (const { heading, index, depth } of outline(tokens, 0)) {
    const [open, inline, close] = tokens.slice(index, index + 3);
    if (!open || !inline || !close) continue;
    open.tag = close.tag = `h${Math.min(depth + 1, 6)}`;
    open.hidden = close.hidden = heading.text === '';
    if (!anchors || open.hidden) continue;
    open.attrSet('id', heading.id);
    if (inline.children?.some((child) => child.tag === 'a' || child.tag === 'img')) continue;
    open.meta = close.meta = { anchor: encodeURIComponent(heading.id) };
  }
}
