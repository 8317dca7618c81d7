import { diffArrays } from 'diff';

/** One run of changed lines: `removed`, found at line `start` of the base (from 0), gives way to `added`. */
export interface Hunk {
  start: number;
  removed: string[];
  added: string[];
}

// The search costs lines × edits. It is bounded by steps, not by the clock, so that the same two
// texts always give the same hunks. Past the bound, all that differs is one hunk.
const MAX_STEPS = 10_000_000;
const MAX_EDITS = 1000;

export const plainLines = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Lines with their endings, so that joining them gives the text back. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function splitHunks(base: string, proposed: string): Hunk[] {
  const [before, after] = [linesOf(base), linesOf(proposed)];
  const hunks: Hunk[] = [];
  let [start, from] = [0, 0];
  for (const [end, to] of [...keptLines(before, after), [before.length, after.length] as const]) {
    if (end > start || to > from) {
      hunks.push({ start, removed: before.slice(start, end), added: after.slice(from, to) });
    }
    [start, from] = [end + 1, to + 1];
  }
  return hunks;
}

/** A hunk without its lines: where it starts, and how many it removes and adds. */
export type HunkPlace = [start: number, removed: number, added: number];

export const placesOf = (hunks: Hunk[]): HunkPlace[] =>
  hunks.map(({ start, removed, added }) => [start, removed.length, added.length]);

/** The hunks that were once found between two texts, however `splitHunks` would divide them today. */
export function hunksAt(places: HunkPlace[], base: string, proposed: string): Hunk[] {
  const [before, after] = [linesOf(base), linesOf(proposed)];
  let shift = 0;
  return places.map(([start, removed, added]) => {
    const from = start + shift;
    shift += added - removed;
    return { start, removed: before.slice(start, start + removed), added: after.slice(from, from + added) };
  });
}

/** The base with these of its hunks, which are in order, applied. */
export function applyHunks(base: string, hunks: Hunk[]): string {
  const lines = linesOf(base);
  let [text, next] = ['', 0];
  for (const hunk of hunks) {
    text += lines.slice(next, hunk.start).join('') + hunk.added.join('');
    next = endOf(hunk);
  }
  return text + lines.slice(next).join('');
}

export function endOf(hunk: Hunk): number {
  return hunk.start + hunk.removed.length;
}

type Pair = readonly [before: number, after: number];

function keptLines(before: string[], after: string[]): Pair[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = keptBetween(
    before.slice(head, before.length - tail),
    after.slice(head, after.length - tail),
  );
  return [
    ...Array.from({ length: head }, (_, line): Pair => [line, line]),
    ...middle.map(([old, now]): Pair => [head + old, head + now]),
    ...Array.from({ length: tail }, (_, line): Pair => [
      before.length - tail + line,
      after.length - tail + line,
    ]),
  ];
}

// A line that only one side has cannot be kept. Leaving those out makes even a full rewrite a small search.
function keptBetween(before: string[], after: string[]): Pair[] {
  const ids = new Map(before.map((line, id) => [line, id]));
  const right = after.map((line, at) => ({ at, id: ids.get(line) })).filter(({ id }) => id !== undefined);
  const shared = new Set(right.map(({ id }) => id));
  const left = before.map((line, at) => ({ at, id: ids.get(line) })).filter(({ id }) => shared.has(id));
  const changes = diffArrays(left, right, {
    comparator: (old, now) => old.id === now.id,
    maxEditLength: Math.min(MAX_EDITS, Math.ceil(MAX_STEPS / (left.length + right.length + 1))),
  });
  const pairs: Pair[] = [];
  let [old, now] = [0, 0];
  for (const { added, removed, count } of changes ?? []) {
    for (let step = 0; step < count; step++) {
      const [from, to] = [added ? undefined : left[old++], removed ? undefined : right[now++]];
      if (from && to) pairs.push([from.at, to.at]);
    }
  }
  return pairs;
}
