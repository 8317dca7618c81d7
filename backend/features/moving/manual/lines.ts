import { inspect, plainLines, splitFrontMatter } from '../../documents/store/index.js';

/** A line of a page, and where it was written. */
export interface Line {
  text: string;
  file: string;
  number: number;
  /** It was included in a way that reads its links from its own file, before trying them from the page. */
  hasOwnLinks?: boolean;
}

/** Those in blocks of code, with their fences. */
export const codeIn = (lines: Line[]): Set<Line> =>
  new Set(
    inspect(lines.map(({ text }) => text).join('\n')).code.flatMap(({ start, end }) =>
      lines.slice(start, end),
    ),
  );

export const linesOf = (file: string, text: string): Line[] =>
  plainLines(text)
    .split('\n')
    .map((line, index) => ({ text: line, file, number: index + 1 }));

/** Those that follow the front matter. */
export const bodyLines = (file: string, text: string, body = splitFrontMatter(text).body): Line[] =>
  linesOf(file, text).slice(-body.split('\n').length);

const MARK = /(?:#(end)?\s?region\b\s*|8<-+\s+\[\s*(?:start|(end))\s*:\s*)([\w-]*)/i;

/** What lies between two marks of that name, as VitePress and MkDocs write them, or else under that heading. */
export function partOf(lines: Line[], name: string): Line[] | undefined {
  const marks = lines.map(({ text }) => {
    const [found, region, snippet, marked] = MARK.exec(text) ?? [];
    return found ? { ends: Boolean(region ?? snippet), name: marked } : undefined;
  });
  const start = marks.findIndex((mark) => mark?.name === name && !mark.ends);
  if (start < 0) {
    const heading = inspect(lines.map(({ text }) => text).join('\n')).headings.find(({ id }) => id === name);
    return heading && lines.slice(heading.start + 1, heading.end);
  }
  const end = marks.findIndex(
    (mark, index) => index > start && mark?.ends && (mark.name === name || !mark.name),
  );
  const part = lines.filter((_, index) => index > start && (end < 0 || index < end) && !marks[index]);
  const indent = part.reduce(
    (least, { text }) => (text.trim() ? Math.min(least, text.search(/\S/)) : least),
    Infinity,
  );
  return part.map((line) => ({ ...line, text: line.text.slice(indent) }));
}
