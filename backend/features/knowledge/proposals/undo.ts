import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { lockOrganization, MANUAL_ORGANIZATION_ID } from '../../documents/store/index.js';
import { Proposal } from './proposal.js';
import { settle } from './settle.js';

/** Withdraws a credential's open suggestions for the manual or, given `reverses_id`, turns over what that undo did. */
export async function undoProposals(
  tx: Context,
  undo: { id: number; credential_id: number | null; reverses_id: number | null },
  since: Date,
): Promise<Pick<Proposal, 'slug' | 'title'>[]> {
  await lockOrganization(tx.db, MANUAL_ORGANIZATION_ID);
  const which = undo.reverses_id
    ? sql`undo_id = ${undo.reverses_id} AND (outcome = 'open' OR stale_reason = 'withdrawn') AND content IS NOT NULL`
    : sql`outcome = 'open' AND created_at >= ${since}`;
  const proposals = await tx.db.rows<Pick<Proposal, 'id' | 'outcome' | 'slug' | 'title'>>(sql`
    UPDATE proposals SET undo_id = ${undo.id}
    WHERE organization_id = ${MANUAL_ORGANIZATION_ID} AND credential_id = ${undo.credential_id} AND ${which}
    RETURNING id, outcome, slug, title`);
  for (const { id, outcome } of proposals) {
    if (outcome === 'open') await settle(tx, id, { outcome: 'stale', stale_reason: 'withdrawn' });
    else await tx.db.orm.update(Proposal, id, { outcome: 'open', stale_reason: null, settled_at: null });
  }
  return proposals.map(({ slug, title }) => ({ slug, title }));
}
