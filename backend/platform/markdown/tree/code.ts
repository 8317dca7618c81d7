import type { Element, ElementContent } from 'hast';
import type { Token } from 'markdown-it';
import { bundledLanguages } from 'shiki/langs';
import { openTab } from './boxes.js';
import type { Draft } from './draft.js';
import { classed, element, hasClass, text } from './nodes.js';

const MOST_DIAGRAMS = 20;
const PLAIN_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext']);
const TITLE = /\btitle=(?:"([^"]*)"|'([^']*)'|(\S+))|\[(.+)\]/;
const LINE_RANGES = /\{([\d,\s-]+)\}|\bhl_lines="([\d\s-]+)"/;
const MAGIC_COMMENT = /^\s*(?:\/\/|#|--|<!--|\{?\/\*) ?highlight-(next-line|start|end) ?(?:-->|\*\/\}?)?\s*$/;
const NOTATION = / ?(?:\/\/|#|--|<!--|\/\*) \[!code ([\w+-]+)(?::(\d+))?\](?: -->| \*\/)?$/;
const NOTED_CLASSES = new Map([
  ['++', 'added'],
  ['--', 'removed'],
  ['error', 'removed'],
]);

export function addCodeBlock(draft: Draft, token: Token): void {
  const info = token.info.trim().slice(0, 300);
  const language = /^(?:\{ ?\.)?([\w+#-]*)(?![\w=])/.exec(info)?.[1]?.toLowerCase() ?? '';
  if (token.map) draft.code.push({ start: token.map[0], end: token.map[1] });
  if (language === 'math') return addFormula(draft, token.content, true);

  const { forum } = draft.notes;
  const { code, marks } = forum ? { code: token.content, marks: undefined } : readMarks(token.content, info);
  const title = forum ? wordsOfFence(token.info.trim(), language) : TITLE.exec(info)?.slice(1).find(Boolean);
  const holder = element(
    'code',
    {},
    marks?.size
      ? markLines(
          code.split('\n').map((line) => [text(line)]),
          marks,
        )
      : [text(code)],
  );
  const isDiagram = language === 'mermaid' && draft.count('diagrams') <= MOST_DIAGRAMS;
  const block = classed('div', isDiagram ? 'code-block diagram' : 'code-block', [
    element('pre', { tabIndex: 0 }, [holder]),
  ]);
  if (!PLAIN_LANGUAGES.has(language) && language !== 'mermaid')
    draft.typesettings.push({ sample: { language, code }, holder, marks });

  const tab = hasClass(draft.current, 'code-group')
    ? openTab(draft, title ?? (language || 'text'), false)
    : undefined;
  if (title && !tab) draft.add(classed('p', 'code-title', [text(title)]));
  draft.add(block);
  draft.close(tab);
}

/** People begin their log, or write its name, right after the backticks. */
function wordsOfFence(info: string, language: string): string | undefined {
  const isKnown = PLAIN_LANGUAGES.has(language) || Object.hasOwn(bundledLanguages, language);
  return isKnown && /^[\w+#-]*( \w+=\S+)*$/.test(info) ? undefined : info;
}

export function addFormula(draft: Draft, tex: string, display: boolean): void {
  const holder = classed('span', display ? 'formula display' : 'formula', [
    element('code', {}, [text(tex.trim())]),
  ]);
  if (display) holder.properties.tabIndex = 0;
  draft.add(holder);
  // In TeX, the % of `50% of x` would make a comment of the rest.
  draft.typesettings.push({ sample: { tex: tex.replace(/(?<=\d ?)%/g, '\\%'), display }, holder });
}

/** The code without the comments that mark its lines, and the marks of those and of the fence. */
function readMarks(written: string, info: string): { code: string; marks: Map<number, string> } {
  const marks = new Map<number, string>();
  const ranges = [...(LINE_RANGES.exec(info)?.[0] ?? '').matchAll(/(\d+)(?:-(\d+))?/g)];
  if (ranges.length === 0 && !/highlight-|\[!code /.test(written)) return { code: written, marks };

  const lines: string[] = [];
  let run = { until: 0, mark: 'marked' };
  for (const line of written.slice(0, -1).split('\n')) {
    const magic = MAGIC_COMMENT.exec(line)?.[1];
    if (magic) {
      run = { until: magic === 'start' ? Infinity : magic === 'end' ? 0 : lines.length + 1, mark: 'marked' };
      continue;
    }
    const noted = NOTATION.exec(line);
    if (noted)
      run = {
        until: lines.length + Number(noted[2] ?? 1),
        mark: NOTED_CLASSES.get(noted[1] ?? '') ?? 'marked',
      };
    const number = lines.push(noted ? line.slice(0, noted.index) : line);
    if (number <= run.until) marks.set(number - 1, run.mark);
    else if (ranges.some(([, from, to = from]) => number >= Number(from) && number <= Number(to)))
      marks.set(number - 1, 'marked');
  }
  return { code: `${lines.join('\n')}\n`, marks };
}

export function markLines(lines: ElementContent[][], marks?: Map<number, string>): Element['children'] {
  return lines.flatMap((line, index) => {
    const whole = index < lines.length - 1 ? [...line, text('\n')] : line;
    const mark = marks?.get(index);
    return mark ? classed('span', `line ${mark}`, whole) : whole;
  });
}
