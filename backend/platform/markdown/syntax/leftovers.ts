// Words that Markdown drops without a sign, and that are kept here.
import type { MarkdownIt, StateBlock, StateCore, Token } from 'markdown-it';
import { pushBlock, textAt } from './scanning.js';

// markdown-it drops all that is nested 100 deep.
const DEEPEST = 90;
const ABSOLUTE = /^(https?:|mailto:|#)/i;
const ADDRESS = /^(\w+:|[#./@])|\.(mdx?|html|png|jpe?g|svg|gif)\b/i;
// Markdown's own way to write a comment: a link's definition that leads nowhere.
const IDLE_DEFINITION = /^[^\]]*\]:\s*(#|<>)(\s|$)/;

export function leftovers(parser: MarkdownIt): void {
  parser.block.ruler.before('code', 'too_deep', readTooDeep);
  parser.core.ruler.disable('strip_references');
  parser.core.ruler.before('inline', 'extra_cells', keepExtraCells);
  parser.core.ruler.before('inline', 'list_numbers', keepListNumbers);
  parser.core.ruler.before('inline', 'log_labels', forgetLogLabels);
  parser.core.ruler.after('inline', 'unused_definitions', keepUnusedDefinitions);
}

function readTooDeep(state: StateBlock, line: number): boolean {
  if (state.level < DEEPEST) return false;
  const content = textAt(state, line);
  pushBlock(state, 'inline', [line, line + 1], { content, children: [], info: 'paragraph' });
  return true;
}

/** A row with more cells than the header, often because of an `a || b`, ends in one cell with all the rest. */
function keepExtraCells({ tokens, src }: StateCore): void {
  let lines: string[] | undefined;
  let start = 0;
  tokens.forEach(({ type }, index) => {
    if (type === 'tr_open') start = index;
    if (type !== 'tr_close' || tokens[index - 1]?.type !== 'td_close') return;
    lines ??= src.split('\n');
    const row = (lines[tokens[start]?.map?.[0] ?? 0] ?? '').trimEnd();
    const cells = row.replace(/^[\s>]*\|?|(?<!\\)\|$/g, '').split(/(?<!\\)\|/);
    // A cell is three tokens.
    const [last, ...extra] = cells.slice((index - start - 1) / 3 - 1);
    const content = [last, ...extra].join('|').replaceAll('\\|', '|').trim();
    if (extra.join('').trim()) Object.assign(tokens[index - 2] ?? {}, { content });
  });
}

/** In a post, `404.` and then `500.` are not 404 and 405. */
function keepListNumbers({ tokens, env }: StateCore): void {
  if (!env.forum) return;
  const lists: { length: number; last?: string }[] = [];
  for (const token of tokens) {
    if (token.type === 'ordered_list_open') lists.push({ length: 0 });
    if (token.type === 'ordered_list_close') lists.pop();
    const list = token.type === 'list_item_open' && token.info && lists.at(-1);
    if (!list) continue;
    if (Number(token.info) > ++list.length && token.info !== list.last) token.attrSet('value', token.info);
    list.last = token.info;
  }
}

/** `[ERROR]: /var/log` defines no link for an `[ERROR]` that only ever begins a line. */
function forgetLogLabels({ env, src, md }: StateCore): void {
  if (!env.references) return;
  const withinLines = src.match(/(?<=.\[)[^[\]]+(?=\])|(?<=\[)[^[\]]+(?=\]\[\])/g) ?? [];
  const labels = new Set(withinLines.map(md.utils.normalizeReference));
  env.references = Object.fromEntries(
    Object.entries(env.references).filter(
      ([label, { href }]) => labels.has(label) || (env.forum ? ABSOLUTE : ADDRESS).test(href),
    ),
  );
}

const labelsIn = (tokens: Token[]): unknown[] =>
  tokens.flatMap(({ type, meta, children }) => [
    ...(type === 'link_open' || type === 'image' ? [meta?.label] : []),
    ...labelsIn(children ?? []),
  ]);

/** `[ERROR]: timeout` is a line of text. Only a manual may keep addresses in store that it does not use. */
function keepUnusedDefinitions({ tokens, env, src, md }: StateCore): void {
  if (!env.references) return;
  const used = new Set(labelsIn(tokens));
  const lines = src.split('\n');
  for (const token of tokens) {
    if (token.type !== 'reference_definition') continue;
    const written = lines.slice(...(token.map ?? [])).join('\n');
    const content = written.slice(written.indexOf('['));
    const address = content.slice(content.indexOf(']:') + 2).replace(/^\s*<?/, '');
    if (IDLE_DEFINITION.test(content)) Object.assign(token, { type: 'unseen', content });
    else if (!used.delete(token.meta?.label) && (env.forum || !ADDRESS.test(address))) {
      const children: Token[] = [];
      md.inline.parse(content, md, { ...env, references: undefined }, children);
      Object.assign(token, { type: 'inline', info: 'paragraph', content, children });
    }
  }
}
