// What Material for MkDocs and its Python extensions add, beside `!!!` boxes and `===` tabs.
import type { MarkdownIt, StateBlock, StateCore, StateInline } from 'markdown-it';
import abbreviations from 'markdown-it-abbr';
import definitionLists from 'markdown-it-deflist';
import { indentOf, INTERRUPTS, matchAt, pushBlock, textAt } from './scanning.js';

const SLASHES = /^(\/{3,})(?: *([a-z][\w-]*) *(?:\| *(.*))?)?$/i;
const OPTION = /^(\w+): *(.*)$/;
const ICON =
  /(?<!\w):(?:material|octicons|fontawesome|simple|lucide)-([a-z\d-]{1,60}):(?:\{[^{}\n]{0,100}\})?/y;
const KEYS = /(?<![\w+])\+\+(\w[\w-]{0,20}(?:\+[\w-]{1,20}){0,5})\+\+(?![\w+])/y;
const REFERENCE = /(?<![\w\])])\[[^[\]\n]{1,200}\]\[[^[\]\n]{0,200}\]/y;
// markdown-it-mark, -sub and -sup would also take `a==b and c==d`, `~/a:~/b`, `1~3天或5~7` and `x^2+y^2`.
const MARKS = [
  { tag: 'mark', pattern: /(?<![\w=])(==)(?![\s=])((?:[^=]|=(?!=)){1,1000})(?<!\s)==(?![\w=])/y },
  { tag: 'ins', pattern: /(?<![\w^])(\^\^)(?!\s)([^^]{1,1000})(?<!\s)\^\^(?![\w^])/y },
  { tag: 'sub', pattern: /(?<!~)(~)((?:[\p{L}\d+,=()-]|\\ ){1,40})~(?![\d~])/uy },
  {
    tag: 'sup',
    pattern: /(?<!\^)(\^)(\d{1,9}|(?:[\p{L}\d+,.=()®™*/−-]|\\ ){1,40}(?=\^(?![a-zA-Z({])))\^(?![\d^])/uy,
  },
];
// The plugin tries each of them at each letter of the text.
const MOST_ABBREVIATIONS = 300;

/** The icons that say something, as in a table of what is supported. The others adorn. */
const SIGNS: [RegExp, string][] = [
  [/\bcheck\b/, '✓'],
  [/\b(close|x|xmark)\b/, '✗'],
  [/\b(alert|warning)\b/, '⚠'],
  [/\barrow-right\b/, '→'],
];

export type SlashOptions = { style?: string; isChosen: boolean };

export function material(parser: MarkdownIt): void {
  parser.use(definitionLists).use(abbreviations);
  parser.core.ruler.before('abbr_replace', 'abbr_limit', limitAbbreviations);
  parser.block.ruler.before('table', 'slash_block', readSlashes, INTERRUPTS);
  parser.inline.ruler.push('icon', readIcon);
  parser.inline.ruler.push('keys', readKeys);
  parser.inline.ruler.push('marks', readMark);
  parser.inline.ruler.push('undefined_reference', readUndefinedReference);
}

function limitAbbreviations({ env }: StateCore): void {
  if (env.abbreviations)
    env.abbreviations = Object.fromEntries(Object.entries(env.abbreviations).slice(0, MOST_ABBREVIATIONS));
}

/** `/// tip | Title`, its indented options, and `///`. The tree pairs them by their number of slashes. */
function readSlashes(state: StateBlock, line: number, end: number, probing: boolean): boolean {
  const [, markup, kind, content = ''] =
    (indentOf(state, line) < 4 && SLASHES.exec(textAt(state, line))) || [];
  if (!markup) return false;
  if (probing) return true;
  const options = new Map<string | undefined, string | undefined>();
  let past = line + 1;
  const hasOptions = kind && past < end && OPTION.test(textAt(state, past));
  for (; hasOptions && past < end && !state.isEmpty(past) && indentOf(state, past) >= 4; past++) {
    const [, name, value] = OPTION.exec(textAt(state, past)) ?? [];
    options.set(name, value?.replace(/["']/g, '').toLowerCase());
  }
  const meta: SlashOptions = {
    style: options.get('type'),
    isChosen: options.get('open') === 'true' || options.get('select') === 'true',
  };
  pushBlock(state, kind ? 'slashes_open' : 'slashes_close', [line, past], {
    info: kind?.toLowerCase() ?? '',
    markup,
    content,
    meta,
  });
  return true;
}

function readIcon(state: StateInline, probing: boolean): boolean {
  const [written, name = ''] = matchAt(ICON, state.src, state.pos) ?? [];
  if (!written || ICON.lastIndex > state.posMax) return false;
  const isWholeLink = state.src[state.pos - 1] === '[' && state.src[ICON.lastIndex] === ']';
  const sign = SIGNS.find(([names]) => names.test(name))?.[1];
  const content = sign ?? (isWholeLink ? name.replace(/-\d+$/, '').replaceAll('-', ' ') : '');
  if (!probing) Object.assign(state.push(sign ? 'text' : 'unshown', '', 0), { content, markup: written });
  state.pos += written.length;
  return true;
}

function readKeys(state: StateInline, probing: boolean): boolean {
  const [written, keys = ''] = matchAt(KEYS, state.src, state.pos) ?? [];
  if (!written || KEYS.lastIndex > state.posMax) return false;
  state.pos += written.length;
  if (probing) return true;
  for (const [index, key] of keys.split('+').entries()) {
    if (index > 0) state.push('text', '', 0).content = '+';
    state.push('kbd_open', 'kbd', 1);
    state.push('text', '', 0).content = key
      .replaceAll('-', ' ')
      .replace(/\b\w/g, (first) => first.toUpperCase());
    state.push('kbd_close', 'kbd', -1);
  }
  return true;
}

/** `==marked==`, `^^inserted^^`, `H~2~O` and `x^2^`. */
function readMark(state: StateInline, probing: boolean): boolean {
  const { src, pos, posMax } = state;
  if (probing || !'=^~'.includes(src.charAt(pos))) return false;
  for (const { tag, pattern } of MARKS) {
    const [written, mark = '', words = ''] = matchAt(pattern, src, pos) ?? [];
    if (!written || pos + written.length > posMax) continue;
    state.push(`${tag}_open`, tag, 1);
    if (mark.length === 1) state.push('text', '', 0).content = words.replaceAll('\\ ', ' ');
    else {
      Object.assign(state, { pos: pos + mark.length, posMax: pos + mark.length + words.length });
      state.md.inline.tokenize(state);
    }
    state.push(`${tag}_close`, tag, -1);
    Object.assign(state, { pos: pos + written.length, posMax });
    return true;
  }
  return false;
}

/** `[text][name]` that no link rule took: the generator's plugins knew the name, and here it stays text. */
function readUndefinedReference(state: StateInline, probing: boolean): boolean {
  const [markup] = (!probing && matchAt(REFERENCE, state.src, state.pos)) || [];
  if (!markup) return false;
  Object.assign(state.push('unshown', '', 0), { content: '[', markup });
  state.pos++;
  return true;
}
