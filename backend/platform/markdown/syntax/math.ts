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
} from './scanning.js';

// A dollar is more often money or a shell's: `$5 and $10`, `$PATH:$HOME` and `$(a)/$(b)` are no formulas.
// @mdit/plugin-tex takes the last two for formulas.
const FORMULA =
  /(?<![\w$])(?:\$\$(?<display>[^$`]{1,4000})\$\$|\$`(?<quoted>[^`\n]{1,1000})`\$|\$(?!\s)(?<inline>(?:\\.|[^$`\n\\]){1,1000})(?<![\s/:])\$)(?![\w$({])/y;

export function math(parser: MarkdownIt): void {
  parser.inline.ruler.after('escape', 'formula', readFormula);
  parser.block.ruler.before('table', 'formula', readDisplayed, INTERRUPTS);
}

function readFormula(state: StateInline, probing: boolean): boolean {
  const match = state.src[state.pos] === '$' && matchAt(FORMULA, state.src, state.pos);
  if (!match || state.pos + match[0].length > state.posMax) return false;
  const { display, quoted, inline } = match.groups ?? {};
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
  if (content && !probing) pushBlock(state, 'formula', [line, last + 1], { content });
  return content !== '';
}
