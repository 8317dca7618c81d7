import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { CurrentDocument } from './current.js';
import { StoredDocument } from './entities.js';
import { chargeStorage, lockOrganization } from './room.js';
import { bequeathRevisions, handOver } from './twins.js';

/** For good: every locale and revision goes, and the organization gets the room back. */
export function removeDocument(
  outer: Context,
  { id, organization_id }: Pick<CurrentDocument, 'id' | 'organization_id'>,
): Promise<void> {
  return outer.transaction(async (context) => {
    const { db } = context;
    await lockOrganization(db, organization_id);
    const { bytes } = await db.one<{ bytes: number | null }>(sql`
      SELECT sum(octet_length(content)) AS bytes FROM document_revisions WHERE document_id = ${id}`);
    if (bytes === null) return;
    await handOver(context, id);
    const shared = await bequeathRevisions(db, id);
    await context.emit('document.removed', { organization_id, document_id: id });
    await db.orm.delete(StoredDocument, id);
    await chargeStorage(context, organization_id, shared - bytes);
  });
}
