// Withdraws what a credential suggested and nobody has decided yet. What staff accepted is their own change.
import type { Context } from '../../../core/index.js';
import { undoProposals } from '../../knowledge/proposals/index.js';
import { undoSuggestions } from '../triage/index.js';
import type { Outcome, Undoing } from './undo.js';

export async function undoInSuggestions(tx: Context, { undo, since }: Undoing): Promise<Outcome[]> {
  const subjects = [...(await undoSuggestions(tx, undo, since)), ...(await undoProposals(tx, undo, since))];
  return subjects.map((subject) => ({ ...subject, field: 'suggestion' }));
}
