// A post that was opened by mail. Its author may never see the site, so their mail holds all of it.
import { buffer } from 'node:stream/consumers';
import { Column, Entity, In, PrimaryColumn } from 'typeorm';
import type { Context } from '../../../core/index.js';
import type { Letter } from '../../../platform/mail/index.js';
import { renderMarkdown } from '../../../platform/markdown/index.js';
import { AttachmentRow, attachmentsLinkedIn } from '../../forum/attachments/index.js';
import { Comment } from '../../forum/comments/index.js';

/** Encoded, this stays below the 20 MB that most mail servers take. */
const MOST_ATTACHED_BYTES = 14 * 2 ** 20;

@Entity('mail_cases')
export class MailCase {
  @PrimaryColumn('int') post_id!: number;
  /** Of the mail that opened it. */
  @Column('text', { nullable: true }) message_id!: string | null;
}

/** A mail loads nothing, and its links have no page to be relative to. */
async function htmlOf({ url }: Context, body: string, attached: AttachmentRow[]): Promise<string> {
  const [{ fromHtml }, { selectAll }, { toHtml }] = await Promise.all([
    import('hast-util-from-html'),
    import('hast-util-select'),
    import('hast-util-to-html'),
  ]);
  const page = fromHtml(await renderMarkdown(body, { forum: true }), { fragment: true });
  for (const element of selectAll('a, img, video', page)) {
    const { href, src, alt } = element.properties;
    const address = URL.parse(String(href ?? src ?? ''), url('/'))?.href ?? '';
    const file = attached.find(({ id }) => address.includes(id));
    if (element.tagName !== 'a')
      element.children = [{ type: 'text', value: file?.filename ?? String(alt || address) }];
    Object.assign(
      element,
      file ? { tagName: 'b', properties: {} } : { tagName: 'a', properties: { href: address } },
    );
  }
  return toHtml(page);
}

/** Only for a comment that the reader is known to be allowed. Only its author's own files go along, as on the site. */
export async function wholeComment(context: Context, id: number): Promise<Letter['whole']> {
  const { db, files, url } = context;
  const { body, author_id } = await db.orm.findOneByOrFail(Comment, { id });
  const linked = await db.orm.findBy(AttachmentRow, {
    id: In(attachmentsLinkedIn(body)),
    owner_id: author_id ?? 0,
  });
  let bytes = 0;
  const attached = linked
    .toSorted((a, b) => a.size - b.size)
    .filter(({ size }) => (bytes += size) <= MOST_ATTACHED_BYTES);
  return {
    text: body.replaceAll('](/', `](${url('/')}`),
    html: await htmlOf(context, body, attached),
    files: await Promise.all(
      attached.map(async ({ id, filename }) => ({ filename, content: await buffer(await files.read(id)) })),
    ),
  };
}
