import type { Token } from 'markdown-it';
import { withEmoji } from '../tree/words.js';

type Attributes = Record<string, string | number | boolean | null>;

/** A node as ProseMirror writes it in JSON, and where in the source it came from. */
export interface Editable {
  type: string;
  attrs?: Attributes;
  content?: Editable[];
  text?: string;
  marks?: { type: string; attrs?: Attributes }[];
  /** From after the signs of the quotations and lists around it, to the end of its last line. */
  span?: [start: number, end: number];
  /** The source of each line, where each can be read without the others. */
  lines?: string[];
  /** What a further line inside this quotation, list or item begins with. */
  indent?: string;
  /** A list's bullet or the sign after its numbers; the fence that a code block lacks at its end. */
  sign?: string;
}

const MARKS: Record<string, string> = {
  strong: 'bold',
  b: 'bold',
  em: 'italic',
  i: 'italic',
  s: 'strike',
  del: 'strike',
};

function targetOf(token: Token, address: 'href' | 'src'): Attributes {
  const label: unknown = token.meta?.label;
  return {
    [address]: token.attrGet(address),
    title: token.attrGet('title'),
    label: typeof label === 'string' ? label : null,
  };
}

/** The tags among these that stand for a mark, and have their other half. */
function pairedTags(tokens: Token[]): Map<Token, { mark: string; nesting: number }> {
  const paired = new Map<Token, { mark: string; nesting: number }>();
  const open = new Map<string, Token>();
  for (const token of tokens) {
    const [, slash, name = ''] = (token.type === 'tag' && /^<(\/?)(\w{1,6})>$/.exec(token.content)) || [];
    const [mark, start] = [MARKS[name], open.get(name)];
    if (mark && !slash) open.set(name, token);
    else if (mark && start && open.delete(name))
      paired.set(start, { mark, nesting: 1 }).set(token, { mark, nesting: -1 });
  }
  return paired;
}

function sourceOf({ type, content, block, meta }: Token, around: string): string {
  if (type === 'footnote_ref') return `[^${String(meta?.label)}]`;
  if (type !== 'formula') return content;
  return block ? `$$${content}$$` : around.includes(`$\`${content}\`$`) ? `$\`${content}\`$` : `$${content}$`;
}

/** A paragraph's words. In a heading or a cell, which have `oneLine` of source, a <br> is a break. */
export function readInline(
  { children, content: source }: Token,
  oneLine = false,
): Pick<Editable, 'content' | 'lines'> {
  const tokens = children ?? [];
  const tags = pairedTags(tokens);
  const content: Editable[] = [];
  const depths = new Map<string, number>();
  let link: { type: string; attrs: Attributes; isBare: boolean } | undefined;
  let breaks = 0;
  let linesStandAlone = !source.includes('\\\n');

  const openMarks = (): NonNullable<Editable['marks']> => [
    ...(link ? [{ type: link.type, attrs: link.attrs }] : []),
    ...[...depths].flatMap(([type, depth]) => (depth > 0 ? { type } : [])),
  ];
  const add = (node: Editable): void => {
    if (node.text !== '') content.push({ ...node, marks: [...openMarks(), ...(node.marks ?? [])] });
  };

  tokens.forEach((token, index) => {
    const { type, content: text } = token;
    const { mark = MARKS[token.tag], nesting } = tags.get(token) ?? { nesting: token.nesting };
    if (mark) depths.set(mark, (depths.get(mark) ?? 0) + nesting);
    else if (type === 'link_open')
      link = { type: 'link', attrs: targetOf(token, 'href'), isBare: token.info === 'auto' };
    else if (type === 'link_close') link = undefined;
    else if (type === 'text') add({ type, text: link?.isBare ? text : withEmoji(text) });
    else if (type === 'code_inline') add({ type: 'text', text, marks: [{ type: 'code' }] });
    else if (type === 'image') {
      const alt = (token.children ?? []).map((child) => child.content).join('');
      add({ type, attrs: { ...targetOf(token, 'src'), alt } });
    } else if (type.endsWith('break') || (oneLine && type === 'tag' && /^<br ?\/?>$/i.test(text))) {
      breaks++;
      linesStandAlone &&= openMarks().length === 0;
      add({ type: 'hardBreak' });
    } else if (type !== 'text_special') add({ type: 'kept', attrs: { source: sourceOf(token, source) } });
    // Without its backslash, it would mention somebody.
    else if (/^[@#]$/.test(text) && /^[\p{L}\d_]/u.test(tokens[index + 1]?.content ?? ''))
      add({ type: 'kept', attrs: { source: token.markup, shown: text } });
    else add({ type: 'text', text });
  });

  const lines = source.split('\n');
  return { content, lines: linesStandAlone && lines.length === breaks + 1 ? lines : undefined };
}
