// One line of the editor as Markdown. Whatever the renderer would read as markup is escaped, and little else.
import type { Mark, Node } from '@tiptap/pm/model';

const CJK = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}，。；：！？、`;
// Beside anything else, stars may be read as text, and a tag is written instead.
const MAY_OPEN = new RegExp(String.raw`[\s(（${CJK}]`, 'u');
const MAY_CLOSE = new RegExp(String.raw`[\s.,;:!?)）${CJK}]`, 'u');
const EFFECTS: Record<string, [sign: string, tag: string]> = {
  bold: ['**', 'strong'],
  italic: ['*', 'em'],
  strike: ['~~', 'del'],
};

const SPECIAL = new RegExp(
  [
    String.raw`\\(?![\p{L}\d])`,
    String.raw`(?<!\S )\*|\*(?! \S)`,
    String.raw`(?<![\p{L}\d])_|_(?![\p{L}\d])`,
    '[`[]',
    String.raw`(?<![^~\s] ?)~|~(?! ?[^~\s])`,
    '<(?! )',
    String.raw`&(?=#?\w+;)`,
    String.raw`(?<![a-zA-Z\d]):(?=[\w+-]+:(?![a-zA-Z\d]))`,
  ].join('|'),
  'gu',
);
const ADDRESS =
  /(https?:\/\/[^\s<>，。；：！？、（）【】《》「」“”]*[^\s<>，。；：！？、（）【】《》「」“”.,;:!?)'"\]])/i;
const PLAIN_ADDRESS = /^https?:\/\/[a-z\d.-]+(?::\d+)?(?:\/[\w/.#?=&%+-]*)?(?<=[a-z\d/])$/i;

/** Stands for a neighbour that is markup. */
const MARKUP = '*';

interface Place {
  before: string;
  after: string;
  open: readonly Mark[];
  /** Two dollar signs in a paragraph may enclose a formula. */
  dollars: boolean;
}

const inLink = ({ open }: Place): boolean => open.some(({ type }) => type.name === 'link');

function escaped(text: string, place: Place): string {
  const safe = text.replace(SPECIAL, '\\$&');
  const priced = place.dollars ? safe.replaceAll('$', '\\$') : safe;
  return inLink(place) ? priced.replaceAll(']', '\\]') : priced;
}

/** The renderer reads an address to its end, backslashes and all, so one is never escaped but fenced in. */
const address = (url: string, before: string, after: string): string =>
  PLAIN_ADDRESS.test(url) && /[\s(]$/.test(before) && /^(?:[.,;:!?)]?\s|[，。；])/.test(after)
    ? url
    : `<${url}>`;

function words(text: string, place: Place): string {
  const parts = inLink(place) ? [text] : text.split(ADDRESS);
  const written = parts.map((part, at) =>
    at % 2
      ? address(
          part,
          place.open.length > 0 ? MARKUP : place.before + parts[at - 1],
          parts[at + 1] + (at + 2 < parts.length ? MARKUP : place.after),
        )
      : escaped(part, place),
  );
  return written.join('').replace(/!$/, place.after.startsWith(MARKUP) ? '\\!' : '!');
}

export function fenceFor(code: string, least: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function codeSpan(code: string): string {
  const [fence, pad] = [fenceFor(code, 1), /^`|`$|^ .*\S.* $/.test(code) ? ' ' : ''];
  return fence + pad + code + pad + fence;
}

function target({ href, src = href, title, label }: Node['attrs']): string {
  if (label) return `[${label.toLowerCase()}]`;
  const url = String(src)
    .replace(/[\s<>\\]/g, encodeURIComponent)
    .replace(/[()]|&(?=#?\w+;)/g, '\\$&');
  return `(${url}${title ? ` "${title.replace(/["\\&]/g, '\\$&').replaceAll('\n', ' ')}"` : ''})`;
}

const isCode = ({ type }: Mark): boolean => type.name === 'code';

function leaf(node: Node, place: Place): string {
  const text = node.text?.replaceAll('\n', ' ');
  if (text) return node.marks.some(isCode) ? codeSpan(text) : words(text, place);
  if (node.type.name !== 'image') return node.attrs.source;
  return `![${node.attrs.alt.replace(/[[\]\\`*_<&~$]/g, '\\$&').replaceAll('\n', ' ')}]${target(node.attrs)}`;
}

function marked(nodes: Node[], mark: Mark, place: Place): string {
  const effect = EFFECTS[mark.type.name];
  const [only] =
    nodes.length === 1 && nodes[0]?.marks.every((own) => own === mark || own.isInSet(place.open))
      ? nodes
      : [];
  const isBare =
    !effect &&
    !mark.attrs.label &&
    ADDRESS.exec(only?.text ?? '')?.[0] === only?.text &&
    only?.text &&
    URL.parse(only.text)?.href === URL.parse(mark.attrs.href)?.href;
  if (isBare) return address(only.text ?? '', place.open.length > 0 ? MARKUP : place.before, place.after);

  const inner = run(nodes, { ...place, before: MARKUP, after: MARKUP, open: [...place.open, mark] });
  const core = inner.trim();
  if (!core) return inner;
  if (!effect) return `[${inner}]${target(mark.attrs)}`;
  const [lead, trail] = [inner.slice(0, inner.indexOf(core)), inner.slice(inner.indexOf(core) + core.length)];
  const [sign, tag] = effect;
  const fits =
    MAY_OPEN.test((place.before + lead).slice(-1)) && MAY_CLOSE.test((trail + place.after).charAt(0));
  return lead + (fits ? sign + core + sign : `<${tag}>${core}</${tag}>`) + trail;
}

function run(nodes: Node[], place: Place): string {
  const pending = (node: Node): Mark[] => node.marks.filter((mark) => !mark.isInSet(place.open));
  const plain = (node: Node | undefined): string | undefined =>
    node && (pending(node).length === 0 && node.text ? node.text : MARKUP);
  let written = '';
  for (let at = 0, node = nodes[0]; node; node = nodes[at]) {
    // Of the marks that begin here, the one that lasts longest goes outside.
    let [outer, end]: [Mark?, number?] = [];
    for (const mark of pending(node).filter((one) => !isCode(one))) {
      let past = at;
      while (mark.isInSet(nodes[past]?.marks ?? [])) past++;
      if (past > (end ?? at)) [outer, end] = [mark, past];
    }
    end ??= at + 1;
    const next = plain(nodes[end]);
    const after = next === undefined ? place.after : next + (end + 1 < nodes.length ? MARKUP : place.after);
    const here = { ...place, before: plain(nodes[at - 1]) ?? place.before, after };
    written += outer ? marked(nodes.slice(at, end), outer, here) : leaf(node, here);
    at = end;
  }
  return written;
}

/** A paragraph's, heading's or cell's content, parted at its breaks. */
export function linesOf(block: Node): Node[][] {
  const lines: Node[][] = [[]];
  block.forEach((node) => (node.type.name === 'hardBreak' ? lines.push([]) : lines.at(-1)?.push(node)));
  return lines;
}

export function writeLine(nodes: Node[], block: Node): string {
  const dollars =
    /\$[^]*\$/.test(block.textContent) || block.children.some(({ type }) => type.name === 'kept');
  return run(nodes, { before: ' ', after: ' ', open: [], dollars }).replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, '');
}

/** At the start of a line, more signs mean something: a heading, a list, a rule, a table's row of hyphens. */
export const asParagraphLine = (line: string): string =>
  line
    .replace(/^(?=#{1,6}(?:\s|$)|>|[-+](?:\s|$)|[-=:|][-=:|\s]*$)/, '\\')
    .replace(/^(\d{1,9})(?=[.)](?:\s|$))/, '$1\\')
    .replace(/^\s/, (space) => `&#${space.charCodeAt(0)};`);
