// `#123` and `@name` meant a post and a person of the old site. Left as they are, they would lead to this site's.
import { AT_SIGN, NUMBER_SIGN } from '../../../platform/markdown/index.js';
import { postPath } from '../../forum/posts/index.js';
import { hasAddress } from './fit.js';
import { CODE_SPAN, replaceInProse } from './markup/markdown.js';

const LINK_TEXT_OR_ADDRESS = /\[[^[\]\n]{0,500}\]\(|https?:\/\/[!-~]+/.source;
const OWN_SYNTAX = String.raw`(?<!\\)(?:${NUMBER_SIGN}(?<key>\d+)|(?<mention>${AT_SIGN})(?=[\p{L}\p{N}_]))`;

/** Disarms both. `#123` leads to the old site, where its address is known, until the post is here. */
export function disarm(text: string, source: string, longest: number): string {
  if (!/[#@]/.test(text)) return text;
  const pattern = new RegExp(`${CODE_SPAN}|${LINK_TEXT_OR_ADDRESS}|${OWN_SYNTAX}`, 'gu');
  const rewrite = (linked: boolean): string =>
    replaceInProse(text, pattern, (found, { key, mention }) =>
      key && linked ? `[#${key}](${source}${key})` : (key ?? mention) ? `\\${found}` : found,
    );
  const linked = rewrite(hasAddress(source));
  return linked.length <= longest ? linked : rewrite(false);
}

/** Leads each disarmed number, and each address of a post of the old site, to the post that `idOf` gives. */
export function relink(text: string, source: string, idOf: (key: string) => number | undefined): string {
  if (!/\\#|\/(?:t|issues)\//.test(text)) return text;
  const site = hasAddress(source) ? source.replace(/[.*+?^${}()|[\]\\]/g, '\\$&') : '(?<=\\]\\()/t/';
  // Discourse puts a slug before a topic's number, and a reply's number after it.
  const address = `${site}(?:(?!\\d+\\b[^-])[\\w%-]{1,300}/)?(?<addressed>\\d{1,10})(?![\\w-])(?:/\\d{1,10})?(?:[?#][\\w=&-]{1,100})?`;
  const disarmed = `\\\\#(?<escaped>\\d{1,10})(?!\\w)|\\[#(?<linked>\\d{1,10})\\]\\(${site}\\k<linked>\\)`;
  const pattern = new RegExp(`${CODE_SPAN}|${disarmed}|(?<target>\\]\\()?<?${address}>?`, 'gi');
  return replaceInProse(text, pattern, (found, { escaped, linked, addressed, target }) => {
    const key = escaped ?? linked ?? addressed;
    const id = key && idOf(key);
    return !id ? found : target ? target + postPath(id) : `#${id}`;
  });
}

export function keysNamedIn(text: string, source: string): string[] {
  const keys = new Set<string>();
  relink(text, source, (key) => void keys.add(key));
  return [...keys];
}
