import { codeSpan, link } from './markdown.js';

/** What an issue's text names, and only the rest of the export knows. */
export interface JiraNames {
  attachment(filename: string): string | undefined;
  person(id: string): string;
}

const EFFECTS: Record<string, [string, string]> = {
  '*': ['**', '**'],
  _: ['*', '*'],
  '??': ['*', '*'],
  '-': ['~~', '~~'],
  '+': ['<ins>', '</ins>'],
  '^': ['<sup>', '</sup>'],
  '~': ['<sub>', '</sub>'],
};
const ICONS: Record<string, string> = {
  y: '👍',
  n: '👎',
  i: 'ℹ️',
  '/': '✅',
  x: '❌',
  '!': '⚠️',
  '?': '❓',
  '+': '➕',
  '-': '➖',
  '*': '⭐',
  on: '💡',
  off: '💡',
  flag: '🚩',
};
const DEEPEST = 5;
// Halves of marks, as Jira's visual editor leaves them.
const EDITORS_LEFTOVERS = /\{\{\}\}|\{[*_+^~-]\}|\{\{\{\}|\{\}\}\}/g;

const WORD = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]`;
const MARK = String.raw`[*_+^~-]|\?\?`;
const SYNTAX = new RegExp(
  [
    String.raw`(?<=^|\s)(?<lineBreak>\\\\)|\\\\(?=\s|$)`,
    String.raw`\\?\{\{(?<code>.{1,1000}?)\}\}(?!\})`,
    String.raw`\\(?<escaped>[-{}[\]*_+^~?!|#()])`,
    '(?<ticks>`(?!\\{\\{\\{)[^`]{1,1000}`)',
    String.raw`(?<address>(?:https?|ftp)://[^\s<>[\]{}|"]+)`,
    String.raw`!(?<picture>https?://[^\s!|]{1,2000}|[^\s!|][^!|]{0,250}\.\w{2,5})(?:\|[^!]{0,200})?!`,
    String.raw`\[(?<bracketed>(?:\\.|[^[\]\\]|\[[^[\]|]{0,100}\]){1,2000})\]`,
    // Within a word, a mark needs braces.
    String.raw`\{(?<braced>${MARK})\}(?<inBraces>.{1,1000}?)\{\k<braced>\}`,
    String.raw`(?<!${WORD})(?<mark>${MARK})(?<!\k<mark>\k<mark>)(?!\s|\k<mark>)(?<marked>.{1,1000}?)(?<![\s\\]|\k<mark>)\k<mark>(?!${WORD}|\k<mark>)`,
    String.raw`(?<=^|\s)\((?<icon>[yni/x!?+*-]|on|off|flag)\)(?=\s|$)`,
  ].join('|'),
  'gu',
);

/** One line of Jira's wiki markup, as Markdown. */
export function jiraInline(line: string, names: JiraNames, depth = 0): string {
  if (depth > DEEPEST) return plain(line);
  const inner = (text: string): string => jiraInline(text, names, depth + 1);
  let [result, at] = ['', 0];
  for (const { 0: found, index, groups = {} } of line.matchAll(SYNTAX)) {
    const { escaped, code, ticks, address, picture, bracketed, icon } = groups;
    const [mark, marked] = [groups.mark ?? groups.braced, groups.marked ?? groups.inBraces];
    result += plain(line.slice(at, index));
    at = index + found.length;
    if (escaped) result += /[*_[\]~]/.test(escaped) ? found : escaped;
    else if (code) result += monospaced(code, inner, result.endsWith('`'));
    else if (ticks) result += /^`\{\{.*\}\}`$/.test(ticks) ? inner(ticks.slice(1, -1)) : ticks;
    else if (address) result += address;
    else if (picture) result += file(picture, names, true);
    else if (bracketed)
      result += linked(bracketed, names, inner) ?? `[${inner(bracketed)}${closing(line[at])}`;
    else if (mark && marked) result += effect(mark, inner(marked), Boolean(groups.braced));
    else result += icon ? ICONS[icon] : '<br>';
  }
  return result + plain(line.slice(at));
}

const closing = (next = ''): string => (/[(:]/.test(next) ? '\\]' : ']');

/** Escapes only what Markdown would take for its own, so that the source stays readable. */
function plain(text: string): string {
  const special =
    /[*`]|\\(?=[!-/:-@[-`{-~]|$)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|\](?=[(:])|<(?=!--|\/?[a-z][a-z\d]*[\s/>])|(?<=\$.{0,500}\S)\$/gu;
  return text.replace(EDITORS_LEFTOVERS, '').replace(special, '\\$&');
}

function monospaced(code: string, inner: (text: string) => string, followsCode: boolean): string {
  const text = code.replace(/^\{\}|\{\}$/g, '').replace(/^`(.+)`$/, '$1');
  if (/\[[^\]]+\|https?:\/\/[^\]]+\]/.test(text)) return inner(text);
  const bare = text.replace(/\{[*_+^~-]\}/g, '').replace(/\\([-{}[\]*_+^~?!|])/g, '$1');
  return bare.trim() ? (followsCode ? ' ' : '') + codeSpan(bare) : bare;
}

function effect(mark: string, text: string, isInWord: boolean): string {
  const core = text.trim();
  const [open = '', close = ''] = EFFECTS[mark] ?? [];
  // Markdown's marks fail between a letter and punctuation.
  const tag =
    isInWord && /^[\p{P}\p{S}]|[\p{P}\p{S}]$/u.test(core) && { '**': 'b', '*': 'i', '~~': 's' }[open];
  return core ? text.replace(core, () => (tag ? `<${tag}>${core}</${tag}>` : open + core + close)) : text;
}

function linked(content: string, names: JiraNames, inner: (text: string) => string): string | undefined {
  const [first = '', second] = content.split(/(?<!\\)\|/).map((part) => part.trim());
  const target = second ?? first;
  const label = second !== undefined && first !== target && inner(first);
  if (/^~[\p{L}\p{N}_]/u.test(target))
    return `@${plain(names.person(target.replace(/^~(?:accountid:)?/i, '')))}`;
  if (/^\^.+\.\w{1,10}$/.test(target))
    return (label ? `${label} ` : '') + file(target.slice(1), names, false);
  if (/^(?:(?:https?|ftp):\/\/|mailto:)\S/i.test(target) && (label || !/\s/.test(target)))
    return label ? link(label, target) : `<${target}>`;
  // An anchor or another issue's key has no address here.
  return label && /^(?:#\S+|[A-Z][A-Z\d]+-\d+)$/.test(target) ? `${label} (${target})` : undefined;
}

function file(name: string, names: JiraNames, isEmbedded: boolean): string {
  const isAddress = /^https?:\/\//.test(name);
  const address = isAddress ? name : names.attachment(name);
  return address
    ? (isEmbedded ? '!' : '') + link(isAddress ? '' : plain(name), address)
    : `📎 ${plain(name)}`;
}
