// How a post names a member or another post, and what only looks like that.
import { toHtml } from 'hast-util-to-html';

const LETTER = String.raw`[\p{L}\p{M}\p{N}_]`;
const UNSPACED =
  /[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}]/u;
const NAME_MAY_END = new RegExp(`(?<=.)(?=${UNSPACED.source}|--)|(?<=${UNSPACED.source})(?=.)`, 'gu');

/** An @ that is in no mail address or path. `@ana/@ben` is no path. */
export const AT_SIGN = String.raw`@(?:(?<![\w@#/&]@)|(?<=(?:@(?:${LETTER}|-){1,40}|\bcc)/@))`;
// Only an imported or sample account has dots, and its name ends in where it came from.
const ORIGIN = String.raw`(?:${LETTER}|[.-]){0,30}\.(?:github|discourse|imported|sample)(?![\w-])`;
export const NAME = String.raw`${LETTER}(?:(?:${LETTER}|-){0,38}${LETTER})?(?:${ORIGIN})?`;

/** False for @scope/package, @example.com, @name@host and @Annotation("…"). */
export const endsName = (name: string, after: string): boolean =>
  UNSPACED.test(name) || !/^([@/.]?\w|\(["'{])/.test(after);

const MOST_READINGS = 8;

/** Chinese runs on without a space, so `@ada看看` may also mean a shorter name. */
export function readingsOf(written: string): string[] {
  const shorter = [...written.matchAll(NAME_MAY_END)].map(({ index }) => written.slice(0, index));
  return [written, ...shorter.slice(0, MOST_READINGS)];
}

const COUNTED =
  '[Ff]rame|[Ss]tep|[Aa]ttempt|[Rr]etry|[Ll]ine|[Rr]ow|[Oo]ption|[Ii]nput|[Oo]utput|[Ww]orker|CPU';
const PAINTED = String.raw`[Cc]olou?r|[Bb]ackground|fill|stroke|solid|颜色|景色`;
// As gdb, PHP, Dart and Docker number their lines.
const LOG_LINE = String.raw`/\w|\{main\}|\[internal|\[[\w -]{0,40}\d/\d|DONE|CACHED|ERROR|sha256:|transferring |\d+\.\d{2,3} |[\w:.$>-]{1,200}(?:\(| \(.{0,300}\) at | \(\w+:\S)`;

/** A # with a post's number after it, and not a colour, a stack frame or "step #2". */
export const NUMBER_SIGN = [
  String.raw`#(?=[1-9]\d{0,9}(?!\w))(?:(?<![\w@#/&]#)|(?<=#\d{1,10}/#))`,
  String.raw`(?<!\b(?:${COUNTED}) #)`,
  String.raw`(?!(?<=(?:${PAINTED})["':=： ]{0,4}#)(?:\d{3}){1,2}(?!\d))`,
  String.raw`(?!\d+:? {1,10}(?:0x[\da-fA-F]|pc \w|SMP\b))`,
  String.raw`(?!(?<=^ {0,8}#)\d+ {1,10}(?:${LOG_LINE}))`,
].join('');

/** The links that the renderer makes of them. It escapes every `<` and `"` that could pass for one. */
const LINK = /<a (?:class="mention" href="\/u\/[^"]*">@([^<]+)|href="\/posts\/(\d{1,10})">#\2)<\/a>/g;

export function referencesIn(html: string): { names: string[]; numbers: number[] } {
  const links = [...html.matchAll(LINK)];
  return {
    names: links.flatMap(([, name]) => name ?? []),
    numbers: links.flatMap(([, , number]) => (number ? Number(number) : [])),
  };
}

/** Leaves a link only where it leads somewhere. `members` has the reading of each written name that is a member's. */
export const settleReferences = (html: string, members: Map<string, string>, posts: Set<number>): string =>
  html.replace(LINK, (link, written?: string, number?: string) => {
    if (!written) return posts.has(Number(number)) ? link : `#${number}`;
    const name = members.get(written);
    if (!name) return `@${written}`;
    return `<a class="mention" href="/u/${encodeURIComponent(name)}">@${name}</a>${written.slice(name.length)}`;
  });

/** A link within the site whose text may be its own address. */
const ADDRESS = /<a href="(\/[^"]*)">(https?:[^<]+)<\/a>/g;

// The text is shown without its percent signs.
const isBare = (path: string, shown: string, origin: string): boolean =>
  URL.parse(shown)?.href === URL.parse(origin + path)?.href;

export const addressesIn = (html: string, origin: string): string[] =>
  [...html.matchAll(ADDRESS)].flatMap(([, path = '', shown = '']) =>
    isBare(path, shown, origin) ? path : [],
  );

export const nameAddresses = (
  html: string,
  origin: string,
  nameOf: (path: string) => string | undefined,
): string =>
  html.replace(ADDRESS, (link, path: string, shown: string) => {
    const value = isBare(path, shown, origin) && nameOf(path);
    return value ? `<a href="${path}">${toHtml({ type: 'text', value })}</a>` : link;
  });
