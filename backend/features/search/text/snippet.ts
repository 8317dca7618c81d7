import type { Highlighter, Highlights, Sighting } from './highlight.js';

/** Text stays plain and the matches are given beside it, so nothing that a member wrote can become markup. */
export interface Snippet {
  snippet: string;
  highlights: Highlights;
}

const WIDTH = 200;
const LEAD_IN = 40;
const MOST_SIGHTINGS = 100;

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

export const placeOfWords = (text: string, highlighter: Highlighter): number =>
  text.length > WIDTH ? bestPlace(highlighter.sightings(text, MOST_SIGHTINGS)) : 0;

/** `text` is plain, as the index keeps it. */
export function snippetOf(text: string, highlighter: Highlighter): Snippet {
  const from = Math.max(0, placeOfWords(text, highlighter) - LEAD_IN);
  const to = from + WIDTH;
  let stretch = text.slice(from, to);
  // Leave out a word, or half an emoji, that the cut went through.
  if (from > 0) stretch = stretch.replace(/^(\w{0,20}\s|[\udc00-\udfff])/, '');
  if (to < text.length) stretch = stretch.replace(/(\s\w{0,20}|[\ud800-\udbff])$/, '');
  const line = stretch.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  const snippet = `${from > 0 ? '…' : ''}${line}${to < text.length ? '…' : ''}`;
  return { snippet, highlights: highlighter.highlight(snippet) };
}
