import { job, type Context } from '../../../core/index.js';
import { translate, type MessageParams } from '../../../platform/i18n.js';
import { portions } from '../../../platform/lists.js';
import { faultOf, MAIL_RETRIES, type Letter } from '../../../platform/mail/index.js';
import { sendOrStop } from './bounces.js';
import { wholeComment } from './cases.js';
import { TOPIC_OF } from './kinds.js';
import { addressedTo, stillToMail, type Due } from './letters.js';
import { Notification } from './notification.js';
import { excerptOf, headlineOf } from './present.js';
import { replyAddress, threadId } from './reply-address.js';

const MAILS_PER_JOB = 100;

/** An answer to news of a report or of hidden text is meant for a moderator, and must not turn up in the thread. */
const takesReplies = ({ kind }: Due): boolean =>
  TOPIC_OF[kind] !== 'moderation' || ['confidential', 'post_approved', 'comment_approved'].includes(kind);

function letterOf(context: Context, due: Due): Letter {
  const { locale, discreet, post_id } = due;
  const say = (key: string, params?: MessageParams): string =>
    translate(locale, `notifications:mail.${key}`, params);
  const headline = headlineOf(locale, due);
  const title = discreet ? null : due.about;
  const replyTo = post_id && takesReplies(due) ? replyAddress(context, due.user_id, post_id) : undefined;
  const news = title ? say('subject', { headline, title }) : headline;
  // Gmail and Outlook keep a conversation together only under one subject.
  const subject = replyTo ? (title ?? say('post', { id: post_id ?? 0 })) : news;
  const references = post_id ? [threadId(context, post_id), due.own_case?.message_id ?? []].flat() : [];
  return {
    ...addressedTo(context, due, subject, `${due.kind}-${due.id}`, references),
    replyTo,
    paragraphs: title ? [headline, title] : [headline],
    quote: discreet ? undefined : excerptOf(due),
    action: due.unclaimed ? undefined : { label: say('open'), url: context.url(due.path) },
    footer: say(replyTo ? 'why_and_reply' : 'why', {
      topic: translate(locale, `notifications:topic.${TOPIC_OF[due.kind]}`),
    }),
  };
}

async function caseLetterOf(context: Context, due: Due): Promise<Letter> {
  const letter = letterOf(context, due);
  const { comment_id, kind, locale } = due;
  const isNewComment = comment_id && ['reply', 'mention', 'comment'].includes(kind);
  return {
    ...letter,
    subject: `Re: ${due.about}`,
    paragraphs: [headlineOf(locale, due)],
    quote: isNewComment || due.original ? undefined : excerptOf(due),
    whole: isNewComment ? await wholeComment(context, comment_id) : undefined,
    footer: letter.replyTo ? translate(locale, 'notifications:mail.why_case') : letter.footer,
  };
}

async function mailOne(context: Context, id: number): Promise<void> {
  const [due] = await stillToMail(context, [id]);
  const awaits_digest = !due?.own_case && (due?.digest ?? 'off') !== 'off';
  if (due?.mail_due && !awaits_digest)
    await sendOrStop(context, due.own_case ? await caseLetterOf(context, due) : letterOf(context, due));
  await context.db.orm.update(Notification, { id, mail_due: true }, { mail_due: false, awaits_digest });
}

export const mailNotifications = job<{ ids: number[] }>({
  name: 'mail-notifications',
  ...MAIL_RETRIES,
  async run(context, { ids }) {
    // One mailbox that is full must not hold up the others. The next try passes over those that were sent.
    const failures: unknown[] = [];
    for (const id of ids) {
      context.signal.throwIfAborted();
      await mailOne(context, id).catch((error: unknown) => {
        if (faultOf(error) === 'server') throw error;
        failures.push(error);
      });
    }
    if (failures.length > 0) throw failures[0];
  },
});

export async function queueMail(tx: Context, ids: number[]): Promise<void> {
  for (const batch of portions(ids, MAILS_PER_JOB))
    await tx.enqueue(mailNotifications, { ids: batch }, tx.config.notifications.mail_delay_seconds);
}
