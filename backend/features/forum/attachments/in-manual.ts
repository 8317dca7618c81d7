// A page of the manual outlives the post that it took a picture from.
import { on, visitor } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { inManual } from '../../documents/manual/index.js';
import { lookUpDocument, MANUAL_ORGANIZATION_ID } from '../../documents/store/index.js';
import { attachmentsLinkedIn, isInManual, visibleUses } from './attachment.js';

/** Only what everyone can open already, so that a link in a suggested edit publishes nothing. */
export const recordPageUses = on(
  'document.saved',
  async ({ db }, { organization_id, document_id, locale }) => {
    if (organization_id !== MANUAL_ORGANIZATION_ID) return;
    const page = await lookUpDocument(db, inManual, { id: document_id }, locale);
    const linked = attachmentsLinkedIn(page?.file.body ?? '');
    await db.run(sql`
    WITH unlinked AS (
      DELETE FROM attachment_pages WHERE document_id = ${document_id} AND locale = ${locale} AND attachment_id <> ALL(${linked}))
    INSERT INTO attachment_pages (attachment_id, document_id, locale)
    SELECT a.id, ${document_id}, ${locale} FROM attachments a WHERE a.id = ANY(${linked})
      AND (EXISTS (SELECT FROM attachment_uses u WHERE u.attachment_id = a.id AND ${visibleUses(visitor)}) OR ${isInManual})
    ON CONFLICT DO NOTHING`);
  },
);
