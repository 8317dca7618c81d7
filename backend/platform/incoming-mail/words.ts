import type { PhrasingContent } from 'mdast';
import { writeMarkdown } from '../html-to-markdown/index.js';
import { linesToCut, type Line } from './cut.js';
import { fromMailHtml } from './html.js';
import type { MailFile, Message } from './message.js';

export type Written = Pick<Message, 'subject' | 'text' | 'html' | 'files'>;

export interface Words {
  /** Markdown that shows what the writer typed. A picture's address in it is `cid:` and its file's id. */
  body: string;
  /** The quotation and the signature, as plain text. */
  cut: string;
  /** Without the pictures of what was cut. */
  files: MailFile[];
}

/** Far above the longest post, so that whatever lies beyond is quotation, or the text is refused anyway. */
const LONGEST_TEXT = 300_000;
const LONGEST_MARKED_UP = 2000;
const ENTITIES: Record<string, string> = { nbsp: ' ', lt: '<', gt: '>', amp: '&', quot: '"', '#x20': ' ' };
const QUOTATION_MARKS = /^(?:> ?)+/;

const decoded = (text: string): string =>
  text.replace(/&(nbsp|lt|gt|amp|quot|#x20);/g, (_, name: string) => ENTITIES[name] ?? '');

function withoutMarkup(markdown: string): string {
  if (markdown.length > LONGEST_MARKED_UP) return markdown;
  const text = markdown
    .replace(/(?<!!)\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/(?<!\\)<((?:https?:|[^\s<>@]+@)[^\s<>]+)>/g, '$1');
  return decoded(text.replace(/\\([!-/:-@[-`{-~])|\*+/g, '$1'));
}

function linesOf(text: string, plain: (source: string) => string): Line[] {
  let fence: string | undefined;
  const sources = text.slice(0, LONGEST_TEXT).split(/\r\n?|\n/);
  const lastFence = sources.findLastIndex((source) => source.startsWith('```'));
  return sources.map((source, at) => {
    const marks = /^`{3,}/.exec(source)?.[0];
    const code = fence !== undefined || (marks !== undefined && at < lastFence);
    if (marks && code) fence = fence === undefined ? marks : marks.length >= fence.length ? undefined : fence;
    const words = plain(source.replace(QUOTATION_MARKS, '')).replace(/\s+/g, ' ').trim();
    return { source, words, code, quoted: !code && source.startsWith('>') };
  });
}

const piecesOf = (text: string): PhrasingContent[] =>
  text.split(/(`[^`]+`|https?:\/\/[!#-;=?-~]*[\w/=#-])/).flatMap((value, at): PhrasingContent[] => {
    if (at % 2 === 0) return value ? [{ type: 'text', value }] : [];
    if (value.startsWith('`')) return [{ type: 'inlineCode', value: value.slice(1, -1) }];
    return [{ type: 'link', url: value, children: [{ type: 'text', value }] }];
  });

/** Lines of plain text as Markdown. Addresses, `code` and the hyphens of a list keep their meaning. */
function asTyped(sources: string[]): string[] {
  const children = sources.map((source) => ({
    type: 'paragraph' as const,
    children: piecesOf(source.trim()),
  }));
  return writeMarkdown({ type: 'root', children })
    .split('\n\n')
    .map((line) => line.trim().replace(/^\\- (?=[^-\s])/, '- '));
}

/** On the forum every line ends in a break, so the backslash that asks for one can go. */
const withoutBreak = (source: string): string => {
  let slashes = 0;
  while (source.at(-1 - slashes) === '\\') slashes++;
  return source
    .slice(0, source.length - (slashes % 2))
    .replace(/^(?:&#x20;| )$/, '')
    .replace(/&#x20;$/, '')
    .trimEnd();
};

const tidy = (lines: string[]): string =>
  lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();

function part(
  lines: Line[],
  write: (sources: string[]) => string[],
  isOurs?: (text: string) => boolean,
): Omit<Words, 'files'> {
  const cut = linesToCut(lines, isOurs);
  const prose = lines.filter((line) => !cut.has(line) && !line.code && line.source.trim());
  const written = new Map(write(prose.map(({ source }) => source)).map((text, at) => [prose[at], text]));
  return {
    body: tidy(lines.map((line) => written.get(line) ?? (line.code && !cut.has(line) ? line.source : ''))),
    cut: tidy(lines.map((line) => (cut.has(line) ? (line.quoted ? '> ' : '') + line.words : ''))),
  };
}

function fromHtml(
  { html, files }: Pick<Message, 'html' | 'files'>,
  isOurs?: (text: string) => boolean,
  keepSignatures = false,
): Words {
  const converted = fromMailHtml(html, { keepSignatures });
  const { markdown, signatures } = converted;
  const { body, cut } = part(
    linesOf(markdown, (source) => withoutMarkup(withoutBreak(source))),
    (sources) => sources.map(withoutBreak),
    isOurs,
  );
  if (!body && signatures.some(Boolean)) return fromHtml({ html, files }, isOurs, true);
  const isKept = ({ id }: MailFile): boolean =>
    !id || body.includes(`(cid:${id}`) || !html.includes(`cid:${id}`);
  return {
    body,
    cut: tidy([...signatures, '', cut]),
    files: [...files.filter(isKept), ...converted.files.filter(({ id }) => body.includes(`(cid:${id}`))],
  };
}

/** `ourNames` are this site's name and addresses, by which its quoted mail is known. Without them the mail is no reply. */
export function wordsOf(message: Written, ourNames?: string[]): Words {
  const subject = message.subject.replace(/^(?:\S{1,4} ?[:：] ?)+/, '').slice(0, 40);
  const marks = [...(ourNames ?? []), subject.length > 5 ? subject : '']
    .filter(Boolean)
    .map((name) => name.toLowerCase());
  const isOurs = ourNames && ((text: string) => marks.some((mark) => text.toLowerCase().includes(mark)));
  const words = message.html ? fromHtml(message, isOurs) : undefined;
  if (words && (words.body || words.cut || !message.text.trim())) return words;
  // QQ Mail leaves entities in its plain text, and starts its divider on the writer's last line.
  const text = (/-&nbsp;/.test(message.text) ? decoded(message.text) : message.text).replace(
    /(?<=[^-\s>])(?=-{3,30} ?(?:原始邮件|Original) ?---)/g,
    '\n',
  );
  const plain = (source: string): string => source.replace(/<(?:mailto|https?):[^<>]*>|\*/g, '');
  return { ...part(linesOf(text, plain), asTyped, isOurs), files: words?.files ?? message.files };
}
