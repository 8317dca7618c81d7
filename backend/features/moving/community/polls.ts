import type { Context } from '../../../core/index.js';
import { Poll } from '../../forum/polls/index.js';
import { storable } from './fit.js';
import { inPortions } from './ledger.js';
import type { ForeignPoll } from './records.js';

const oneLine = (text: string): string => storable(text).replace(/\s+/g, ' ').trim();

/** Who voted is not told, so the counts are kept as numbers, and new votes add to them. */
export async function insertPolls(
  { db }: Context,
  writings: { post_id: number; comment_id: number | null; polls?: ForeignPoll[] }[],
): Promise<void> {
  const polls = writings.flatMap(({ post_id, comment_id, polls = [] }) =>
    polls
      .filter(({ results }) => results.length > 0)
      .map(({ question, multiple, closes_at = null, voters, results }) => ({
        post_id,
        comment_id,
        question: oneLine(question),
        multiple,
        closes_at,
        choices: results.map(({ choice }, at) => oneLine(choice) || String(at + 1)),
        imported_counts: results.map(({ count }) => count),
        imported_voters: voters,
      })),
  );
  if (polls.length > 0) await inPortions(polls, (rows) => db.orm.insert(Poll, rows));
}
