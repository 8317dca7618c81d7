import { codeIn, type Line } from './lines.js';
import type { Loss } from './report.js';

/** How other plugins and generators take in a file, or the documentation of some code. */
const IN_PROSE = [
  /^\s*\{\*\s.{1,500}\*\}/,
  /\{!.{1,500}!\}/,
  /\{%-?\s*include.{0,500}/,
  /\{\{\s*(?:#\w*include|[<%]\s*(?:include|readfile|code|snippet)|(?:read|include)_\w+\().{0,500}/,
  /^\s*(?:\.\. (?:literal)?include::|!include\s|@include\s|@\[code|<<\[|!\[\[|<!--\s*codeinclude|<include\b|\[!INCLUDE\b).*/,
  /^::: +[a-z_]\w*(?:\.\w+)+\s*$/i,
];
const FENCE_OF_FILE = /^\s*(?:```|~~~).*(?:\s(?:file|include)=\S|\{(?:literal)?include\}).*/;
const MAY_INCLUDE = /include|file=|\{[*!{]|@\[|<<\[|!\[\[|^::: /i;

/** The includes that are still in a page after all that Stoa knows have been filled in. */
export function unknownIncludes(lines: Line[]): Loss[] {
  // Telling code from prose means parsing the page, which few need.
  if (!lines.some(({ text }) => MAY_INCLUDE.test(text))) return [];
  const inCode = codeIn(lines);
  return lines.flatMap((line, index): Loss | Loss[] => {
    const prose = line.text.replace(/`[^`]*`/g, '');
    const isEmptyFence = /^\s*(?:```|~~~)[`~]*\s*$/.test(lines[index + 1]?.text ?? '');
    const [text] = inCode.has(line)
      ? ((isEmptyFence ? FENCE_OF_FILE.exec(line.text) : null) ?? [])
      : (IN_PROSE.map((pattern) => pattern.exec(prose)).find(Boolean) ?? []);
    return text
      ? { file: line.file, line: line.number, kind: 'unknown_include', text: text.trim().slice(0, 300) }
      : [];
  });
}
