import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { lockOrganization, MANUAL_ORGANIZATION_ID } from '../../documents/store/index.js';
import { Proposal } from './proposal.js';
import { settle } from './settle.js';

/** Withdraws the open suggestions for the manual that meet `which`, or with `restores` opens them again. */
export async function undoProposals(
  tx: Context,
  { id: undo_id, restores, dry_run }: { id: number; restores: boolean; dry_run: boolean },
  which: Sql,
): Promise<Pick<Proposal, 'slug' | 'title'>[]> {
  if (!dry_run) await lockOrganization(tx.db, MANUAL_ORGANIZATION_ID);
  const proposals = await tx.db.rows<Pick<Proposal, 'id' | 'slug' | 'title'>>(sql`
    SELECT id, slug, title FROM proposals WHERE organization_id = ${MANUAL_ORGANIZATION_ID} AND ${which}
      AND ${restores ? sql`stale_reason = 'withdrawn' AND content IS NOT NULL` : sql`outcome = 'open'`} ORDER BY id`);
  for (const { id } of dry_run ? [] : proposals) {
    const reopened = { outcome: 'open', stale_reason: null, settled_at: null } as const;
    await tx.db.orm.update(Proposal, id, { undo_id, ...(restores && reopened) });
    if (!restores) await settle(tx, id, { outcome: 'stale', stale_reason: 'withdrawn' });
  }
  return proposals.map(({ slug, title }) => ({ slug, title }));
}
