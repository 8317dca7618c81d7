import { HOUR, job, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate, type Locale } from '../../../platform/i18n.js';
import { MAIL_RETRIES, mailIsOn } from '../../../platform/mail/index.js';
import { consume } from '../../../platform/rate-limiter.js';
import { siteSettings } from '../../site/settings/index.js';
import { hasBounced, mailAddress, mailLocale } from '../../people/accounts/index.js';
import { postPath } from '../../forum/posts/index.js';
import { messageId, replyAddress, sendOrStop, threadId } from '../notifications/index.js';
import { wording, type IncomingMail } from './incoming-mail.js';

/** Also where rate limits are off, as it is what ends a loop with a responder that nothing gives away. */
const ANSWERS_PER_HOUR = 10;

type Answered = IncomingMail & { address: string; locale: Locale; unclaimed: boolean; title: string | null };

/** Tells a member that their case is open, or what was refused and why. It goes to their own address, whatever the mail named. */
export const answerMail = job<{ id: number; try: string }>({
  name: 'mail-answer',
  ...MAIL_RETRIES,
  async run(context, payload) {
    const mail = await context.db.first<Answered>(sql`
      SELECT m.*, lower(${mailAddress}) AS address, ${mailLocale} AS locale, u.unclaimed_email IS NOT NULL AS unclaimed,
        (SELECT title FROM posts WHERE id = m.post_id) AS title
      FROM incoming_mails m JOIN users u ON u.id = m.user_id
      WHERE m.id = ${payload.id} AND m.state IN ('posted', 'refused') AND NOT ${hasBounced}`);
    if (!mail) return;
    const { locale, address: to, post_id, user_id } = mail;
    const { name: site } = await siteSettings(context);
    const say = (key: string): string =>
      translate(locale, `mail-in:answer.${key}`, { site, id: post_id ?? 0 });
    const isNewCase = mail.state === 'posted' && !mail.comment_id;
    const outcome = isNewCase ? 'opened' : mail.state === 'posted' ? 'files' : 'refused';
    const place = mail.state === 'posted' ? post_id : null;
    await sendOrStop(context, {
      to,
      locale,
      siteName: site,
      isAnswer: true,
      subject: isNewCase ? `Re: ${mail.title}` : `[${site}] ${say(`${outcome}_subject`)}`,
      paragraphs: [say(outcome), ...(wording(mail.reason, locale)?.split('\n') ?? [])],
      action:
        place && !mail.unclaimed ? { label: say('open'), url: context.url(postPath(place)) } : undefined,
      replyTo: place && user_id ? replyAddress(context, user_id, place) : undefined,
      thread: {
        id: messageId(context, `answer-${mail.id}-${payload.try}`, to),
        references: [place ? threadId(context, place) : [], mail.message_id ?? []].flat(),
      },
    });
  },
});

export async function answer(tx: Context, id: number, userId: number): Promise<void> {
  if (!mailIsOn(tx.config)) return;
  const { used } = await consume(
    tx.db,
    { key: `mail-answers:${userId}`, limit: ANSWERS_PER_HOUR, seconds: HOUR },
    1,
  );
  if (used <= ANSWERS_PER_HOUR) await tx.enqueue(answerMail, { id, try: Date.now().toString(36) });
}
