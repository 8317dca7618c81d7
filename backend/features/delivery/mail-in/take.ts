import { createHash } from 'node:crypto';
import { In, MoreThan } from 'typeorm';
import {
  backgroundContext,
  job,
  NotFound,
  OperationError,
  TooLarge,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Message } from '../../../platform/incoming-mail/index.js';
import { siteSettings } from '../../site/settings/index.js';
import { refuseSuspended, User } from '../../people/accounts/index.js';
import { removeFiles } from '../../forum/attachments/index.js';
import { Post } from '../../forum/posts/index.js';
import { alertStaff, endStaffAlert, MailPreferences } from '../notifications/index.js';
import { ownAddresses } from './addresses.js';
import { answer } from './answer.js';
import {
  awaitsStaff,
  because,
  IncomingMail,
  inEveryLanguage,
  openMail,
  type Reason,
} from './incoming-mail.js';
import { publish, withFiles } from './publish.js';
import type { Sender } from './senders.js';
import { sortMail, type Destination, type Stopped } from './sort.js';

const SHOWN_CHARACTERS = 60_000;
const MOST_REPEATS = 2;
const DAY_MS = 86_400_000;

const shown = (text: string): string => text.slice(0, SHOWN_CHARACTERS).toWellFormed();

export const endMailAlert = (tx: Context): Promise<void> =>
  endStaffAlert(tx, 'mail_waiting', sql`SELECT FROM incoming_mails m WHERE ${awaitsStaff}`);

/** Whoever comes first deals with a mail, and all that it causes commits with its new state. */
function settle(context: Context, { id }: IncomingMail, work: (tx: Context) => Promise<void>): Promise<void> {
  return context.transaction(async (tx) => {
    const open = sql`SELECT FROM incoming_mails WHERE id = ${id} AND state IN ('queued', 'waiting') FOR UPDATE`;
    if (await tx.db.first(open)) await work(tx);
  });
}

/** Throws the site's refusal, if there is one. */
async function post(
  context: Context,
  mail: IncomingMail,
  message: Message,
  { actor, locale, address }: Sender,
  to: Destination,
): Promise<Stopped | undefined> {
  const { readWords } = await import('../../../platform/incoming-mail/index.js');
  const user_id = actor.user.id;
  await refuseSuspended(context, user_id);
  const text_hash = createHash('sha256')
    .update(JSON.stringify([to, message.text, message.html, message.files.map(({ bytes }) => bytes.length)]))
    .digest();
  const created_at = MoreThan(new Date(Date.now() - DAY_MS));
  if (
    !mail.believed &&
    (await context.db.orm.countBy(IncomingMail, { user_id, text_hash, created_at })) >= MOST_REPEATS
  )
    return { state: 'waiting', reason: because('reason.repeated') };

  const ourNames = [(await siteSettings(context)).name, ...(await ownAddresses(context))];
  const words = await readWords(message, 'post_id' in to ? ourNames : undefined);
  if (!words) throw new TooLarge('mail-in:reason.unreadable');
  const asSender = { ...backgroundContext(context, actor), locale };
  const { body, leftOut } = await withFiles(asSender, words.body, words.files);
  if (!body && 'post_id' in to) throw new OperationError('VALIDATION_FAILED', 'mail-in:reason.empty');
  const limit = context.config.limits['post_id' in to ? 'comment_characters' : 'body_characters'];
  if ([...body].length > limit) throw new TooLarge('mail-in:reason.too_long', { limit });

  await settle(context, mail, async (tx) => {
    const place = await publish({ ...backgroundContext(tx, actor), locale }, to, message, {
      body,
      idempotency_key: `mail ${mail.fingerprint.toString('hex')}`,
    });
    const whole = leftOut
      ? { file_names: message.files.map(({ name }) => name) }
      : { file_key: null, file_names: [], envelope: {} };
    await tx.db.orm.update(IncomingMail, mail.id, {
      ...place,
      ...whole,
      state: 'posted',
      reason: leftOut,
      message_id: message.id,
      sender: address,
      subject: '',
      text: shown(words.cut),
      text_hash,
      user_id,
    });
    await tx.db.orm.update(User, user_id, { bounced_email: null });
    // One who cannot sign in has no other way to take back an unsubscribing.
    if (
      !place.comment_id &&
      (await tx.db.orm.existsBy(User, { id: user_id, kind: In(['mail', 'imported']) }))
    )
      await tx.db.orm.delete(MailPreferences, { user_id });
    if (!leftOut) await tx.enqueue(removeFiles, { keys: [mail.file_key ?? []].flat() });
    if (leftOut || !place.comment_id) await answer(tx, mail.id, user_id);
    await (leftOut ? alertStaff(tx, 'mail_waiting') : endMailAlert(tx));
  });
  return undefined;
}

async function keep(
  context: Context,
  mail: IncomingMail,
  stopped: Stopped,
  message?: Message,
): Promise<void> {
  const { readWords } = await import('../../../platform/incoming-mail/index.js');
  const { state, reason, sender, post_id } = stopped;
  const text = message?.text || (message?.html ? ((await readWords(message))?.body ?? '') : '');
  await settle(context, mail, async (tx) => {
    await tx.db.orm.update(IncomingMail, mail.id, {
      state,
      reason,
      message_id: message?.id ?? null,
      sender: message?.from?.address ?? null,
      subject: message?.subject.slice(0, 300).toWellFormed() ?? '',
      text: shown(text),
      file_names:
        message?.from && mail.size <= tx.config.limits.mail_bytes
          ? message.files.map(({ name }) => name)
          : [],
      user_id: sender?.actor.user.id ?? null,
      post_id: post_id && (await tx.db.orm.existsBy(Post, { id: post_id })) ? post_id : null,
    });
    if (sender) await answer(tx, mail.id, sender.actor.user.id);
    if (state !== 'ignored' && mail.state === 'queued') await alertStaff(tx, 'mail_waiting');
  });
}

/** What is missing and what is closed to the sender look the same. */
const reasonOf = (error: OperationError): Reason =>
  error instanceof NotFound
    ? because('reason.closed')
    : inEveryLanguage((locale) => error.toBody(locale).message);

/** Throws where another try may help. Until then the mail waits in sight of staff. */
export async function dealWith(context: Context, id: number): Promise<void> {
  const mail = await context.db.orm.findOneBy(IncomingMail, { id, state: In(['queued', 'waiting']) });
  if (!mail?.file_key) return;
  const { raw, message } = await openMail(context, mail.file_key, mail.size);
  let known: Pick<Stopped, 'sender' | 'post_id'> = {};
  let stopped: Stopped | undefined;
  try {
    const sorted = await sortMail(context, mail, raw, message);
    if ('state' in sorted) stopped = sorted;
    else if (message) {
      known = { sender: sorted.sender, ...('post_id' in sorted.to && sorted.to) };
      stopped = await post(context, mail, message, sorted.sender, sorted.to);
    }
  } catch (error) {
    if (!(error instanceof OperationError) || error.status >= 500) {
      await keep(
        context,
        mail,
        { state: 'waiting', reason: because('reason.failed') },
        message && { ...message, html: '' },
      );
      throw error;
    }
    stopped = { ...known, state: 'refused', reason: reasonOf(error) };
  }
  if (stopped) await keep(context, mail, stopped, message);
  if (stopped?.passing) throw new Error(stopped.reason.en);
}

export const takeMail = job<{ id: number }>({
  name: 'mail-take',
  retries: 10,
  retrySeconds: 15,
  run: (context, { id }) => dealWith(context, id),
});
