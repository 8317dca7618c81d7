import { z } from 'zod';
import { download, isStaffInBrowser, membersInBrowser, operation, readers } from '../../../core/index.js';
import { quick, raw, sql } from '../../../platform/database/index.js';
import { findVisiblePost, postId, mayRead } from '../posts/index.js';
import {
  Attachment,
  attachmentId,
  findVisibleAttachment,
  kindOf,
  presentAttachment,
  visibleUses,
  type AttachmentRow,
} from './attachment.js';

const MOST_LISTED = 200;

export const downloadAttachment = operation({
  name: 'attachment_download',
  summary: 'An attached file, for those who may read the post or comment that uses it.',
  route: 'GET /attachments/:attachment_id',
  access: readers,
  effect: 'read',
  background: true,
  picture: true,
  input: z.object({ attachment_id: attachmentId }),
  output: download,
  async run(context, { attachment_id }) {
    const { id, type, filename, size } = await findVisibleAttachment(context, attachment_id);
    // A video plays in its post. By itself it is saved, as a browser's own player does not work in a sandbox.
    const inline = ['image', 'text'].includes(kindOf(type));
    return { type, filename, inline, size, maxAge: 300, body: await context.files.read(id) };
  },
});

export const listAttachments = operation({
  name: 'attachment_list',
  summary: `The files in a post and its comments that you may delete, ${MOST_LISTED} at most.`,
  route: 'GET /posts/:post_id/attachments',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ post_id: postId }),
  output: z.object({ items: z.array(Attachment) }),
  async run(context, { post_id }) {
    const { db, actor } = context;
    const rows = await db.rows<AttachmentRow | { id: null }>(
      quick(sql`
      SELECT a.* FROM posts p LEFT JOIN LATERAL (
        SELECT * FROM attachments
        WHERE id IN (SELECT attachment_id FROM attachment_uses u WHERE post_id = ${post_id} AND ${visibleUses(actor)})
          AND ${isStaffInBrowser(actor) ? sql`TRUE` : sql`owner_id = ${actor.user.id}`}
        ORDER BY touched_at, id LIMIT ${raw(String(MOST_LISTED))}
      ) a ON TRUE WHERE p.id = ${post_id} AND ${mayRead(actor, 'p')} ORDER BY a.touched_at, a.id`),
    );
    if (rows.length === 0) await findVisiblePost(context, post_id);
    return { items: rows.flatMap((row) => (row.id === null ? [] : presentAttachment(context, row))) };
  },
});
