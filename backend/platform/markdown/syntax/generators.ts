// What Docusaurus, VitePress and MkDocs read as code or as settings. None of it is ever run.
// MDX's own parser is quadratic: 8 KB of `export const a = [` with an empty line after each item takes seconds.
import type { MarkdownIt, StateBlock, StateCore, StateInline } from 'markdown-it';
import type { Notes } from '../parser.js';
import { namesDeclaredIn } from './modules.js';
import {
  endOf,
  indentOf,
  INTERRUPTS,
  lineHolding,
  matchAt,
  pastNext,
  pushBlock,
  startOf,
  textAt,
} from './scanning.js';

const MODULE =
  /import\s(?:[\w\s,*$]{0,200}(?:\{[^{}]{0,2000}\})?\s*from\s)?\s*["']|export (?:const|let|var|async|function|default|class|[{*])/y;
const SECTION = /^<(?:(script)(?=[^>]*\ssetup\b)[^>]*>|(style)\b[^>]*>$|([Hh]ead)>)/;
const INCLUDE = /^(<<< |-+8<-+(\s|$)|\{[!%].*[!%]\}$)/;
const CONTENTS = /^(\[\[toc\]\]|\[TOC\])$/i;
const LONGEST_EXPORT_LINES = 200;
const MOST_MODULES = 200;
const MOST_VALUES = 1000;

const ATTRIBUTE = String.raw`(?:[#.][\p{L}\p{N}_][\p{L}\p{N}_:.-]*|[\w-]+ ?= ?(?:"[^"\n]*"|'[^'\n]*'|[^\s"'{}]+))`;
const ATTRIBUTES = String.raw`\{:? *${ATTRIBUTE}(?: +${ATTRIBUTE}){0,10} *\}`;
// A site may choose delimiters of its own, as in `%{#id}%`, `{{#id}}`, `{% #id %}` and `[#id]`.
const ATTRIBUTE_LIST = new RegExp(String.raw`${ATTRIBUTES}|%${ATTRIBUTES}%`, 'uy');
const OWN_ANCHOR = String.raw`[%@$({<[]{0,2}[{[][%:]? *#[\p{L}_][\p{L}\p{N}_:.-]* *%?[}\]][%@$)}>\]]{0,2}`;
const AFTER_HEADING = new RegExp(
  String.raw`\\?(?:%${ATTRIBUTES}%|${OWN_ANCHOR}|(?=\{(?::| *[#.]|.*(?: #|data-)))${ATTRIBUTES}|\{/\* *#[^\s*]+ *\*/\})$`,
  'u',
);
const EXPRESSION = /\{ *([^{}\n]{1,200})\}/y;
const STRING = /\{(["'])([^"'\n]{0,200})\1\}/y;
const TEMPLATE = /\{\{[^{}\n]{1,200}\}\}/y;

export function generators(parser: MarkdownIt): void {
  parser.block.ruler.before('table', 'unseen_code', readUnseenCode);
  parser.block.ruler.before('table', 'directive', readDirective, INTERRUPTS);
  parser.block.ruler.before('fence', 'mdx_code_block', readMdxCodeBlock);
  parser.inline.ruler.before('html_inline', 'braces', readBraces);
  parser.core.ruler.after('block', 'heading_ids', takeHeadingIds);
}

function readUnseenCode(state: StateBlock, line: number, end: number): boolean {
  if (indentOf(state, line) > 3) return false;
  const past = pastUnseenCode(state, line, end);
  if (past > endOf(state, end - 1)) return false;
  const last = lineHolding(state, line, past);
  if (state.src.slice(past, endOf(state, last)).trim()) return false;
  pushBlock(state, 'unseen', [line, last + 1], { content: state.src.slice(startOf(state, line), past) });
  return true;
}

function pastUnseenCode(state: StateBlock, line: number, end: number): number {
  const start = startOf(state, line);
  if (state.src.startsWith('{/*', start)) return pastNext(state, '*/}', start);
  const section = SECTION.exec(textAt(state, line));
  if (section) return pastNext(state, `</${section[1] ?? section[2] ?? section[3]}>`, start);
  if (state.level > 0) return Infinity;
  return matchAt(MODULE, state.src, start) ? pastModule(state, line, end) : Infinity;
}

/** Counts one more use of something that a text may have only so much of. */
function spend({ env }: StateBlock | StateInline, kind: 'modules' | 'values'): number {
  return (env[kind] = Number(env[kind] ?? 0) + 1);
}

/** MDX wants an empty line after its code, but an import of one line is often seen without. */
function pastModule(state: StateBlock, line: number, end: number): number {
  if (spend(state, 'modules') > MOST_MODULES) return Infinity;
  const names = ((state.env as Notes).names ??= new Map<string, string | undefined>());
  for (const past of new Set([pastBrackets(state, line, end), endOf(state, line)])) {
    const code = state.src.slice(startOf(state, line), past);
    const declared = past < Infinity && namesDeclaredIn(code, (name) => names.has(name));
    if (!declared) continue;
    for (const [name, text] of declared) names.set(name, text);
    return past;
  }
  return Infinity;
}

/** The first empty line outside all brackets. */
function pastBrackets(state: StateBlock, first: number, end: number): number {
  let depth = 0;
  for (let line = first; line < Math.min(end, first + LONGEST_EXPORT_LINES); line++) {
    const text = textAt(state, line);
    if (depth > 0 && line > first && /^(export|import) /.test(text)) break;
    for (const [bracket] of text.matchAll(/[()[\]{}]/g)) depth += '([{'.includes(bracket) ? 1 : -1;
    if (depth <= 0 && (line + 1 === end || state.isEmpty(line + 1))) return endOf(state, line);
  }
  return Infinity;
}

/** The page has its own list of contents, and the import has put in each included file that it found. */
function readDirective(state: StateBlock, line: number, _end: number, probing: boolean): boolean {
  const content = textAt(state, line);
  const type = CONTENTS.test(content) ? 'unseen' : INCLUDE.test(content) && 'include';
  if (!type || indentOf(state, line) > 3) return false;
  if (!probing) pushBlock(state, type, [line, line + 1], { content });
  return true;
}

/** Docusaurus reads what such a fence holds as part of the page. */
function readMdxCodeBlock(state: StateBlock, line: number, end: number): boolean {
  const fence = /^(`{3,}) ?mdx-code-block$/.exec(textAt(state, line))?.[1];
  if (!fence || state.env.inMdxCodeBlock) return false;
  let last = line + 1;
  while (last < end && textAt(state, last) !== fence && (state.isEmpty(last) || indentOf(state, last) >= 0))
    last++;
  const { lineMax } = state;
  state.lineMax = last;
  state.env.inMdxCodeBlock = true;
  state.md.block.tokenize(state, line + 1, last);
  state.env.inMdxCodeBlock = false;
  state.lineMax = lineMax;
  state.line = last < end && textAt(state, last) === fence ? last + 1 : last;
  return true;
}

function readBraces(state: StateInline, probing: boolean): boolean {
  const { src, pos } = state;
  if (src[pos] !== '{' && !src.startsWith('%{', pos)) return false;
  const take = (type: string, past: number, content = src.slice(pos, past)): boolean => {
    if (past > state.posMax) return false;
    if (!probing) Object.assign(state.push(type, '', 0), { content });
    state.pos = past;
    return true;
  };
  if (src.startsWith('{/*', pos)) return take('unseen', pastNext(state, '*/}', pos));
  // After plain text, as in `if (a){b=1}`, braces are text too.
  const followsElement = state.pending === '' && /[)\]`*]/.test(src.charAt(pos - 1));
  if ((followsElement || src.startsWith('{:', pos)) && matchAt(ATTRIBUTE_LIST, src, pos))
    return take('attributes', ATTRIBUTE_LIST.lastIndex);
  if (matchAt(TEMPLATE, src, pos)) return take('template', TEMPLATE.lastIndex);
  const [, code = ''] = matchAt(EXPRESSION, src, pos) ?? [];
  const { names } = state.env as Notes;
  const value = names?.get(code.trim());
  if (value !== undefined && spend(state, 'values') <= MOST_VALUES)
    return take('text_special', EXPRESSION.lastIndex, value);
  if (/^(props|frontMatter)\./.test(code) || code.match(/[\w$]+/g)?.some((name) => names?.has(name)))
    return take('template', EXPRESSION.lastIndex);
  const string = matchAt(STRING, src, pos);
  // `{"a"}` in prose is a set or a piece of JSON; JSX needs the form for spaces and signs.
  return !!string && !/[\p{L}\p{N}]/u.test(string[0]) && take('text_special', STRING.lastIndex, string[2]);
}

function takeHeadingIds({ tokens }: StateCore): void {
  tokens.forEach((heading, index) => {
    const inline = tokens[index + 1];
    if (heading.type !== 'heading_open' || !inline) return;
    const attributes = AFTER_HEADING.exec(inline.content.slice(-500))?.[0];
    if (!attributes) return;
    inline.content = inline.content.slice(0, -attributes.length).trimEnd();
    heading.info = /[{[%:\s*]#([^\s}\]%*]+)/.exec(attributes)?.[1] ?? '';
  });
}
