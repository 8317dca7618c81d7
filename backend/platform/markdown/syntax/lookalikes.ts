// What Markdown would read as markup, though in a post it is nearly always code that was typed without backticks.
import type { MarkdownIt, StateInline } from 'markdown-it';
import { matchAt } from './scanning.js';

const SPECIAL_NAME = 'init|main|name|file|dict|class|proto|dirname|pycache|tests|attribute|int128|FILE|LINE';
const CODE = new RegExp(
  [
    // 2*3*4, a*(b+c), 2**8 and src/*/a
    String.raw`(?<=[a-zA-Z\d)\]])\*(?=[a-zA-Z\d(])|(?<=[a-zA-Z\d)])\*\*(?=\d)|(?<=\/)\*\*?(?=[/.]\S)`,
    // __init__, a.__b__ and __c__()
    String.raw`__(?:${SPECIAL_NAME})__|(?<=\w\.)__\w{1,40}__|__\w{1,40}__(?=\(|\.[a-z])`,
    // calls[0]() would be a link to nowhere, and [](https://…) one that cannot be seen.
    String.raw`\[(?=[^[\]\n]{0,200}\]\(\))|\[(?= ?\]\()`,
  ].join('|'),
  'y',
);

export function lookalikes(parser: MarkdownIt): void {
  parser.inline.ruler.before('emphasis', 'lookalike', (state: StateInline, probing: boolean) => {
    const [code] = matchAt(CODE, state.src, state.pos) ?? [];
    if (!code || CODE.lastIndex > state.posMax) return false;
    const last = state.delimiters.at(-1);
    // The second star of `*un*safe` ends what the first began.
    if (last?.marker === code.charCodeAt(0) && last.open && !last.close) return false;
    if (!probing) state.pending += code;
    state.pos += code.length;
    return true;
  });
}
