import { table, type Block } from './blocks.js';
import { SOFT_HYPHEN } from './pdf-hyphens.js';
import { LIST_MARKER } from './pdf-lines.js';
import { CJK, type Line } from './pdf-page.js';

/** Lines of one style set closely under each other: some paragraphs, a list item or a table cell. */
export interface Stack {
  lines: Line[];
  first: Line;
  last: Line;
  left: number;
  right: number;
}

/** How far apart, in sizes of type, the lines of one paragraph lie: measured where a long line breaks off. */
export function leadingOf(lines: Line[]): number {
  const drops = lines.flatMap((line, index) => {
    const drop = ((lines[index + 1]?.y ?? 0) - line.y) / line.size;
    const wraps =
      line.right - line.left > 25 * line.size && /[\p{L}\u00AD]/u.test(line.text.trimEnd().slice(-1));
    return wraps && drop > 0.5 && drop < 2.6 ? [drop] : [];
  });
  return drops.sort((a, b) => a - b)[(drops.length - 1) >> 1] ?? 0;
}

export function stacksOf(lines: Line[], leading: number): Stack[] {
  const stacks: Stack[] = [];
  for (const [index, line] of lines.entries()) {
    const stack = stacks.at(-1);
    const next = lines[index + 1];
    const opensRow = next !== undefined && next.left > line.right && Math.abs(next.y - line.y) < 1;
    if (stack && !opensRow && liesUnder(stack, line, leading)) {
      stack.lines.push(line);
      stack.last = line;
      stack.left = Math.min(stack.left, line.left);
      stack.right = Math.max(stack.right, line.right);
    } else stacks.push({ lines: [line], first: line, last: line, left: line.left, right: line.right });
  }
  return stacks;
}

/** Two or more rows of stacks that stand side by side become a table. The other stacks stay as they are. */
export function findTables(stacks: Stack[]): (Stack | Block)[] {
  const rows = runsOf(stacks, standsBeside);
  return runsOf(rows, (above, row) => above.length > 1 && row.length > 1).flatMap<Stack | Block>((run) =>
    run.length > 1 ? (toList(run) ?? toTable(run)) : run.flat(),
  );
}

/** Undoes line wrapping. Chinese has no spaces to put back, and a word may be broken at a hyphen. */
export function unwrap(lines: Line[]): string {
  return joinWrapped(lines.map((line) => line.text.trim()));
}

export function joinWrapped(texts: string[]): string {
  const spaced = texts.map((text, index) => {
    const seamless =
      /[\p{L}\p{N}][-‐]$/u.test(text.slice(-3)) ||
      (CJK.test(text.slice(-1)) && CJK.test(texts[index + 1]?.[0] ?? ''));
    if (text.endsWith(SOFT_HYPHEN) && index + 1 < texts.length) return text.slice(0, -1);
    return seamless ? text : `${text} `;
  });
  return spaced.join('').trimEnd();
}

export function runsOf<T>(items: T[], together: (previous: T, item: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const previous = runs.at(-1)?.at(-1);
    if (previous !== undefined && together(previous, item)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs;
}

function liesUnder({ last, left, right }: Stack, line: Line, leading: number): boolean {
  const drop = (line.y - last.y) / line.size;
  const sameStyle =
    Math.abs(line.size / last.size - 1) < 0.12 &&
    line.bold === last.bold &&
    line.monospace === last.monospace;
  if (!sameStyle || drop < 0.5) return false;
  if (line.monospace) return drop < 2.6;
  const spacing = Math.max(leading * 1.05, CJK.test(line.text) ? 1.9 : 1.55);
  return drop < spacing && line.left < right && line.right > left && !LIST_MARKER.test(line.text);
}

function standsBeside(previous: Stack, stack: Stack): boolean {
  const slack = stack.first.size;
  return (
    stack.left > previous.right &&
    stack.first.y < previous.last.y + slack &&
    stack.last.y > previous.first.y - slack
  );
}

/** Numbers that count up, each beside one text, are a list whose numbers have no dot. */
function toList(rows: Stack[][]): Block[] | undefined {
  const items = rows.map(([marker, ...texts]) => ({
    number:
      texts.length === 1 && /^\d{1,2}$/.test(unwrap(marker?.lines ?? [])) ? Number(marker?.first.text) : NaN,
    text: unwrap(texts.flatMap(({ lines }) => lines)),
  }));
  const countsUp = items.every(({ number }, index) => number === (items[0]?.number ?? 0) + index);
  return countsUp ? items.map((item) => ({ type: 'looseItem', depth: 0, ...item })) : undefined;
}

function toTable(rows: Stack[][]): Block {
  // The fullest row shows the columns; a row with empty cells is fitted to it.
  const columns = rows.reduce((fullest, row) => (row.length > fullest.length ? row : fullest));
  const texts = rows.map((row) => {
    const cells = columns.map(() => '');
    for (const [index, cell] of row.entries()) {
      cells[row.length === columns.length ? index : nearestColumn(columns, cell)] += ` ${unwrap(cell.lines)}`;
    }
    return cells;
  });
  // Each page of a long table may repeat its header.
  return table(texts.filter((cells, index) => index === 0 || String(cells) !== String(texts[0])));
}

function nearestColumn(columns: Stack[], cell: Stack): number {
  const gaps = columns.map((column) => Math.max(column.left, cell.left) - Math.min(column.right, cell.right));
  return gaps.indexOf(Math.min(...gaps));
}
