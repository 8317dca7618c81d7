// Withdraws the suggestions and reports that nobody has decided yet. What staff accepted is their own change.
import type { Context } from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { undoProposals } from '../../knowledge/proposals/index.js';
import { madeBy } from '../moderation/index.js';
import { undoReports } from '../reports/index.js';
import type { Outcome, Undoing } from './undo.js';

/** Each of these tables names the credential, and the undo that last turned the row over. `ofMember` gives a member's ids. */
function pickedBy({ undo, since }: Undoing, ofMember: Sql): Sql {
  if (undo.reverses_id) return sql`undo_id = ${undo.reverses_id}`;
  return all(
    undo.credential_id ? sql`credential_id = ${undo.credential_id}` : sql`id IN (${ofMember})`,
    sql`created_at >= ${since}`,
  );
}

async function undoTriageSuggestions({ db }: Context, undoing: Undoing): Promise<{ post_id: number }[]> {
  const { id, user_id, restores } = undoing.undo;
  const theirs = sql`SELECT s.id FROM triage_suggestions s JOIN credentials c ON c.id = s.credential_id WHERE c.user_id = ${user_id}`;
  const which = sql`withdrawn = ${restores} AND ${pickedBy(undoing, theirs)}`;
  return db.rows(
    undoing.dry_run
      ? sql`SELECT post_id FROM triage_suggestions WHERE ${which}`
      : sql`UPDATE triage_suggestions SET withdrawn = NOT withdrawn, undo_id = ${id} WHERE ${which} RETURNING post_id`,
  );
}

export async function undoWaiting(tx: Context, undoing: Undoing): Promise<Outcome[]> {
  const { undo, dry_run } = undoing;
  const turn = { ...undo, dry_run };
  const suggestions = [
    ...(await undoTriageSuggestions(tx, undoing)),
    ...(await undoProposals(tx, turn, pickedBy(undoing, madeBy(undo.user_id, 'proposals')))),
  ];
  const reports = await undoReports(tx, turn, pickedBy(undoing, madeBy(undo.user_id, 'reports')));
  return [
    ...suggestions.map((subject) => ({ ...subject, field: 'suggestion' })),
    ...reports.map((place) => ({ ...place, field: 'report' })),
  ];
}
