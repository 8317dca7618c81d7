// The editor's document as Markdown. What the writer did not touch is copied from the text that was opened.
import type { Node } from '@tiptap/pm/model';
import { pairUp, type Origin } from './origin';
import { asParagraphLine, fenceFor, linesOf, writeLine } from './write-inline';

/** A block's text begins after the signs of what is around it. Its further lines hold those signs, as `indent`. */
interface Written {
  node: Node;
  origin?: Origin;
  text: string;
}

const RULES: Record<string, string> = { left: ':--', center: ':-:', right: '--:' };

const isList = ({ type }: Node): boolean => type.name.endsWith('List');
function endsInParagraph(node: Node): boolean {
  const last = node.children.findLast((child) => child.isLeaf || child.childCount > 0);
  return node.isTextblock || !last ? node.type.name === 'paragraph' : endsInParagraph(last);
}
const indented = (text: string, indent: string): string =>
  text.replace(/\n(?=(\n?))/g, (_, blank) => `\n${blank ? indent.trimEnd() : indent}`);
const sameLine = (a: Node[], b: Node[]): boolean =>
  a.length === b.length && a.every((node, at) => b[at]?.eq(node));

export const codeBlock = (code: string, language = ''): string =>
  `${fenceFor(code, 3)}${language.replaceAll('`', '')}\n${code}\n${fenceFor(code, 3)}`;

export const writeMarkdown = (doc: Node, source = '', origin?: Origin): string =>
  new Writer(source).block(doc, origin, '');

class Writer {
  constructor(private readonly source: string) {}

  block(node: Node, origin: Origin | undefined, indent: string): string {
    if (origin?.node.eq(node)) return this.source.slice(origin.start, origin.end);
    const { textContent: text, attrs } = node;
    switch (node.type.name) {
      case 'paragraph':
        return indented(this.paragraph(node, origin), indent);
      case 'heading': {
        const title = this.oneLine(node).replace(/(?<=^|\s)#+$/, '\\$&');
        return title && `${'#'.repeat(attrs.level)} ${title}`;
      }
      case 'horizontalRule':
        return '***';
      case 'codeBlock':
        return text && indented(codeBlock(text, attrs.language ?? ''), indent);
      case 'markup':
        return indented(text.trim(), indent);
      case 'table':
        return this.table(node, origin, indent);
      case 'blockquote':
        return this.container(node, origin, '> ', `${indent}> `);
      default:
        return this.container(node, origin, '', indent);
    }
  }

  private paragraph(node: Node, origin?: Origin): string {
    const opened = origin?.lines ? linesOf(origin.node) : [];
    const lines = linesOf(node).map((line, at, all) => {
      const was = [at, at + opened.length - all.length].find(
        (place) => opened[place] && sameLine(opened[place], line),
      );
      // A lone backtick could pair with a new one, and what is text in a later line may begin a block in the first.
      const isSafe =
        was !== undefined &&
        (was === 0) === (at === 0) &&
        !line.some(({ text }) => /`|<!--/.test(text ?? ''));
      return (isSafe && origin?.lines?.[was]) || asParagraphLine(writeLine(line, node));
    });
    const filled = lines.slice(Math.max(0, lines.findIndex(Boolean)), lines.findLastIndex(Boolean) + 1);
    return filled.map((line) => line || '\\').join('\n');
  }

  private oneLine(node: Node): string {
    const lines = linesOf(node).map((line) => writeLine(line, node).replaceAll('\n', ' '));
    return lines.slice(0, lines.findLastIndex(Boolean) + 1).join('<br>');
  }

  private table(node: Node, origin: Origin | undefined, indent: string): string {
    const aligns = (table: Node): string[] =>
      table.child(0).children.map(({ attrs }) => RULES[attrs.align] ?? '---');
    const oldHeader =
      origin && String(aligns(origin.node)) === String(aligns(node)) ? origin.children[0] : undefined;
    const pairs = pairUp(node.children, origin?.children ?? []);
    const [header, ...rows] = node.children.map((row, at) => {
      const was = pairs[at];
      const prefix = at === 0 ? '' : was?.index ? this.prefixOf(was) : indent;
      if (oldHeader && was?.node.eq(row) && (at > 0 || was === oldHeader))
        return prefix + this.source.slice(was.start, was.end);
      const cells = row.children.map((cell) => {
        const kept = was?.children.find((old) => old.node.eq(cell))?.children[0]?.lines?.[0];
        const text =
          kept ??
          cell.children
            .map((paragraph) => this.oneLine(paragraph))
            .filter(Boolean)
            .join('<br>');
        return text.replaceAll('|', '\\|');
      });
      return `${prefix}| ${cells.join(' | ')} |`;
    });
    const hyphens = oldHeader && this.source.slice(oldHeader.end + 1).split('\n', 1)[0];
    return [header, hyphens ?? `${indent}| ${aligns(node).join(' | ')} |`, ...rows].join('\n');
  }

  /** What stands before a block on its first line. */
  private prefixOf({ start }: Origin): string {
    return this.source.slice(this.source.lastIndexOf('\n', start - 1) + 1, start);
  }

  /** `opening` and `indent` are for one that is new. */
  private container(node: Node, given: Origin | undefined, opening: string, fresh: string): string {
    const origin = given?.indent === undefined ? undefined : given;
    const [olds, indent] = [origin?.children ?? [], origin?.indent ?? fresh];
    const pairs = pairUp(node.children, olds);
    const blocks: Written[] = [];
    let number: number = node.attrs.start ?? 1;
    node.forEach((child, _, at) => {
      const block = { node: child, origin: pairs[at] };
      // After a list, indented code would be read as part of it.
      const before = blocks.at(-1);
      if (before && isList(before.node) && !follows(before, block) && child.type.name === 'codeBlock')
        block.origin = undefined;
      number = child.attrs.value ?? number;
      const sign =
        node.type.name === 'orderedList' ? `${number}${origin?.sign ?? '.'}` : (origin?.sign ?? '-');
      const text = isList(node)
        ? this.item(block, sign, blocks.length, indent)
        : this.block(child, block.origin, indent);
      if (text) blocks.push({ ...block, text });
      if (text) number++;
    });
    const [first, last] = [blocks[0], blocks.at(-1)];
    if (!first || !last) return '';

    const keepsHead = origin && olds[0] && (node.type.name !== 'doc' || first.origin === olds[0]);
    const head = keepsHead ? this.source.slice(origin.start, olds[0]?.start) : opening;
    const tail =
      origin && last.origin && last.origin === olds.at(-1)
        ? this.source.slice(last.origin.end, origin.end)
        : '';
    return (
      head +
      blocks.map((block, at) => this.gap(blocks[at - 1], block, indent, olds) + block.text).join('') +
      tail
    );
  }

  private item({ node, origin }: Omit<Written, 'text'>, sign: string, place: number, indent: string): string {
    // Only a paragraph can follow a checkbox.
    const first = node.children.find((child) => child.isLeaf || child.childCount > 0);
    const losesBox = node.attrs.checked !== null && first?.type.name !== 'paragraph';
    const box = node.attrs.checked === null || losesBox ? '' : `[${node.attrs.checked ? 'x' : ' '}] `;
    const old = origin && /^[-*+]|^\d+[.)]/.exec(this.source.slice(origin.start, origin.start + 10))?.[0];
    const opened = old && !losesBox && (origin.node.eq(node) || origin.indent !== undefined);
    // A list that numbers every item 1 may go on doing so.
    const keepsSign = origin?.index === place || (place > 0 && /^1\D/.test(old ?? '') && origin?.index !== 0);
    if (!opened || !(keepsSign || old.length === sign.length))
      return this.container(node, undefined, `${sign} ${box}`, indent + ' '.repeat(sign.length + 1));
    const text = this.block(node, origin, indent);
    const ticked = origin.node.attrs.checked === node.attrs.checked ? text : text.replace(/\[[ xX]\] /, box);
    return keepsSign || !text ? ticked : sign + ticked.slice(old.length);
  }

  private gap(before: Written | undefined, block: Written, indent: string, olds: Origin[]): string {
    if (!before) return '';
    const { node, origin } = block;
    const between = (a?: Origin, b?: Origin): string => (a && b ? this.source.slice(a.end, b.start) : '');
    const isParted = (gap: string): boolean => /\n.*\n/.test(gap);
    if (follows(before, block)) {
      const gap = between(before.origin, origin);
      // Right below a list or quotation that has changed, a paragraph could be read as going on with it.
      const mayRunOn =
        !before.node.isTextblock &&
        !before.origin?.node.eq(before.node) &&
        endsInParagraph(before.node) &&
        !/\n[> ]*$/.test(before.text) &&
        /^(paragraph|table)$/.test(node.type.name);
      if (isParted(gap) || !mayRunOn) return gap;
    }
    const isTight =
      node.type.name === 'listItem'
        ? !isParted(between(olds[0], olds[1]))
        : indent.endsWith('  ') &&
          before.node.type.name === 'paragraph' &&
          isList(node) &&
          /^(?:[-*+]|1[.)]) +\S/.test(block.text);
    const isUnclosed =
      before.node.type.name === 'codeBlock' && before.origin?.sign && before.origin.node.eq(before.node);
    // The later lines of a list or of code are indented to fit the first.
    const keepsIndent = origin?.index && /List$|^listItem|^codeBlock/.test(node.type.name);
    const own = keepsIndent ? this.prefixOf(origin) : indent;
    return `${isUnclosed ? `\n${indent}${before.origin?.sign}` : ''}\n${isTight ? '' : `${indent.trimEnd()}\n`}${own}`;
  }
}

const follows = (before: Pick<Written, 'origin'>, { origin }: Pick<Written, 'origin'>): boolean =>
  origin !== undefined && before.origin?.index === origin.index - 1;
