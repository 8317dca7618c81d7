import type { Token } from 'markdown-it';
import { parse } from './parser.js';
import type { Dialect } from './plain-text.js';

/** A paragraph, list, table, box or piece of code that stands in no other: `lines.slice(start, end)`. */
export interface Block {
  kind: 'paragraph' | 'table' | 'list' | 'fence' | 'other';
  start: number;
  end: number;
  /** The lines on which its rows, its items or the blocks inside it begin. */
  parts: number[];
}

const KINDS: Record<string, Block['kind']> = {
  paragraph_open: 'paragraph',
  table_open: 'table',
  bullet_list_open: 'list',
  ordered_list_open: 'list',
  fence: 'fence',
};
// The parser reads what these tags and `:::` boxes hold as if it stood outside them.
const WRAPPER = /<(\/?)(?:tabs|details|table|ul|ol)(?=[\s>])/gi;

const COLONS: Record<string, number> = { colons_open: 1, colons_close: -1 };

const tagsOpenedBy = (lines: string[]): number =>
  lines[0]?.trimStart().startsWith('<')
    ? [...lines.join('\n').matchAll(WRAPPER)].reduce((open, [, closes]) => open + (closes ? -1 : 1), 0)
    : 0;

const beginsPart = ({ type, level }: Token, block: Block): boolean =>
  block.kind === 'table' ? type === 'tr_open' : level === 1 && type !== 'inline';

export function blocksOf(text: string, { forum = false }: Dialect = {}): Block[] {
  const lines = text.split('\n');
  const blocks: Block[] = [];
  let wrappers = 0;
  for (const token of parse(text, { forum })) {
    if (!token.map) continue;
    const [start, end] = token.map;
    const last = blocks.at(-1);
    const inWrapper = wrappers > 0;
    if (token.level === 0) wrappers = Math.max(0, wrappers + (COLONS[token.type] ?? 0));
    if (last && (token.level > 0 || start < last.end)) {
      last.end = Math.max(last.end, end);
      if (beginsPart(token, last) && start > (last.parts.at(-1) ?? last.start)) last.parts.push(start);
      continue;
    }
    if (last && inWrapper) Object.assign(last, { end }).parts.push(start);
    else blocks.push({ kind: KINDS[token.type] ?? 'other', start, end, parts: [] });
    wrappers = Math.max(0, wrappers + tagsOpenedBy(lines.slice(start, end)));
  }
  return blocks;
}
