// What a suspended member is told: by mail, and wherever they try to get in.
import { Forbidden, job, type App, type OperationError } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { MAIL_RETRIES } from '../../../platform/mail/index.js';
import { recipient, sendAccountMail } from './recovery/mails.js';
import { isSuspended, sameAddress, type User } from './user.js';

export async function suspensionOf({ db }: App, userId: number): Promise<OperationError | undefined> {
  const user = await db.first<User>(sql`SELECT * FROM users u WHERE id = ${userId} AND ${isSuspended}`);
  if (!user) return undefined;
  const { suspended_until: until, suspension_reason: reason } = user;
  return new Forbidden(`accounts:suspension.${until ? 'until' : 'open'}${reason ? '_because' : ''}`, {
    until: until?.toISOString().slice(0, 16).replace('T', ' ') ?? '',
    reason: reason ?? '',
  });
}

/** Only for one who has shown that the account is theirs. */
export async function refuseSuspended(app: App, userId: number): Promise<void> {
  const refusal = await suspensionOf(app, userId);
  if (refusal) throw refusal;
}

/** It goes to an address that is not verified only in place of a reset link, which was `asked` for. */
export const mailSuspension = job<{ user_id: number; asked?: boolean }>({
  name: 'account-suspended',
  ...MAIL_RETRIES,
  async run(context, { user_id, asked }) {
    const [user, refusal] = [await recipient(context, user_id), await suspensionOf(context, user_id)];
    if (!refusal || !user?.email || !(asked ?? user.email_verified_at)) return;
    if (!asked && sameAddress(user.email, user.bounced_email)) return;
    const { email: to, language: locale, username: name } = user;
    const params = { name, terms: refusal.toBody(locale).message };
    await sendAccountMail(context, { kind: 'suspended', to, locale, url: context.url('/'), params });
  },
});
