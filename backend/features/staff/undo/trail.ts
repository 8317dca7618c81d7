// What one field has been through, and so what it was before a credential came to it.
import { isDeepStrictEqual } from 'node:util';
import type { Activity, Value } from '../../site/activity/index.js';
import type { Undoing } from './undo.js';

export type Row = Activity & {
  /** The credential that made the change or, for an undo's, the one that it was for. */
  maker_id: number | null;
};

/** The changes that still stand: an undo cancels itself and what it took back. */
export function standing(rows: Row[]): Row[] {
  const kept: Row[] = [];
  for (const row of rows) {
    kept.push(row);
    if (!row.undo_id) continue;
    const run = kept.findLastIndex(({ maker_id }) => maker_id !== row.maker_id) + 1;
    const start = kept.findIndex(
      ({ old_value }, at) => at >= run && isDeepStrictEqual(old_value, row.new_value),
    );
    if (start >= 0) kept.length = start;
  }
  return kept;
}

export const isToUndo = ({ undo, since }: Undoing, row: Row): boolean =>
  undo.reverses_id
    ? row.undo_id === undo.reverses_id
    : row.maker_id === undo.credential_id && row.created_at >= since;

export interface Reversal {
  /** Where the field goes. Left out, somebody else changed it last. */
  back?: { value: Value; from: Row };
  /** Some of what is to be undone lies under somebody else's change. */
  buried: boolean;
}

/** `rows` are all changes of one field, oldest first. Gives nothing where there is nothing to undo. */
export function reversalOf(undoing: Undoing, rows: Row[]): Reversal | undefined {
  const own = (row: Row): boolean => isToUndo(undoing, row);
  const after = undoing.undo.reverses_id ? rows.findLastIndex(own) + 1 : 0;
  const trail = [...rows.slice(0, after), ...standing(rows.slice(after))];
  if (!trail.some(own)) return undefined;
  const start = trail.findLastIndex((row) => !own(row)) + 1;
  const from = trail[start];
  return { back: from && { value: from.old_value, from }, buried: trail.slice(0, start).some(own) };
}
