// The pieces of Markdown that the converters write, and the way around code that they share.
import { inspectMarkdown } from '../../../../platform/markdown/index.js';

export const CODE_SPAN = /(?<!`)(`{1,3})(?!`)[^\n]{1,2000}?(?<!`)\1(?!`)/.source;

export type Groups = Record<string, string | undefined>;

const ticksAround = (text: string, fewest: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), fewest));

export function codeSpan(text: string): string {
  const [ticks, space] = [ticksAround(text, 1), text.includes('`') ? ' ' : ''];
  return ticks + space + text + space + ticks;
}

export function codeBlock(text: string, language = ''): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language}\n${text}\n${ticks}`;
}

export function link(label: string, address: string): string {
  const encode = (char: string): string => ({ '(': '%28', ')': '%29' })[char] ?? encodeURIComponent(char);
  return `[${label}](${address.replace(/[\s()<>\\]/g, encode)})`;
}

export const literal = (text: string): string => text.replace(/[[\]\\`*_<&~|]/g, '\\$&');

export const quoted = (text: string): string => text.replace(/^/gm, '> ').replace(/^> $/gm, '>');

/** The lines of a text, each with whether it belongs to a block of code. */
export function linesOf(text: string): { line: string; isCode: boolean }[] {
  const lines = text.split('\n').map((line) => ({ line, isCode: false }));
  if (!/```|~~~| {4}|\t/.test(text)) return lines;
  for (const { start, end } of inspectMarkdown(text, { forum: true }).code) {
    for (const each of lines.slice(start, end)) each.isCode = true;
  }
  return lines;
}

/** Replaces outside blocks of code. To spare code within a line, the pattern begins with `CODE_SPAN`. */
export function replaceInProse(
  text: string,
  pattern: RegExp,
  replace: (found: string, groups: Groups) => string,
): string {
  const replaceIn = (line: string): string =>
    line.replace(pattern, (found, ...rest: unknown[]) => replace(found, rest.at(-1) as Groups));
  return linesOf(text)
    .map(({ line, isCode }) => (isCode ? line : replaceIn(line)))
    .join('\n');
}
