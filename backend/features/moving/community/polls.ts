import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { storable } from './fit.js';
import type { PlannedThread } from './plan.js';

const oneLine = (text: string): string => storable(text).replace(/\s+/g, ' ').trim();

/** Who voted is not told, so the counts are kept as numbers, which a later export renews. Votes here add to them. */
export async function keepPolls({ db }: Context, threads: PlannedThread[]): Promise<void> {
  const writings = threads
    .filter(({ isOutdated }) => !isOutdated)
    .flatMap(({ id: post_id, post, comments, listedComments }) => [
      { post_id, comment_id: null, polls: post?.polls },
      ...comments.flatMap(({ key, polls, withheld }) => {
        const comment_id = listedComments.get(key)?.comment_id;
        return comment_id && !withheld ? { post_id, comment_id, polls } : [];
      }),
    ]);
  const polls = writings.flatMap(({ polls = [], ...place }) =>
    polls
      .filter(({ results }) => results.length > 0)
      .map(({ question, results, ...rest }) => ({
        ...place,
        ...rest,
        question: oneLine(question),
        choices: results.map(({ choice }, at) => oneLine(choice) || String(at + 1)),
        counts: results.map(({ count }) => count),
      })),
  );
  if (polls.length === 0) return;
  // One text may hold several polls that read alike, which only their order tells apart.
  await db.run(sql`
    WITH told AS (
      SELECT r.*, row_number() OVER (PARTITION BY r.post_id, comment_id, question, choices ORDER BY ordinality) AS nth
      FROM ROWS FROM (json_to_recordset(${JSON.stringify(polls)}) AS (post_id int, comment_id int, question text,
        choices text[], multiple boolean, closes_at timestamptz, counts int[], voters int)) WITH ORDINALITY r
    ), here AS (
      SELECT *, row_number() OVER (PARTITION BY post_id, comment_id, question, choices ORDER BY id) AS nth
      FROM polls WHERE post_id IN (SELECT post_id FROM told)
    ), paired AS (
      SELECT told.*, here.id FROM told LEFT JOIN here
        ON (here.post_id, here.question, here.choices, here.nth) = (told.post_id, told.question, told.choices, told.nth)
        AND here.comment_id IS NOT DISTINCT FROM told.comment_id
    ), renewed AS (
      UPDATE polls SET imported_counts = counts, imported_voters = voters, closes_at = coalesce(polls.closes_at, paired.closes_at)
      FROM paired WHERE polls.id = paired.id
    )
    INSERT INTO polls (post_id, comment_id, question, choices, multiple, closes_at, imported_counts, imported_voters)
    SELECT paired.post_id, comment_id, question, choices, multiple, closes_at, counts, voters
    FROM paired JOIN posts p ON p.id = paired.post_id LEFT JOIN comments c ON c.id = comment_id
    WHERE paired.id IS NULL AND p.deleted_at IS NULL AND c.deleted_at IS NULL ORDER BY ordinality`);
}
