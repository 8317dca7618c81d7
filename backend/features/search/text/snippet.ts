import { z } from 'zod';
import type { Query } from './query.js';
import { rootOf, withoutWidthOrAccents, wordsOf, type Word } from './words.js';

export const highlights = z
  .array(z.object({ start: z.int(), end: z.int() }))
  .describe('Where the words were found, counted in UTF-16 code units.');
export type Highlights = z.infer<typeof highlights>;

/** Text stays plain and the matches are given beside it, so nothing that a member wrote can become markup. */
export interface Snippet {
  snippet: string;
  highlights: Highlights;
}

const WIDTH = 200;
const LEAD_IN = 40;
const MOST_SIGHTINGS = 200;
const DECORATED_LETTER = /[\u00c0-\u024f\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]/g;
// Marks that would only clutter a line of running text. Each pattern is bounded, so time stays linear.
const MARKUP =
  /^ {0,3}(?:#{1,6} |> |[-*+] |```\w{0,20}|[|: -]{5,200}$)|\*\*|`|!?\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/gm;

export class Highlighter {
  private readonly terms: Set<string>;
  private readonly prefixes: string[];
  private readonly roots: RegExp;
  private readonly corrected: boolean;

  constructor({ needs, phrases }: Query) {
    const corrections = needs.flatMap((need) => need.corrections.flat());
    const linking = phrases.flat().filter((word) => word.stop);
    this.terms = new Set([...[...needs, ...linking].map(({ stem }) => stem), ...corrections]);
    this.corrected = corrections.length > 0;
    this.prefixes = needs.filter((need) => need.prefix).map((need) => need.spelling);
    this.roots = new RegExp([...needs.map(rootOf), ...corrections].filter(Boolean).join('|') || '$^', 'gi');
  }

  highlight(text: string): Highlights {
    const words = wordsOf(text);
    const found: Highlights = [];
    for (const [index, word] of words.entries()) {
      if (!this.wants(word, words[index + 1])) continue;
      const before = found.at(-1);
      if (before && text.slice(before.end, word.start).trim() === '') before.end = word.end;
      else found.push({ start: word.start, end: word.end });
    }
    return found;
  }

  /** The stretch of the Markdown that holds the most of the words. */
  snippet(markdown: string): Snippet {
    const from = Math.max(0, this.bestPlace(markdown) - LEAD_IN);
    const to = from + WIDTH;
    let stretch = markdown.slice(from, to);
    // Leave out a word, or half an emoji, that the cut went through.
    if (from > 0) stretch = stretch.replace(/^(\w{0,20}\s|[\udc00-\udfff])/, '');
    if (to < markdown.length) stretch = stretch.replace(/(\s\w{0,20}|[\ud800-\udbff])$/, '');
    const line = stretch.replace(MARKUP, '$1').replace(/\s+/g, ' ').trim();
    const snippet = `${from > 0 ? '…' : ''}${line}${to < markdown.length ? '…' : ''}`;
    return { snippet, highlights: this.highlight(snippet) };
  }

  private wants({ spelling, stem, parts, pair }: Word, next?: Word): boolean {
    return (
      [spelling, stem, pair, next?.pair, ...parts].some(
        (term) => term !== undefined && this.terms.has(term),
      ) ||
      this.prefixes.some(
        (prefix) => spelling.startsWith(prefix) || parts.some((part) => part.startsWith(prefix)),
      )
    );
  }

  /** Looks for roots with one regular expression, which is far quicker than reading a long text word by word. */
  private bestPlace(text: string): number {
    const plain = text.replace(DECORATED_LETTER, (letter) => withoutWidthOrAccents(letter)[0] ?? letter);
    const sightings: { root: string; at: number }[] = [];
    for (const { 0: root, index } of plain.matchAll(this.roots)) {
      const insideWord = /^[a-z]/.test(root) && /[a-z]/i.test(plain[index - 1] ?? '');
      // A correction may be the start of some other word, which is then no match.
      if (insideWord || (this.corrected && this.highlight(plain.slice(index, index + 40))[0]?.start !== 0))
        continue;
      if (sightings.push({ root: root.toLowerCase(), at: index }) === MOST_SIGHTINGS) break;
    }

    let best = { at: 0, count: 0 };
    for (const [index, { at }] of sightings.entries()) {
      const near = sightings.slice(index, index + 20).filter((other) => other.at < at + WIDTH - 2 * LEAD_IN);
      const count = new Set(near.map(({ root }) => root)).size;
      if (count > best.count) best = { at, count };
    }
    return best.at < WIDTH / 2 && best.count <= 1 ? 0 : best.at;
  }
}
