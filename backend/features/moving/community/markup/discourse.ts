import { CODE_SPAN, codeBlock, codeSpan, link, linesOf, literal, replaceInProse } from './markdown.js';

const BASE62 = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const SETTINGS = String.raw`(?:[= ](?:"[^"\n]{0,300}"|[^\]\n"]){0,300})?`;
const BLOCK = new RegExp(
  String.raw`${CODE_SPAN}|\[(?<closes>/)?(?<name>quote|details|spoiler|poll|grid|wrap|event|center|left|right)(?<settings>${SETTINGS})\](?!\()`,
  'gi',
);
const INLINE = new RegExp(
  [
    CODE_SPAN,
    String.raw`\[date(?<date>(?:-range)?${SETTINGS})\](?!\()`,
    String.raw`\[(?<tag>b|i|u|s|url|email|img|code|color|bgcolor|size|font|small)(?:="?(?<value>[^\]"]{1,2000})"?)?\](?<inner>.{0,2000}?)\[/\k<tag>\]`,
    String.raw`(?<bang>!?)\[(?<label>[^[\]|]{0,300})\|(?<hint>\d+x\d+[^\]]{0,60}|\d+%|attachment|video|audio|thumbnail)\](?=\()`,
    String.raw`upload://(?<upload>[a-z\d]{1,40})(?<ending>\.[a-z\d.]{0,12}[a-z\d])?`,
    String.raw`(?<=\]\(|(?:src|href)=")(?<path>/(?!/))`,
  ].join('|'),
  'gi',
);
const EFFECTS: Record<string, string> = { b: 'b', i: 'i', u: 'ins', s: 's' };
const DEEPEST = 10;

/** What a member typed into Discourse, as Markdown. `cooked`, the post's HTML, knows where its uploads are. */
export function discourseToMarkdown(raw: string, cooked: string, siteUrl = ''): string {
  const text = raw
    .replace(/\r\n?/g, '\n')
    .replace(
      /^(`{3,})[^]*?(?:^\1|(?![^]))|^\[(code|graphviz)(?:[= ]([^\]\n]{0,40}))?\] *\n([^]*?)(?:\n?\[\/\2\]|(?![^]))/gim,
      (found, fence?: string, tag?: string, language?: string, code = '') =>
        fence ? found : codeBlock(String(code), tag === 'graphviz' ? 'dot' : language?.replace(/\W/g, '')),
    );
  return blocks(inline(text, cooked, siteUrl));
}

function inline(text: string, cooked: string, siteUrl: string, depth = 0): string {
  return replaceInProse(text, INLINE, (found, { date, tag, value, inner = '', label, upload, ...groups }) => {
    if (date) return dateOf(date) || found;
    if (upload) return addressOf(upload, groups.ending ?? '', cooked, siteUrl);
    if (groups.path) return `${siteUrl}/`;
    if (label !== undefined)
      return `${/^(?:video|audio)/.test(groups.hint ?? '') ? '' : groups.bang}[${label}]`;
    if (!tag || depth > DEEPEST) return found;
    const name = tag.toLowerCase();
    if (name === 'code') return codeSpan(inner);
    const content = inline(inner, cooked, siteUrl, depth + 1);
    if (name === 'img') return `!${link('', content)}`;
    if (name === 'url' || name === 'email')
      return link(content, (name === 'email' ? 'mailto:' : '') + (value ?? inner));
    return EFFECTS[name] ? `<${EFFECTS[name]}>${content}</${EFFECTS[name]}>` : content;
  });
}

const settingOf = (settings: string, name: string): string | undefined =>
  new RegExp(`(?:^| )${name}=(?:["“]([^"”]*)["”]|(\\S+))`).exec(settings)?.slice(1).join('');

function dateOf(settings: string): string {
  const value = (name: string): string | undefined => settingOf(settings, name)?.replace(/(?<=\d)T/, ' ');
  const when = value('from') ? `${value('from')} – ${value('to') ?? ''}` : value('');
  const parts = [when, value('time'), value('timezone') && `(${value('timezone')})`];
  return when ? parts.filter(Boolean).join(' ') : '';
}

// The short name is the file's SHA-1 in base 62.
function addressOf(name: string, ending: string, cooked: string, siteUrl: string): string {
  const number = [...name].reduce((sum, digit) => sum * 62n + BigInt(BASE62.indexOf(digit)), 0n);
  const sha1 = number.toString(16).padStart(40, '0');
  const address =
    new RegExp(`(?:href|src)="([^"]*/original/[^"]*${sha1}[^"]*)"`).exec(cooked)?.[1] ??
    new RegExp(`src="([^"]+)"[^<>]*data-base62-sha1="${name}"`).exec(cooked)?.[1] ??
    `/uploads/short-url/${name}${ending}`;
  return address.replace(/^\/\//, 'https://').replace(/^\//, () => `${siteUrl}/`);
}

/** Quotes, folds and polls may begin and end anywhere in a line, and hold each other. */
function blocks(text: string): string {
  const closed = new Set([...text.matchAll(/\[\/(\w+)\]/g)].map(([, name = '']) => name.toLowerCase()));
  if (closed.size === 0) return text;
  const written: string[] = [];
  const open: string[] = [];
  let isAfterBlank = true;
  const write = (line: string, isCode = false): void => {
    const isBlank = !isCode && !line.trim();
    const marks = '> '.repeat(open.filter((name) => name === 'quote').length);
    if (!isBlank || !isAfterBlank) written.push(isBlank ? marks.trimEnd() : marks + line);
    isAfterBlank = isBlank;
  };
  const apart = (line = ''): void => ['', line, ''].forEach((each) => write(each));

  for (const { line, isCode } of linesOf(text)) {
    let at = 0;
    for (const { 0: found, index, groups = {} } of isCode ? [] : line.matchAll(BLOCK)) {
      const name = groups.name?.toLowerCase() ?? '';
      if (!closed.has(name) || (groups.closes ? open.at(-1) !== name : open.length >= DEEPEST)) continue;
      if (line.slice(at, index).trim()) write(line.slice(at, index).trim());
      at = index + found.length;
      if (groups.closes) {
        if (isAfterBlank) written.pop();
        open.pop();
        isAfterBlank = false;
        apart(name === 'details' || name === 'spoiler' ? '</details>' : '');
      } else {
        write('');
        open.push(name);
        apart(headingOf(name, groups.settings ?? ''));
      }
    }
    if (at === 0) write(line, isCode);
    else if (line.slice(at).trim()) write(line.slice(at).trim());
  }
  return written.join('\n').trimEnd();
}

function headingOf(name: string, settings: string): string {
  const title = settings.startsWith('=') ? settings.slice(1).replace(/^["'“]|["'”](?: open)?$/g, '') : '';
  const [speaker] = title.split(/, *(?:post|topic|username|full):/);
  if (name === 'quote') return speaker ? `**${literal(speaker)}:**` : '';
  if (name === 'event')
    return ['name', 'start', 'end', 'timezone', 'url']
      .flatMap((key) => settingOf(settings, key) ?? [])
      .join(' · ');
  if (name !== 'details' && name !== 'spoiler') return '';
  const summary = title.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<details><summary>${summary || (name === 'spoiler' ? 'Spoiler' : '…')}</summary>`;
}
