import { id } from '../../../core/index.js';
import { inspectMarkdown } from '../../../platform/markdown/index.js';

const MOST_PER_TEXT = 200;
const LOOK_BACK = 200;
/** GitHub's own keywords, and the Chinese for them, just before an address or a Markdown link to it. */
const FIXES =
  /(?<!(?:\bnot|n['’]t|\bnever|\bpartly|\bpartially) |[未不]|没有|部分)(?:(?<![a-z-])(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?)|修复了?|解决了?)[\s:：*_]*(?:<|\[[^\]]*\]\()?$/i;
/** A revert repeats the words of the fix, also as an item of a squash's list, and so does a quotation. */
const NOT_ITS_OWN_WORDS = /\brevert(?:s|ed)?(?:\([^()]*\))?(?::|\s+["“'])|^[\s*+-]*>/i;

/** The posts whose addresses a text holds, and for each whether the text says that it fixes it. */
export function postsNamedIn(text: string, postsUrl: string): Map<number, boolean> {
  const named = new Map<number, boolean>();
  if (!text.toLowerCase().includes(postsUrl.toLowerCase())) return named;
  const address = new RegExp(`${postsUrl.replace(/\W/g, '\\$&')}(\\d+)(?![a-z\\d])`, 'gi');
  const { code } = inspectMarkdown(text, { forum: true });
  for (const [number, line] of text.split(/\r\n?|\n/).entries()) {
    for (const { index, 1: digits } of line.matchAll(address)) {
      const postId = id.safeParse(Number(digits)).data;
      if (!postId) continue;
      const fixes =
        FIXES.test(line.slice(Math.max(0, index - LOOK_BACK), index)) &&
        !NOT_ITS_OWN_WORDS.test(line.slice(0, index)) &&
        line.slice(0, index).split('`').length % 2 === 1 &&
        !code.some(({ start, end }) => number >= start && number < end);
      named.set(postId, fixes || named.get(postId) === true);
      if (named.size === MOST_PER_TEXT) return named;
    }
  }
  return named;
}
