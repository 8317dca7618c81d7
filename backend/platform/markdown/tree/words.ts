// What running text turns into by itself: emoji, www. addresses and, in the forum, @name and #123.
import emojiByName from 'markdown-it-emoji/lib/data/full.mjs';
import { markdown } from '../parser.js';
import { AT_SIGN, endsName, NAME, NUMBER_SIGN } from '../references.js';
import type { Draft } from './draft.js';
import { classed, element, text } from './nodes.js';

// Far above what a release's notes hold. A page of nothing else would be ten times its text.
const MOST_REFERENCES = 1000;

// Neither the :ab: of a MAC address nor the :thread: of std::thread::join is an emoji.
const EMOJI = /(?<![\w:]):(?<emoji>[\w+-]{1,60}(?:::[\w+-]{1,60}){0,100}):(?![\w:])/g;
const SPECIAL = new RegExp(
  [
    String.raw`${AT_SIGN}(?<name>${NAME})`,
    String.raw`${NUMBER_SIGN}(?<post>\d+)`,
    String.raw`(?<![\w@#/&.-])(?<repository>[a-zA-Z\d][\w-]{0,38}/[\w.-]{1,100})#(?<issue>[1-9]\d{0,9})(?!\w)`,
    String.raw`(?<![\w@/.-])(?<www>www\.)(?=[\w-])`,
    EMOJI.source,
  ].join('|'),
  'gu',
);
// `src/main.c#12` is a line, but `vercel/next.js#12` an issue.
const FILE = /\.(c|h|cpp|java|tsx?|php|md|html|json|ya?ml)$/;

function emojiNamed(written: string): string | undefined {
  const names = written.split('::');
  return names.every((name) => Object.hasOwn(emojiByName, name))
    ? names.map((name) => emojiByName[name]).join('')
    : undefined;
}

export const withEmoji = (words: string): string =>
  words.replace(EMOJI, (found, names: string) => emojiNamed(names) ?? found);

export function addWords(draft: Draft, words: string): void {
  let done = 0;
  if (/[@#:]|www\./.test(words) && !draft.isInside('code', 'pre', 'tt', 'kbd', 'samp')) {
    const linkable = !draft.isInside('a');
    for (const { 0: found, index, groups = {} } of words.matchAll(SPECIAL)) {
      if (index < done) continue;
      const end = index + found.length;
      const emoji = groups.emoji && emojiNamed(groups.emoji);
      if (emoji) {
        draft.addText(words.slice(done, index) + emoji);
        done = end;
      }
      if (groups.name && !endsName(groups.name, words.slice(end, end + 2))) continue;
      if (groups.emoji || !linkable || draft.count('references') > MOST_REFERENCES) continue;
      const label = groups.www ? addressAt(words, index) : found;
      const href = label && addressOf(draft, label, groups);
      if (!href) continue;
      const link = groups.name ? classed('a', 'mention', [text(label)]) : element('a', {}, [text(label)]);
      link.properties.href = href;
      draft.addText(words.slice(done, index));
      draft.add(link);
      draft.links.push({ element: link, line: draft.line });
      if (groups.name && !draft.isQuoting) draft.mentions.add(groups.name.toLowerCase());
      done = index + label.length;
    }
  }
  draft.addText(words.slice(done));
}

function addressAt(words: string, index: number): string | undefined {
  const address = markdown.linkify.matchAtStart(`https://${words.slice(index, index + 2000)}`)?.raw.slice(8);
  return address && /^www\.[^./]+\.\w/.test(address) ? address : undefined;
}

function addressOf(
  draft: Draft,
  label: string,
  groups: Record<string, string | undefined>,
): string | undefined {
  const { name, post, repository, issue, www } = groups;
  if (www) return markdown.normalizeLink(`http://${label}`);
  if (repository)
    return FILE.test(repository) ? undefined : `https://github.com/${repository}/issues/${issue}`;
  if (draft.notes.forum) return name ? `/u/${encodeURIComponent(name)}` : `/posts/${post}`;
}
