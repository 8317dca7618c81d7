import type { Highlighter, Highlights, Sighting } from './highlight.js';

/** Text stays plain and the matches are given beside it, so nothing that a member wrote can become markup. */
export interface Snippet {
  snippet: string;
  highlights: Highlights;
}

const WIDTH = 200;
const LEAD_IN = 40;
const MOST_SIGHTINGS = 100;
// Marks that would only clutter a line of running text. Each pattern is bounded, so time stays linear.
const MARKUP =
  /^ {0,3}(?:#{1,6} |> |[-*+] |```\w{0,20}|[|: -]{5,200}$)|\*\*|`|!?\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/gm;

/** Where the most different words stand close together. */
function bestPlace(sightings: Sighting[]): number {
  const different = new Set(sightings.map(({ root }) => root)).size;
  let best = { at: 0, count: 0 };
  for (const [index, { at }] of sightings.entries()) {
    const near = sightings.slice(index, index + 20).filter((other) => other.at < at + WIDTH - 2 * LEAD_IN);
    const count = new Set(near.map(({ root }) => root)).size;
    if (count > best.count) best = { at, count };
    if (count === different) break;
  }
  return best.at < WIDTH / 2 && best.count <= 1 ? 0 : best.at;
}

export function snippetOf(markdown: string, highlighter: Highlighter): Snippet {
  const place = markdown.length > WIDTH ? bestPlace(highlighter.sightings(markdown, MOST_SIGHTINGS)) : 0;
  const from = Math.max(0, place - LEAD_IN);
  const to = from + WIDTH;
  let stretch = markdown.slice(from, to);
  // Leave out a word, or half an emoji, that the cut went through.
  if (from > 0) stretch = stretch.replace(/^(\w{0,20}\s|[\udc00-\udfff])/, '');
  if (to < markdown.length) stretch = stretch.replace(/(\s\w{0,20}|[\ud800-\udbff])$/, '');
  const line = stretch
    .replace(MARKUP, '$1')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  const snippet = `${from > 0 ? '…' : ''}${line}${to < markdown.length ? '…' : ''}`;
  return { snippet, highlights: highlighter.highlight(snippet) };
}
