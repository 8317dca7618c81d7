// A post as the rich editor shows it. The site's own parser reads it, so that editor and page cannot disagree.
import type { Token } from 'markdown-it';
import { parse } from '../parser.js';
import { keepMentionedTags } from '../tree/pairing.js';
import { readInline, type Editable } from './inline.js';

interface Branch {
  token: Token;
  branches: Branch[];
}

/** A quotation, or a list item and the line that has its bullet. */
type Around = { itemLine?: number }[];

const DEEPEST = 12;
const TASK = /^\[([ xX])\] (?=\S)/;

function branchesOf(tokens: Token[]): Branch[] {
  const open: Branch[][] = [[]];
  for (const token of tokens) {
    const branch = { token, branches: [] };
    if (token.nesting < 0) open.pop();
    else open.at(-1)?.push(branch);
    if (token.nesting > 0) open.push(branch.branches);
  }
  return open[0] ?? [];
}

const textOf = (text: string): Editable[] => (text ? [{ type: 'text', text }] : []);

/** Its spans count in the text with `\n` as line ending. What the editor cannot show is a `markup` block. */
export function editableOf(text: string): Editable {
  const source = text.replace(/\r\n?/g, '\n');
  const tokens = parse(source, { forum: true });
  if (source.includes('<')) keepMentionedTags(tokens);
  return new Reader(source).readAll(branchesOf(tokens));
}

class Reader {
  private readonly lines: string[];
  private readonly starts: number[] = [];

  constructor(private readonly source: string) {
    this.lines = source.split('\n');
    this.lines.reduce((start, line) => (this.starts.push(start), start + line.length + 1), 0);
  }

  readAll(branches: Branch[]): Editable {
    const content: Editable[] = [];
    let done = 0;
    // Such as a footnote, whose tokens name no lines.
    const keepUpTo = (end: number): void => {
      while (done < end && !this.lines[done]?.trim()) done++;
      if (done < end) content.push(this.markup([done, end], []));
    };
    for (const branch of branches) {
      const { map, type } = branch.token;
      if (!map || map[0] < done) continue;
      keepUpTo(map[0]);
      content.push(this.read(branch, map, []));
      done = map[1];
      // A template leaves room below a heading, to write in.
      if (type === 'heading_open' && !this.lines[done] && !this.lines[done + 1])
        content.push({ type: 'paragraph' });
    }
    keepUpTo(this.lines.length);
    return {
      type: 'doc',
      content: content.length > 0 ? content : [{ type: 'paragraph' }],
      span: [0, this.source.length],
      indent: '',
    };
  }

  /** How much of a line is the signs of what is around it, and white space. */
  private prefixOf(line: number, around: Around): number {
    let rest = this.lines[line] ?? '';
    for (const { itemLine } of around) {
      if (itemLine === undefined) rest = rest.replace(/^[ \t]*>/, '');
      else if (itemLine === line) rest = rest.replace(/^[ \t]*(?:[-*+]|\d+[.)])/, '');
    }
    return (this.lines[line] ?? '').length - rest.replace(/^[ \t]+/, '').length;
  }

  private spanOf([first, end]: [number, number], around: Around): [number, number] {
    let last = end - 1;
    while (last > first && this.prefixOf(last, around) === this.lines[last]?.length) last--;
    return [
      (this.starts[first] ?? 0) + this.prefixOf(first, around),
      (this.starts[last] ?? 0) + (this.lines[last] ?? '').length,
    ];
  }

  private indentAt(position: number): string {
    const prefix = this.source.slice(this.source.lastIndexOf('\n', position - 1) + 1, position);
    return prefix.replace(/>(?![ \t>])/g, '> ').replace(/[^>\t]/g, ' ');
  }

  private markup(map: [number, number], around: Around): Editable {
    const span = this.spanOf(map, around);
    const most = around.length > 0 ? this.prefixOf(map[0], around) : 0;
    const lines = this.source
      .slice(...span)
      .split('\n')
      .map((line, at) => (at === 0 ? line : line.slice(Math.min(most, this.prefixOf(map[0] + at, around)))));
    return { type: 'markup', span, content: textOf(lines.join('\n')) };
  }

  private read(branch: Branch, map: [number, number], around: Around): Editable {
    const block = around.length < DEEPEST ? this.readKnown(branch, map, around) : undefined;
    return block ? { span: this.spanOf(map, around), ...block } : this.markup(map, around);
  }

  private readKnown(branch: Branch, map: [number, number], around: Around): Editable | undefined {
    const { token, branches } = branch;
    const inline = branches[0]?.token;
    switch (token.type) {
      case 'paragraph_open':
        return inline && { type: 'paragraph', ...readInline(inline) };
      case 'heading_open':
        return (
          inline && {
            type: 'heading',
            attrs: { level: Number(token.tag[1]) },
            content: readInline(inline, true).content,
          }
        );
      case 'hr':
        return { type: 'horizontalRule' };
      case 'fence':
      case 'code_block':
        return this.readCode(token, map, around);
      case 'blockquote_open':
        return this.readInside({ type: 'blockquote' }, branches, [...around, {}]);
      case 'bullet_list_open':
      case 'ordered_list_open':
        return this.readList(branch, around);
      case 'table_open':
        return this.readTable(branches, map, around);
      default:
        return undefined;
    }
  }

  private readCode({ type, info, content, markup }: Token, map: [number, number], around: Around): Editable {
    const [start, end] = this.spanOf(map, around);
    const code = content.replace(/\n$/, '');
    const block = { type: 'codeBlock', attrs: { language: info.trim() || null }, content: textOf(code) };
    if (type === 'code_block') {
      const before = this.source.slice(this.starts[map[0]], start);
      const inCode = code.length - code.replace(/^[ \t]+/, '').length;
      const own = / {0,3}\t$| {0,4}$/.exec(before.slice(0, before.length - inCode))?.[0].length ?? 0;
      return { ...block, span: [around.length > 0 ? start - own - inCode : start - before.length, end] };
    }
    const isClosed = map[1] - map[0] === (content ? code.split('\n').length : 0) + 2;
    return { ...block, sign: isClosed ? undefined : markup };
  }

  private readInside(container: Editable, branches: Branch[], around: Around): Editable | undefined {
    const content: Editable[] = [];
    let done = 0;
    for (const branch of branches) {
      const { map } = branch.token;
      if (!map) return undefined;
      if (map[0] >= done) content.push(this.read(branch, map, around));
      done = map[1];
    }
    const first = content[0]?.span?.[0];
    if (first === undefined) return { ...container, content: [{ type: 'paragraph' }] };
    return { ...container, content, indent: this.indentAt(first) };
  }

  private readList({ token, branches }: Branch, around: Around): Editable | undefined {
    const isOrdered = token.type === 'ordered_list_open';
    const start = Number(token.attrGet('start') ?? 1);
    const content: Editable[] = [];
    let number = start;
    for (const branch of branches) {
      const item = this.readItem(branch, around);
      if (!item) return undefined;
      const value = Number(branch.token.attrGet('value') ?? number);
      content.push({ ...item, attrs: { ...item.attrs, value: value === number ? null : value } });
      number = value + 1;
    }
    const list = isOrdered ? { type: 'orderedList', attrs: { start } } : { type: 'bulletList' };
    return { ...list, content, sign: token.markup, indent: this.indentAt(content[0]?.span?.[0] ?? 0) };
  }

  private readItem({ token: { map }, branches }: Branch, around: Around): Editable | undefined {
    if (!map) return undefined;
    const inline = branches[0]?.token.type === 'paragraph_open' ? branches[0].branches[0]?.token : undefined;
    const words = inline?.children?.[0];
    const task = words && TASK.test(inline.content) && /^\[.\] /.exec(words.content)?.[0];
    if (task) for (const token of [inline, words]) token.content = token.content.slice(task.length);
    const item = this.readInside(
      { type: 'listItem', attrs: { checked: task ? task !== '[ ] ' : null }, span: this.spanOf(map, around) },
      branches,
      [...around, { itemLine: map[0] }],
    );
    const first = item?.content?.[0]?.span;
    if (task && first) first[0] += task.length;
    return item;
  }

  private readTable(parts: Branch[], [first]: [number, number], around: Around): Editable {
    const content = parts
      .flatMap(({ branches }) => branches)
      .map(({ token, branches: cells }) => ({
        type: 'tableRow',
        span: this.spanOf(token.map ?? [first, first + 1], around),
        content: cells.map(({ token: cell, branches: [inline] }) => ({
          type: 'tableCell',
          attrs: { align: cell.attrGet('style')?.toString().replace('text-align:', '') ?? null },
          content: [{ type: 'paragraph', ...(inline && readInline(inline.token, true)) }],
        })),
      }));
    return { type: 'table', content };
  }
}
