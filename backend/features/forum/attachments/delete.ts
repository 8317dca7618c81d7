import { z } from 'zod';
import {
  Forbidden,
  HOUR,
  isStaffInBrowser,
  job,
  membersInBrowser,
  operation,
  type Context,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { attachmentId, findVisibleAttachment, isInManual } from './attachment.js';

declare module '../../../core/events.js' {
  interface Events {
    /** Its owner or a moderator deleted it by itself, not with its post or comment. */
    'attachment.deleted': { owner_id: number | null; post_id: number | null };
  }
}

/** Over `attachments a`. */
export const isUnused = sql`NOT (EXISTS (SELECT FROM attachment_uses WHERE attachment_id = a.id) OR ${isInManual})`;

/** Over `attachments a`. The files go in a job, which commits with the deletion and so survives a crash. */
export function deleteAttachments(context: Context, which: Sql): Promise<void> {
  return context.transaction(async (tx) => {
    const deleted = await tx.db.rows<{ id: string }>(
      sql`DELETE FROM attachments a WHERE ${which} RETURNING id`,
    );
    if (deleted.length > 0) await tx.enqueue(removeFiles, { keys: deleted.map(({ id }) => id) });
  });
}

export const removeFiles = job<{ keys: string[] }>({
  name: 'attachment-removal',
  async run({ files }, { keys }) {
    for (const key of keys) await files.remove(key);
  },
});

/** A week leaves time to finish a draft, or to undo an edit that took a file out. */
export const sweepAttachments = job({
  name: 'attachment-sweep',
  everySeconds: 6 * HOUR,
  run: (context) => deleteAttachments(context, sql`a.touched_at < now() - interval '7 days' AND ${isUnused}`),
});

export const deleteAttachment = operation({
  name: 'attachment_delete',
  summary:
    'Delete a file of your own or, as a moderator, one in any post or comment. Links to it stop working.',
  route: 'DELETE /attachments/:attachment_id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ attachment_id: attachmentId }),
  output: z.object({ post_id: z.int().nullable().describe('A post that used it.') }),
  run: (context, { attachment_id }) =>
    context.transaction(async (tx) => {
      const { id, owner_id, post_id } = await findVisibleAttachment(tx, attachment_id);
      if (owner_id !== tx.actor.user.id && !isStaffInBrowser(tx.actor))
        throw new Forbidden('attachments:not_yours');
      await deleteAttachments(tx, sql`a.id = ${id}`);
      await tx.emit('attachment.deleted', { owner_id, post_id });
      return { post_id };
    }),
});
