import { job, type App, type Context } from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import { translate, type Locale, type MessageParams } from '../../../../platform/i18n.js';
import { MAIL_RETRIES, mailIsOn, sendMail } from '../../../../platform/mail/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import { findUnclaimed } from '../claim.js';
import { mailLocale, sameAddress, type User } from '../user.js';
import { issueLink, LINKS, type Purpose } from './links.js';

interface Message {
  /** The first part of its keys in the namespace `account-mail`. */
  kind: string;
  to: string;
  locale: Locale;
  url: string;
  params: MessageParams;
}

export async function sendAccountMail(app: App, { kind, to, locale, url, params }: Message): Promise<void> {
  const { name: site } = await siteSettings(app);
  const say = (part: string): string =>
    translate(locale, `account-mail:${kind}.${part}`, { ...params, site });
  await sendMail(app, {
    to,
    locale,
    siteName: site,
    subject: say('subject'),
    paragraphs: [say('text')],
    action: { label: say('action'), url },
    footer: say('footer'),
  });
}

export const recipient = ({ db }: App, id: number): Promise<(User & { language: Locale }) | undefined> =>
  db.first(sql`SELECT u.*, ${mailLocale} AS language FROM users u WHERE u.id = ${id}`);

export const addressToVerify = (user: User): string | null =>
  user.pending_email ?? (user.email_verified_at ? null : user.email);

/** The link is made as the mail leaves, so that no table ever holds it. */
export const mailLink = job<{ user_id: number; purpose: Purpose }>({
  name: 'account-link',
  ...MAIL_RETRIES,
  async run(context, { user_id, purpose }) {
    const user = await recipient(context, user_id);
    const to = user && (purpose === 'verify' ? addressToVerify(user) : (user.email ?? user.unclaimed_email));
    if (!user || !to) return;
    // To verify a registration would hand the unclaimed account to whoever made that registration.
    const unclaimed =
      user.awaits_verification || user.unclaimed_email ? await findUnclaimed(context, to) : undefined;
    const [{ id, username: name }, use] = unclaimed ? [unclaimed, 'reset' as const] : [user, purpose];
    const url = await issueLink(context, id, use, unclaimed?.unclaimed_email ?? to);
    const params = { name, hours: LINKS[use].hours };
    await sendAccountMail(context, {
      kind: unclaimed ? 'claim' : use,
      to,
      locale: user.language,
      url,
      params,
    });
  },
});

type Alert = 'password_changed' | 'email_changing' | 'two_step_on' | 'two_step_off' | 'recovery_code_used';

/** Tells the owner of a change that somebody else at their browser could have made. */
export const mailAlert = job<{ user_id: number; kind: Alert }>({
  name: 'account-alert',
  ...MAIL_RETRIES,
  async run(context, { user_id, kind }) {
    const user = await recipient(context, user_id);
    if (!user?.email || !user.email_verified_at || sameAddress(user.email, user.bounced_email)) return;
    const url = context.url('/forgot-password');
    const params = { name: user.username };
    await sendAccountMail(context, { kind, to: user.email, locale: user.language, url, params });
  },
});

export async function alertOwner(context: Context, user_id: number, kind: Alert): Promise<void> {
  if (mailIsOn(context.config)) await context.enqueue(mailAlert, { user_id, kind });
}
