import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { NotFound, type Actor, type App, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { readablePages } from '../../documents/manual/index.js';
import { visibleInThread } from '../comments/index.js';
import { listedPosts, mayRead, readsSpaceId } from '../posts/index.js';

@Entity('attachments')
export class AttachmentRow {
  /** Also its key in the file store. */
  @PrimaryColumn('text') id!: string;
  @Column('int', { nullable: true }) owner_id!: number | null;
  @Column('text') filename!: string;
  @Column('text') type!: string;
  @Column('int') size!: number;
  /** When it was uploaded, or last taken out of a text. */
  @Column({ type: 'timestamptz', precision: 3, default: () => 'now()' }) touched_at!: Date;
}

/** A link to a file in a comment or, with none, in the post's own text. */
@Entity('attachment_uses')
export class AttachmentUse {
  @PrimaryColumn('text') attachment_id!: string;
  @PrimaryColumn('int') post_id!: number;
  @Column('int', { nullable: true }) comment_id!: number | null;
}

/** A link to a file in a page of the manual. */
@Entity('attachment_pages')
export class AttachmentPage {
  @PrimaryColumn('text') attachment_id!: string;
  @PrimaryColumn('int') document_id!: number;
  @PrimaryColumn('text') locale!: string;
}

export const Attachment = z.object({
  id: z.string(),
  kind: z.enum(['image', 'text', 'video', 'file']),
  filename: z.string(),
  size: z.int(),
  url: z.string(),
  markdown: z.string().describe('Put this into a post or comment. Until then only you can open the file.'),
});
export type Attachment = z.infer<typeof Attachment>;

export const attachmentId = z.string().min(1).max(64);

export const FOLDER = '/api/v1/attachments/';
const LINK = new RegExp(`${FOLDER}([0-9a-f]{32})`, 'g');

export const attachmentsLinkedIn = (text: string): string[] =>
  [...text.matchAll(LINK)].map(([, id = '']) => id);

export const kindOf = (type: string): Attachment['kind'] =>
  Attachment.shape.kind.options.find((kind) => type.startsWith(`${kind}/`)) ?? 'file';

export function presentAttachment(
  { url }: App,
  { id, filename, type, size }: Omit<AttachmentRow, 'touched_at'>,
): Attachment {
  const kind = kindOf(type);
  const link = `[${filename.replace(/[[\]\\`*_<&~|$]/g, '\\$&')}](${FOLDER}${id})`;
  return { id, kind, filename, size, url: url(FOLDER + id), markdown: kind === 'image' ? `!${link}` : link };
}

/** Over `attachment_uses u`: the uses whose post or comment the actor may read. */
export const visibleUses = (actor: Actor): Sql => sql`
  CASE WHEN u.comment_id IS NULL
    THEN EXISTS (SELECT FROM posts p WHERE p.id = u.post_id AND ${listedPosts(actor)})
    ELSE EXISTS (
      SELECT FROM comments c JOIN posts p ON p.id = c.post_id
      WHERE c.id = u.comment_id AND ${visibleInThread(actor)} AND ${mayRead(actor, 'p')})
  END`;

/** Over `attachments a`. A file in a space that is closed to its owner, or to their token, is no longer theirs to read or pass on. */
export const isOwnedBy = (actor: Actor): Sql => sql`(a.owner_id = ${actor.user?.id ?? null} AND NOT EXISTS (
  SELECT FROM attachment_uses kept JOIN posts keeping ON keeping.id = kept.post_id
  WHERE kept.attachment_id = a.id AND NOT ${readsSpaceId(actor, sql`keeping.space_id`)}))`;

/** Over `attachments a`. */
export const isInManual = sql`EXISTS (SELECT FROM attachment_pages WHERE attachment_id = a.id)`;

/** Over `attachments a`: a page that meets this condition shows it. */
export const isOnPage = (reach: Sql): Sql => sql`EXISTS (
  SELECT FROM attachment_pages JOIN documents document ON document.id = document_id WHERE attachment_id = a.id AND ${reach})`;

/** The only way to load an attachment for a caller: it is its owner's, and that of whoever may read a text that uses it. */
export async function findVisibleAttachment(
  { db, actor, lookups }: Context,
  id: string,
): Promise<AttachmentRow & { post_id: number | null }> {
  const attachment = await db.first<AttachmentRow & { post_id: number | null }>(sql`
    SELECT a.*, used.post_id FROM attachments a
    LEFT JOIN LATERAL (
      SELECT post_id FROM attachment_uses u WHERE u.attachment_id = a.id AND ${visibleUses(actor)} LIMIT 1
    ) used ON TRUE
    WHERE a.id = ${id} AND (${isOwnedBy(actor)} OR used.post_id IS NOT NULL OR ${isOnPage(readablePages({ actor, lookups }))})`);
  if (!attachment) throw new NotFound('attachments:not_found');
  return attachment;
}
