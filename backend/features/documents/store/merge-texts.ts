import { isDeepStrictEqual } from 'node:util';
import { applyHunks, endOf, linesOf, splitHunks, type Hunk } from './hunks.js';

export interface MergedText {
  /** Where the two clash, it has mine. */
  text: string;
  clashes: { mine: string; theirs: string }[];
}

interface Place {
  start: number;
  end: number;
  mine: Hunk[];
  theirs: Hunk[];
}

/**
 * Two people's edits of one text, as one. They clash only where both changed the same line, or added at the same
 * place. With `addsUp`, what both added there is kept instead, mine first.
 */
export function mergeTexts(base: string, mine: string, theirs: string, { addsUp = false } = {}): MergedText {
  // With its last line closed, adding a line to a text does not change the one before.
  const closed = `${base}\n`;
  const lines = linesOf(closed);
  const clashes: MergedText['clashes'] = [];
  const places = placesOf(splitHunks(closed, `${mine}\n`), splitHunks(closed, `${theirs}\n`), addsUp);
  const hunks = places.map(({ start, end, ...sides }): Hunk => {
    const removed = lines.slice(start, end);
    const after = (own: Hunk[]): string =>
      applyHunks(
        removed.join(''),
        own.map((hunk) => ({ ...hunk, start: hunk.start - start })),
      );
    const both = { mine: after(sides.mine), theirs: after(sides.theirs) };
    if (sides.mine.length > 0 && sides.theirs.length > 0 && both.mine !== both.theirs) clashes.push(both);
    return { start, removed, added: [sides.mine.length > 0 ? both.mine : both.theirs] };
  });
  return { text: applyHunks(closed, hunks).slice(0, -1), clashes };
}

/** The hunks of both sides in order, with those that overlap or begin together in one place. */
function placesOf(mine: Hunk[], theirs: Hunk[], addsUp: boolean): Place[] {
  const all = [
    ...mine.map((hunk) => ({ hunk, side: 'mine' as const })),
    ...theirs.map((hunk) => ({ hunk, side: 'theirs' as const })),
  ].sort((a, b) => a.hunk.start - b.hunk.start || endOf(a.hunk) - endOf(b.hunk));
  const places: Place[] = [];
  for (const { hunk, side } of all) {
    let place = places.at(-1);
    const isApart = addsUp ? !isDeepStrictEqual(hunk, place?.mine[0]) : hunk.start !== place?.start;
    if (!place || (hunk.start >= place.end && isApart))
      places.push((place = { start: hunk.start, end: hunk.start, mine: [], theirs: [] }));
    place.end = Math.max(place.end, endOf(hunk));
    place[side].push(hunk);
  }
  return places;
}
