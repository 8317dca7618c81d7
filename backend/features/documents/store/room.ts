import { NotFound, TooLarge, type App } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';

export const MANUAL_ORGANIZATION_ID = 1;

/**
 * Until the transaction ends, nobody else writes this organization's documents. Take it before any other
 * lock, and before changing a core set.
 */
export async function lockOrganization(db: Database, id: number): Promise<void> {
  const found = await db.run(sql`SELECT FROM organizations WHERE id = ${id} FOR NO KEY UPDATE`);
  if (!found) throw new NotFound('documents:not_found');
}

/** Every revision counts. */
export async function chargeStorage(
  { db, config }: App,
  organizationId: number,
  bytes: number,
): Promise<void> {
  const limit = config.limits.organization_bytes;
  const charged = await db.run(sql`
    UPDATE organizations SET stored_bytes = stored_bytes + ${bytes}
    WHERE id = ${organizationId} AND (${bytes <= 0} OR stored_bytes + ${bytes} <= ${limit})`);
  if (!charged) throw new TooLarge('documents:organization_full', { limit });
}
