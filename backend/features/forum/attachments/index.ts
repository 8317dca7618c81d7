import { feature } from '../../../core/index.js';
import { onChange } from '../../site/activity/index.js';
import { sql } from '../../../platform/database/index.js';
import { AttachmentPage, AttachmentRow, AttachmentUse, FOLDER } from './attachment.js';
import { deleteAttachment, removeFiles, sweepAttachments } from './delete.js';
import { copyPageUses, recordPageUses } from './in-manual.js';
import { downloadAttachment, listAttachments } from './read.js';
import { uploadAttachment } from './upload.js';
import { deleteWithText, recordUses, reviseUses } from './uses.js';

export type { Attachment } from './attachment.js';
export { AttachmentRow, attachmentsLinkedIn } from './attachment.js';
export { removeFiles } from './delete.js';
export { storeAttachment, uploadAttachment } from './upload.js';
export { reviseUses } from './uses.js';
export { storeRedrawn } from './redraw.js';
export { deleteWithVersions } from './uses.js';

export const attachments = feature({
  operations: [uploadAttachment, downloadAttachment, listAttachments, deleteAttachment],
  entities: [AttachmentRow, AttachmentUse, AttachmentPage],
  jobs: [removeFiles, sweepAttachments],
  subscribers: [
    onChange(['post.created', 'comment.created'], recordUses),
    onChange(['post.body', 'comment.body'], reviseUses),
    onChange(['post.deleted', 'comment.deleted'], deleteWithText),
    copyPageUses,
    recordPageUses,
  ],
  personalData: {
    attachments: (userId, { url }) => sql`
      SELECT id, filename, size, ${url(FOLDER)} || id AS url FROM attachments WHERE owner_id = ${userId}`,
  },
});
