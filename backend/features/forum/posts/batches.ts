// Posts and comments are changed by the batch, and one of them is a batch of one.
import { Conflict, type Context } from '../../../core/index.js';
import { portions } from '../../../platform/lists.js';
import type { Change } from '../../site/activity/index.js';
import type { Origin } from './write.js';
import type { Writing } from './writing.js';

const AT_ONCE = 500;

/** In the order of their ids, which is the order of all locks, and so few at a time that their texts fit in memory. */
export async function inBatches(
  ids: number[],
  change: (ids: number[]) => Promise<Change[]>,
): Promise<Change[]> {
  const sorted = [...new Set(ids)].sort((a, b) => a - b);
  const changes: Change[] = [];
  for (const batch of portions(sorted, AT_ONCE)) changes.push(...(await change(batch)));
  return changes;
}

/** From a way to change any number of rows, the way to change one, if it is still at `base_version`. */
export const changingOne =
  <Wanted>(
    changeMany: (
      context: Context,
      ids: number[],
      decide: (row: Writing) => Wanted,
      origin: Origin,
    ) => Promise<Change[]>,
  ) =>
  (
    context: Context,
    { id }: { id: number },
    change: Wanted,
    { base_version, ...origin }: Origin & { base_version?: number } = {},
  ): Promise<Change[]> => {
    const decide = ({ version }: Writing): Wanted => {
      if (base_version === undefined || base_version === version) return change;
      throw new Conflict('posts:stale', { version }, { current_version: version });
    };
    return changeMany(context, [id], decide, origin);
  };
