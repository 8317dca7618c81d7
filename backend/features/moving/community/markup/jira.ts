import { jiraInline, type JiraNames } from './jira-inline.js';
import { codeBlock, literal, quoted } from './markdown.js';

const BLOCK =
  /(?<![\\{$])\{(?<name>code|noformat|quote|panel|info|note|tip|warning)(?::(?<settings>[^}\n]{0,300}))?\}|^ *(?<fence>```)(?<language>[\w+#-]*) *$|^ *\{\{(?<lines>[^{}\n]{0,500}\n[^{}]{1,5000})\}\} *$/gim;
const ALERTS: Record<string, string> = { info: 'NOTE', note: 'IMPORTANT', tip: 'TIP', warning: 'WARNING' };
const DEEPEST = 8;

/** Jira's wiki markup, as Markdown that reads the same. Colours and anchors have no counterpart, and go. */
export const jiraToMarkdown = (text: string, names: JiraNames): string =>
  blocks(text.replace(/\r\n?/g, '\n'), names, 0);

function blocks(text: string, names: JiraNames, depth: number): string {
  const parts: string[] = [];
  const opening = new RegExp(BLOCK);
  let at = 0;
  for (let found; depth < DEEPEST && (found = opening.exec(text));) {
    const { name = '', settings = '', fence, language, lines } = found.groups ?? {};
    parts.push(prose(text.slice(at, found.index), names));
    at = opening.lastIndex;
    if (lines) {
      parts.push(code(lines));
      continue;
    }
    const closing = new RegExp(fence ?? `\\{${name}\\}`, 'gi');
    closing.lastIndex = opening.lastIndex;
    // As in Jira, a block that is never closed takes the rest.
    const end = closing.exec(text);
    const content = text.slice(opening.lastIndex, end?.index);
    parts.push(
      fence
        ? code(content, language)
        : macro(name.toLowerCase(), settings, content, (inner) => blocks(inner, names, depth + 1)),
    );
    at = opening.lastIndex = end ? closing.lastIndex : text.length;
  }
  return [...parts, prose(text.slice(at), names)].filter(Boolean).join('\n\n');
}

function macro(name: string, settings: string, content: string, convert: (text: string) => string): string {
  const title = /(?:^|\|)title=([^|]+)/.exec(settings)?.[1]?.trim();
  const heading = title && `**${literal(title)}**`;
  if (name === 'code' || name === 'noformat') {
    const language = /(?:^|\|)(?:lang(?:uage)?=)?([\w+#-]+)(?:\||$)/.exec(settings)?.[1]?.toLowerCase();
    return [heading, code(content, language)].filter(Boolean).join('\n\n');
  }
  const inside = [heading, convert(content)].filter(Boolean).join('\n\n');
  return inside && quoted(ALERTS[name] ? `[!${ALERTS[name]}]\n${inside}` : inside);
}

const code = (content: string, language?: string): string =>
  content.trim() && codeBlock(content.replace(/^[ \t]*\n+/, '').trimEnd(), language);

function prose(text: string, names: JiraNames): string {
  const lines = text.replace(/\{(?:color|anchor)(?::[^}\n]{0,100})?\}/gi, '').split('\n');
  const inline = (line: string): string => jiraInline(line.trim(), names);
  const written: string[] = [];
  let [within, indent] = ['', ''];
  const enter = (block: string): void => {
    if (block !== within || block === '') written.push('');
    within = block;
  };

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]?.trim() ?? '';
    const [, level, heading] = /^h([1-6])\.\s*(.*)/.exec(line) ?? [];
    const [, bullets, item] = /^([*#]{1,8}|-(?!-)|-{2,3}(?= \w))\s+(.*)/.exec(line) ?? [];
    if (!line || line === '\\\\') enter('');
    else if (level || /^-{4,}$|^bq\.\s/.test(line)) {
      enter('');
      if (level) written.push(heading ? `${'#'.repeat(Number(level))} ${inline(heading)}` : '');
      else written.push(line.startsWith('-') ? '---' : quoted(inline(line.slice(3))));
    } else if (bullets) {
      const markers = [...bullets].map((bullet) => (bullet === '#' ? '1. ' : '- '));
      const deepest = within === 'list' ? indent.length : 0;
      const lead = ' '.repeat(Math.min(markers.slice(0, -1).join('').length, deepest));
      enter('list');
      written.push(lead + markers.at(-1) + asText(inline(item ?? '')));
      indent = lead + ' '.repeat(markers.at(-1)?.length ?? 0);
    } else if (/^\|.*[^|\s].*\||^\|\|./.test(line)) {
      const rows = [line];
      // A cell may go on in the next line.
      for (let next; (next = lines[at + 1]?.trim()); at++) {
        if (next.startsWith('|')) rows.push(next);
        else if (rows.at(-1)?.endsWith('|')) break;
        else rows.push(`${rows.pop()} \\\\ ${next}`);
      }
      enter('');
      written.push(table(rows, inline));
    } else if (within === 'list') written.push(indent + asText(inline(line)));
    else {
      enter('paragraph');
      written.push(asText(inline(line)));
    }
  }
  return written
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Keeps a line's beginning from making it a heading, a quote or a list. */
const asText = (line: string): string =>
  line.replace(/(?:<br>)+$/, '').replace(/^(?:>|#+(?=\s|$)|\+(?=\s)|[=-]+$)/, '\\$&');

function table(lines: string[], inline: (text: string) => string): string {
  const cell = /(\|+)((?:\\.|\[[^\]]{0,2000}\]|\{\{.{1,1000}?\}\}|![^\s!|]+\|[^!|]{0,200}!|[^|])+)/g;
  const hasHeader = lines[0]?.match(/\|+/g)?.every((bars) => bars.length > 1 || lines[0]?.includes('['));
  const rows = lines.map((line, index) =>
    [...line.matchAll(cell)].map(([, bars = '', content = '']) => {
      const text = inline(content).replaceAll('|', '\\|');
      return bars.length > 1 && text && !(hasHeader && index === 0) ? `<b>${text}</b>` : text;
    }),
  );
  const width = rows.reduce((most, { length }) => Math.max(most, length), 1);
  const header = (hasHeader && lines[0]?.startsWith('||') && rows.shift()) || [];
  const columns = Array.from({ length: width }, (_, index) => header[index] ?? '');
  return [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
