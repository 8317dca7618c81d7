// What staff do with mail that came in, and what an author sees of their own.
import { Readable } from 'node:stream';
import { z } from 'zod';
import {
  author,
  authorWithId,
  backgroundContext,
  Conflict,
  done,
  download,
  fetchPage,
  id,
  isStaffInBrowser,
  membersInBrowser,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  staffInBrowser,
  time,
  type AuthorWithRole,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { removeFiles } from '../../forum/attachments/index.js';
import { commentId, mayReadPlace } from '../../forum/comments/index.js';
import { postId } from '../../forum/posts/index.js';
import { withoutTokens } from '../notifications/index.js';
import {
  awaitsStaff,
  because,
  forgetMails,
  IncomingMail,
  MAIL_STATES,
  openMail,
  wording,
} from './incoming-mail.js';
import { dealWith, endMailAlert, takeMail } from './take.js';

const VIEWS = {
  open: awaitsStaff,
  posted: sql`m.state IN ('queued', 'posted')`,
  ignored: sql`m.state = 'ignored'`,
};
const LISTED_CHARACTERS = 4000;

const ShownMail = z.object({
  id: z.int(),
  state: z.enum(MAIL_STATES),
  reason: z.string().nullable(),
  sender: z.string().nullable().describe('The address that it names, which may be forged.'),
  member: author,
  subject: z.string(),
  text: z.string().describe('Its beginning. Empty once it is posted.'),
  file_names: z.array(z.string()).describe('`mail_file` takes a place in this list.'),
  kept: z.boolean().describe('Whether `mail_file` can give it.'),
  unaddressed: z.boolean().describe('Its sender is not in doubt, but no space had its address.'),
  post_id: z.int().nullable(),
  comment_id: z.int().nullable(),
  created_at: time,
});

export const listMail = operation({
  name: 'mail_list',
  summary:
    'Mail that came in, newest first: what awaits staff, what was posted, or what was ignored as automatic.',
  route: 'GET /mail',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ view: z.enum(['open', 'posted', 'ignored']).default('open'), ...pageArguments }),
  output: pageOf(ShownMail),
  run: (context, { view, ...paging }) =>
    fetchPage(context, paging, {
      select: sql`SELECT m.id, m.state, m.reason, m.sender, m.subject, m.file_names, m.file_key, m.post_id, m.comment_id,
        m.created_at, left(m.text, ${LISTED_CHARACTERS}) AS text, ${authorWithId('m.user_id')} AS member,
        (SELECT title FROM posts WHERE id = m.post_id) AS title FROM incoming_mails m`,
      where: VIEWS[view],
      order: orderBy('mail', 'DESC', { 'm.id': 'int' }),
      present: (mail: IncomingMail & { member: AuthorWithRole; title: string | null }) => ({
        ...mail,
        reason: wording(mail.reason, context.locale),
        subject: mail.subject || (mail.title ?? ''),
        text: mail.state === 'posted' ? '' : mail.text,
        kept: mail.file_key !== null,
        unaddressed: mail.reason?.en === because('reason.no_place').en,
      }),
    }),
});

async function findMail({ db }: Context, id: number): Promise<IncomingMail & { file_key: string }> {
  const mail = await db.first<IncomingMail & { file_key: string }>(
    sql`SELECT * FROM incoming_mails WHERE id = ${id} AND file_key IS NOT NULL FOR UPDATE`,
  );
  if (!mail) throw new NotFound('mail-in:not_found');
  return mail;
}

export const acceptMail = operation({
  name: 'mail_accept',
  summary:
    'Try a waiting or refused mail again, taking its sender on trust. The rules of the site still hold.',
  route: 'POST /mail/:mail_id/accept',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({ mail_id: id }),
  output: ShownMail.pick({ state: true, reason: true, post_id: true }),
  async run(context, { mail_id }) {
    await context.transaction(async (tx) => {
      const { state } = await findMail(tx, mail_id);
      if (state !== 'waiting' && state !== 'refused') throw new Conflict('mail-in:settled');
      await tx.db.orm.update(IncomingMail, mail_id, { state: 'waiting', believed: true });
      await recordAudit(tx, 'mail.accept');
      // In case this process ends before it is done.
      await tx.enqueue(takeMail, { id: mail_id }, 60);
    });
    await dealWith(backgroundContext(context), mail_id);
    const { state, reason, post_id } = await context.db.orm.findOneByOrFail(IncomingMail, { id: mail_id });
    return { state, reason: wording(reason, context.locale), post_id };
  },
});

export const dismissMail = operation({
  name: 'mail_dismiss',
  summary: 'Delete a mail that was kept for staff. Its sender is not told, and what was posted of it stays.',
  route: 'DELETE /mail/:mail_id',
  access: staffInBrowser,
  effect: 'delete',
  input: z.object({ mail_id: id }),
  output: done,
  run: (context, { mail_id }) =>
    context.transaction(async (tx) => {
      const { state, file_key } = await findMail(tx, mail_id);
      if (state === 'posted') {
        await tx.db.orm.update(IncomingMail, mail_id, {
          reason: null,
          file_key: null,
          file_names: [],
          envelope: {},
        });
        await tx.enqueue(removeFiles, { keys: [file_key] });
      } else await forgetMails(tx, sql`m.id = ${mail_id}`);
      await recordAudit(tx, 'mail.dismiss');
      await endMailAlert(tx);
      return { ok: true };
    }),
});

/** Chunks end at a line's end, so that none parts a token. */
async function* masked(context: Context, content: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest = '';
  for await (const chunk of content) {
    const text = rest + chunk.toString('latin1');
    const end = text.lastIndexOf('\n') + 1 || text.length;
    yield Buffer.from(withoutTokens(context, text.slice(0, end)), 'latin1');
    rest = text.slice(end);
  }
  yield Buffer.from(withoutTokens(context, rest), 'latin1');
}

export const mailFile = operation({
  name: 'mail_file',
  summary:
    'Download a file of a mail that is kept for staff, or else its text. One that is too large or malformed comes whole.',
  route: 'GET /mail/:mail_id/file',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ mail_id: id, place: z.int().min(0).optional().describe('In `file_names`, from 0.') }),
  output: download,
  async run(context, { mail_id, place }) {
    const { file_key, size } = await findMail(context, mail_id);
    const { message } = await openMail(context, file_key, size);
    const type = 'application/octet-stream';
    if (!message?.from || size > context.config.limits.mail_bytes)
      return {
        type,
        filename: `mail-${mail_id}.eml`,
        body: Readable.from(masked(context, await context.files.read(file_key))),
      };
    if (place === undefined)
      return { type, filename: `mail-${mail_id}.txt`, body: message.text || message.html };
    const file = message.files[place];
    if (!file) throw new NotFound('mail-in:not_found');
    return { type, filename: file.name || `file-${place + 1}`, body: file.bytes };
  },
});

export const mailCut = operation({
  name: 'mail_cut',
  summary:
    'The quotation and signature that were cut from a post or comment that came by mail. For its author and staff.',
  route: 'GET /posts/:post_id/mail',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ post_id: postId, comment_id: commentId.optional() }),
  output: z.object({
    cut: z.string().nullable().describe('Null if it did not come by mail, or is not yours.'),
  }),
  async run({ db, actor }, { post_id, comment_id = null }) {
    const mail = await db.first<{ cut: string }>(sql`
      SELECT m.text AS cut FROM incoming_mails m
      WHERE m.state = 'posted' AND m.post_id = ${post_id} AND m.comment_id IS NOT DISTINCT FROM ${comment_id}
        AND (${isStaffInBrowser(actor)} OR m.user_id = ${actor.user.id}) AND ${mayReadPlace(actor, sql`m.post_id`, sql`m.comment_id`)}`);
    return { cut: mail?.cut ?? null };
  },
});
