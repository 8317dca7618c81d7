export interface DiffRow {
  kind: 'same' | 'added' | 'removed' | 'gap';
  line?: number;
  before: string;
  /** The part in which the line differs from the one that it replaces, or is replaced by. */
  changed?: string;
  after?: string;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

export function diffRows(lines: string[]): DiffRow[] {
  const rows: DiffRow[] = [];
  const firstHunk = lines.findIndex((text) => HUNK_HEADER.test(text));
  const hasFileHeader = /^(Index:|===|--- )/.test(lines[0] ?? '');
  if (firstHunk < 0 && hasFileHeader) return rows;

  let [oldLine, newLine] = [NaN, NaN];
  for (const text of lines.slice(Math.max(firstHunk, 0))) {
    const header = HUNK_HEADER.exec(text);
    const before = text.slice(1);
    if (header) {
      [oldLine, newLine] = [Number(header[1]), Number(header[2])];
      if (rows.length > 0) rows.push({ kind: 'gap', before: '⋯' });
    } else if (text[0] === '+') rows.push({ kind: 'added', line: newLine++ || undefined, before });
    else if (text[0] === '-') rows.push({ kind: 'removed', line: oldLine++ || undefined, before });
    else if (text[0] === ' ') {
      rows.push({ kind: 'same', line: newLine++ || undefined, before });
      oldLine++;
    }
  }
  pairReplacements(rows);
  return rows;
}

/** Where some lines give way to as many others, each is taken to replace its counterpart. */
function pairReplacements(rows: DiffRow[]): void {
  const runOf = (kind: DiffRow['kind'], start: number): DiffRow[] => {
    let end = start;
    while (rows[end]?.kind === kind) end++;
    return rows.slice(start, end);
  };
  for (let index = 0; index < rows.length;) {
    const removed = runOf('removed', index);
    const added = runOf('added', index + removed.length);
    removed.forEach((row, position) => {
      const replacement = added[position];
      if (replacement && added.length === removed.length) markDifference(row, replacement);
    });
    index += removed.length + added.length || 1;
  }
}

function markDifference(removed: DiffRow, added: DiffRow): void {
  const wordsOf = ({ before }: DiffRow): string[] => before.match(/\w+|[^]/gu) ?? [];
  const [old, current] = [wordsOf(removed), wordsOf(added)];
  const shortest = Math.min(old.length, current.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === current[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === current.at(-1 - tail)) tail++;
  if (head + tail === 0) return;

  const split = (words: string[]): Partial<DiffRow> => ({
    before: words.slice(0, head).join(''),
    changed: words.slice(head, words.length - tail).join(''),
    after: words.slice(words.length - tail).join(''),
  });
  Object.assign(removed, split(old));
  Object.assign(added, split(current));
}
