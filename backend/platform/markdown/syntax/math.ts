import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';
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

// A dollar is more often money or a shell's: `$5 and $10`, `$PATH:$HOME` and `$(a)/$(b)` are no formulas.
// @mdit/plugin-tex takes the last two for formulas.
const FORMULA =
  /(?<![\w$])(?:\$\$(?<display>[^$`]{1,4000})\$\$|\$`(?<quoted>[^`\n]{1,1000})`\$|\$(?!\s)(?<inline>(?:\\.|[^$`\n\\]){1,1000})(?<![\s/:])\$)(?![\w$({])/y;

// TeX runs words together, so two in a row are a sentence: `$5 or 10$`, `echo $$ and $$`, `$5或10$`.
const SENTENCE =
  /[\p{L}\d][,.;:]?\s+\p{L}{2,30}(?![\p{L}_^(])|\p{L}{2}[,.;:]?\s+[\p{L}\d]|[\p{sc=Han}\p{sc=Hira}\p{sc=Hang}]/u;
// A range of prices, and an editor's or a shell's variable: `$5-10$`, `$PROJECT_DIR$`, `$HOME/bin$`.
const NO_FORMULA = /^\d[\d.,]*(?:[–~]|-|, )\d[\d.,]*$|^[A-Z]{4,}[\w/]*$|%/;

function isFormula(tex: string, display: boolean): boolean {
  if (/\\[a-z]/i.test(tex)) return true;
  if (!display) return !SENTENCE.test(tex.replace(/\{[^{}]*\}/g, '{}')) && !NO_FORMULA.test(tex);
  return /[\^{]|\b\w_|\s=\s/.test(tex) || !(SENTENCE.test(tex) || /\s\p{L}{3}|^[\s\p{P}]*$/u.test(tex));
}

export function math(parser: MarkdownIt): void {
  parser.inline.ruler.after('escape', 'formula', readFormula);
  parser.block.ruler.before('table', 'formula', readDisplayed, INTERRUPTS);
}

function readFormula(state: StateInline, probing: boolean): boolean {
  const match = state.src[state.pos] === '$' && matchAt(FORMULA, state.src, state.pos);
  if (!match || state.pos + match[0].length > state.posMax) return false;
  const { display, quoted, inline } = match.groups ?? {};
  if (!quoted && !isFormula(display ?? inline ?? '', !!display)) return false;
  if (!probing)
    Object.assign(state.push('formula', '', 0), { content: display ?? quoted ?? inline, block: !!display });
  state.pos += match[0].length;
  return true;
}

function readDisplayed(state: StateBlock, line: number, end: number, probing: boolean): boolean {
  const start = startOf(state, line);
  if (!state.src.startsWith('$$', start) || indentOf(state, line) > 3) return false;
  const past = pastNext(state, '$$', start + 2);
  if (past > endOf(state, end - 1) || pastNext(state, '```', start) < past) return false;
  const last = lineHolding(state, line, past);
  if (state.src.slice(past, endOf(state, last)).trim()) return false;
  const content = state
    .getLines(line, last + 1, state.blkIndent, false)
    .trim()
    .slice(2, -2)
    .trim();
  const standsAlone = textAt(state, line) === '$$' && textAt(state, last) === '$$';
  if (!content || !(standsAlone || isFormula(content, true))) return false;
  if (!probing) pushBlock(state, 'formula', [line, last + 1], { content });
  return true;
}
