import { In, IsNull } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Comment } from '../comments/index.js';
import { Post } from '../posts/index.js';
import { AttachmentRow, attachmentsLinkedIn, AttachmentUse, isOwnedBy } from './attachment.js';
import { deleteAttachments, isUnused } from './delete.js';

/** A comment, or with none the post's own text. */
interface Text {
  post_id: number;
  comment_id: number | null;
}

/** Only the author's own files count, or quoting a link would keep a hidden post's file in sight. */
export async function recordUses(
  { db, actor }: Context,
  { post_id, comment_id, ...known }: Text & { body?: string },
): Promise<void> {
  if (known.body !== undefined && attachmentsLinkedIn(known.body).length === 0) return;
  const { body, author_id } = await db.orm.findOneOrFail<Post | Comment>(comment_id ? Comment : Post, {
    select: { id: true, body: true, author_id: true },
    where: { id: comment_id ?? post_id },
  });
  const linked = attachmentsLinkedIn(body);
  if (linked.length === 0) return;
  const own =
    actor.user?.id === author_id ? isOwnedBy(actor) : sql`owner_id IS NOT DISTINCT FROM ${author_id}`;
  await db.run(sql`
    INSERT INTO attachment_uses (attachment_id, post_id, comment_id)
    SELECT id, ${post_id}, ${comment_id} FROM attachments a
    WHERE id = ANY(${linked}) AND ${own} FOR KEY SHARE`);
}

export async function reviseUses(context: Context, text: Text): Promise<void> {
  const before = await dropUses(context, text);
  if (before.length > 0)
    await context.db.orm.update(AttachmentRow, { id: In(before) }, { touched_at: new Date() });
  await recordUses(context, text);
}

export async function deleteWithText(context: Context, text: Text): Promise<void> {
  const used = await dropUses(context, text);
  if (used.length > 0) await deleteAttachments(context, sql`a.id = ANY(${used}) AND ${isUnused}`);
}

/** With versions that are erased go the author's files that only they linked to. */
export async function deleteWithVersions(
  context: Context,
  authorId: number | null,
  erased: string[],
  kept: string[],
): Promise<void> {
  const stillLinked = new Set(kept.flatMap(attachmentsLinkedIn));
  const ids = erased.flatMap(attachmentsLinkedIn).filter((id) => !stillLinked.has(id));
  if (ids.length > 0)
    await deleteAttachments(
      context,
      sql`a.id = ANY(${ids}) AND a.owner_id IS NOT DISTINCT FROM ${authorId} AND ${isUnused}`,
    );
}

async function dropUses({ db }: Context, { post_id, comment_id }: Text): Promise<string[]> {
  const where = { post_id, comment_id: comment_id ?? IsNull() };
  const dropped = await db.orm.findBy(AttachmentUse, where);
  if (dropped.length > 0) await db.orm.delete(AttachmentUse, where);
  return dropped.map(({ attachment_id }) => attachment_id);
}
