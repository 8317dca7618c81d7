// A page of the manual outlives the post that it took a picture from.
import { on, visitor } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isPage, readablePages } from '../../documents/manual/index.js';
import { copies, lookUpDocument, MANUAL_ORGANIZATION_ID } from '../../documents/store/index.js';
import { attachmentsLinkedIn, isOnPage, visibleUses } from './attachment.js';

/** Only what its readers can open already, so that a link in a suggested edit publishes nothing. */
export const recordPageUses = on(
  'document.saved',
  async ({ db, lookups }, { organization_id, document_id, locale }) => {
    if (organization_id !== MANUAL_ORGANIZATION_ID) return;
    const page = await lookUpDocument(db, isPage, { id: document_id }, locale);
    const linked = attachmentsLinkedIn(page?.file.body ?? '');
    const beside = sql`${isPage} AND document.edition = ${page?.edition ?? null}`;
    const shownAlready = isOnPage(sql`(${readablePages({ actor: visitor, lookups })} OR ${beside})`);
    await db.run(sql`
    WITH unlinked AS (
      DELETE FROM attachment_pages WHERE document_id = ${document_id} AND locale = ${locale} AND attachment_id <> ALL(${linked}))
    INSERT INTO attachment_pages (attachment_id, document_id, locale)
    SELECT a.id, ${document_id}, ${locale} FROM attachments a WHERE a.id = ANY(${linked})
      AND (EXISTS (SELECT FROM attachment_uses u WHERE u.attachment_id = a.id AND ${visibleUses(visitor)}) OR ${shownAlready})
    ON CONFLICT DO NOTHING`);
  },
);

export const copyPageUses = on('documents.copied', async ({ db }, { from, to }) => {
  await db.run(sql`
    INSERT INTO attachment_pages (attachment_id, document_id, locale)
    SELECT attachment_id, twin.id, locale FROM ${copies(from, to)} JOIN attachment_pages ON document_id = original.id`);
});
