import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { ANSWERS, documentScoreOf } from '../meaning/blend.js';
import type { Point } from '../meaning/link.js';
import { nearnessTo, readVectors } from '../meaning/nearest.js';
import { isStored } from '../meaning/store.js';
import { withIdentifiersQuoted, type Query } from '../text/query.js';
import {
  entriesAndDocuments,
  entryColumns,
  obeysOperators,
  type DocumentEntry,
  type DocumentScope,
  type Holder,
} from './rank.js';

const MOST_BY_MEANING = 50;

export interface Scored extends DocumentEntry {
  score: number;
  /** Where the passage that is nearest in meaning starts. */
  start?: number;
}

/**
 * Ranks the documents that are `close` in words by their meaning too, and adds those with a passage that answers.
 * Every passage within reach is compared, so none outside it can take another's place.
 * A document is as near as its languages are on average: a model errs less on two wordings than on one.
 */
export async function withMeaning(
  context: Context,
  { query, point, scope }: { query: Query; point: Point; scope: DocumentScope },
  holders: Holder[],
  close: Holder[],
): Promise<Scored[]> {
  const closeIds = close.map(({ entry }) => entry);
  const rows = await readVectors<DocumentEntry & { start: number; nearness: number; whole: number }>(
    context,
    sql`
    SELECT * FROM (
      SELECT ${entryColumns(scope)}, best.start, best.nearness AS own,
        avg(best.nearness) OVER languages AS nearness, avg(best.whole) OVER languages AS whole,
        entry.id = ANY(${closeIds}) OR best.nearness >= ${ANSWERS} AND ${obeysOperators(withIdentifiersQuoted(query))} AS wanted
      FROM ${entriesAndDocuments}, LATERAL (
        SELECT (array_agg(start ORDER BY nearness DESC))[1] AS start, max(nearness) AS nearness,
          sum(nearness) / greatest(l2_norm(sum(vector)), 0.01) AS whole
        FROM (SELECT start, vector, ${nearnessTo(point)} AS nearness FROM stoa_meaning.passages WHERE entry_id = entry.id) passage
        HAVING count(*) > 0
      ) best
      WHERE ${scope.reach} AND ${isStored(point.spaceId)} WINDOW languages AS (PARTITION BY document.id)
    ) compared WHERE wanted ORDER BY own DESC LIMIT ${closeIds.length + MOST_BY_MEANING}`,
  );
  const byWords = new Map(holders.map(({ entry, score }) => [entry, score]));
  const embedded = new Set(rows.map(({ entry }) => entry));
  const others = close
    .filter(({ entry }) => !embedded.has(entry))
    .map((holder) => ({ ...holder, nearness: ANSWERS, whole: ANSWERS }));
  return [...rows, ...others].map((row) => ({
    ...row,
    score: documentScoreOf(byWords.get(row.entry) ?? 0, row.nearness, row.whole),
  }));
}
