import { z } from 'zod';
import { done, membersInBrowser, operation, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { sendMail, type Letter } from '../../../platform/mail/index.js';
import { hasBounced, User } from '../../people/accounts/index.js';
import { Notification } from './notification.js';

/** The notice goes straight to the inbox, as no mail can bring it. */
export async function stopMailTo({ db }: Context, address: string): Promise<void> {
  await db.run(sql`
    WITH stopped AS (
      UPDATE users u SET bounced_email = lower(${address})
      WHERE (lower(u.email) = lower(${address}) OR lower(u.unclaimed_email) = lower(${address}))
        AND NOT ${hasBounced} RETURNING id)
    INSERT INTO notifications (user_id, kind, cause, classifications, path, mail_due)
    SELECT id, 'mail_bounced', gen_random_uuid(), '{}', '/account/notifications', FALSE FROM stopped`);
}

/** `sendMail`, for mail that nobody asked for just now. */
export async function sendOrStop(context: Context, letter: Letter): Promise<void> {
  if (!(await sendMail(context, letter))) await stopMailTo(context, letter.to);
}

export const resumeMail = operation({
  name: 'notification_resume_mail',
  summary: 'Have mail sent to your address again, after it came back as undeliverable.',
  route: 'DELETE /me/mail-bounce',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({}),
  output: done,
  async run({ db, actor }) {
    await db.orm.update(User, actor.user.id, { bounced_email: null });
    await db.orm.delete(Notification, { user_id: actor.user.id, kind: 'mail_bounced' });
    return { ok: true };
  },
});
