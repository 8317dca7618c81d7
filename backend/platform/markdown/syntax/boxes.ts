// Every spelling of a box or a tab gives the same tokens: `box_open`, what it holds, and `box_close`.
// The plugins misread: markdown-it-container a `:::tip` in a `:::tip`, @mdit/plugin-alert `> [!TIP] Title`,
// and markdown-it-github-alerts an alert that holds a quotation.
import type { MarkdownIt, StateBlock, StateCore } from 'markdown-it';
import { indentOf, INTERRUPTS, pushBlock, readIndented, textAt } from './scanning.js';

const KINDS_BY_TONE = {
  blue: 'note info abstract summary tldr todo',
  green: 'tip hint success check done question help faq',
  purple: 'important example',
  amber: 'warning attention',
  red: 'caution danger error failure fail missing bug',
  gray: 'details quote cite',
};
export const TONES = new Map(
  Object.entries(KINDS_BY_TONE).flatMap(([tone, kinds]) => kinds.split(' ').map((kind) => [kind, tone])),
);

const ALERT = /^\[!(note|tip|important|warning|caution)\](?:[ \t]+([^\n]*))?(?:\n|$)/i;
const COLONS =
  /^:{3,}(?: ?([a-z][\w-]*)|([A-Z][\w-]*)| (TIP|NOTE|INFO|WARNING|DANGER|Tip|Note|Info|Warning))(?![\w.])(.*)$/;
const INDENTED = /^(!!!|\?\?\?\+?) ?([\w-]+)( [\w -]*)?(?:"(.*)")?$|^(===[+!]{0,2}) +"(.*)"$/;

/** GitHub's `> [!NOTE]`. */
export function alerts(parser: MarkdownIt): void {
  parser.core.ruler.after('block', 'alerts', ({ tokens }: StateCore) => {
    tokens.forEach((quote, index) => {
      if (quote.type !== 'blockquote_open' || tokens[index + 1]?.type !== 'paragraph_open') return;
      const inline = tokens[index + 2];
      const alert = ALERT.exec(inline?.content ?? '');
      if (!inline?.map || !alert) return;
      Object.assign(quote, { type: 'box_open', info: alert[1]?.toLowerCase(), content: alert[2] ?? '' });
      inline.content = inline.content.slice(alert[0].length);
      inline.map = [inline.map[0] + 1, inline.map[1]];
    });
  });
}

export function boxes(parser: MarkdownIt): void {
  parser.block.ruler.before('table', 'colon_box', readColons, INTERRUPTS);
  parser.block.ruler.before('table', 'indented_box', readIndentedBox, INTERRUPTS);
}

/** `:::tip Title` and `:::`. The tree pairs them, so boxes nest whatever the number of colons. */
function readColons(state: StateBlock, line: number, _end: number, probing: boolean): boolean {
  const text = textAt(state, line);
  if (!text.startsWith(':::') || indentOf(state, line) > 3) return false;
  const opening = COLONS.exec(text);
  if (probing) return true;
  if (!opening) {
    pushBlock(state, 'colons_close', [line, line + 1], {
      markup: text,
      content: text.replace(/^[:\s]+/, ''),
    });
    return true;
  }
  const rest = opening[4]?.trim() ?? '';
  const [, bracketed, plain] = /^(?:\[(.*)\]|(.*?))(?:\{[^{}]*\})?$/.exec(rest.replace(/:::$/, '')) ?? [];
  pushBlock(state, 'colons_open', [line, line + 1], {
    info: (opening[1] ?? opening[2] ?? opening[3])?.toLowerCase(),
    content: (bracketed ?? plain)?.trim(),
    markup: /\{ ?open ?\}$/.test(rest) ? '+' : '',
  });
  if (rest.endsWith(':::')) pushBlock(state, 'colons_close', [line, line + 1]);
  return true;
}

/** `!!! note "Title"`, `??? note` and `=== "Tab"`, with what is indented below them. */
function readIndentedBox(state: StateBlock, line: number, end: number, probing: boolean): boolean {
  const match = indentOf(state, line) < 4 && INDENTED.exec(textAt(state, line));
  if (!match) return false;
  const [, mark, kind = '', words = '', title, tabMark, label] = match;
  const first = state.skipEmptyLines(line + 1);
  const indent = first < end ? indentOf(state, first) : 0;
  const isKnown = TONES.has(kind.toLowerCase());
  // `!!! this is important` is only an exclamation.
  if (!isKnown && (title ?? label) === undefined && indent <= indentOf(state, line)) return false;
  if (probing) return true;
  const unquoted = /^ *(inline( end)?)? *$/.test(words) ? '' : `${isKnown ? '' : kind}${words}`.trim();
  pushBlock(state, tabMark ? 'tab_open' : 'box_open', [line, line + 1], {
    nesting: 1,
    info: kind.toLowerCase(),
    content: title ?? label ?? unquoted,
    markup: title === '' ? 'untitled' : (mark ?? tabMark),
  });
  if (indent > indentOf(state, line))
    readIndented(state, first, end, Math.min(indent, indentOf(state, line) + 4));
  pushBlock(state, 'box_close', [line, state.line], { nesting: -1 });
  return true;
}
