import { z } from 'zod';
import {
  Conflict,
  done,
  guests,
  membersInBrowser,
  operation,
  perHour,
  spend,
  type App,
  type Context,
  type Member,
} from '../../../../core/index.js';
import { mailIsOn } from '../../../../platform/mail/index.js';
import { absorbUnclaimed, findUnclaimed } from '../claim.js';
import { emailAddress, secretArgument } from '../fields.js';
import { confirmOwner, currentPassword } from '../guesses.js';
import { OwnAccount, presentOwnAccount } from '../profile.js';
import { refuseTaken } from '../taken.js';
import { findByLogin, ownAccount, sameAddress, User } from '../user.js';
import { useLink } from './links.js';
import { addressToVerify, alertOwner, mailLink } from './mails.js';

export const verified = (): Partial<User> => ({
  email_verified_at: new Date(),
  awaits_verification: false,
  bounced_email: null,
});

export function requireMail({ config }: App): void {
  if (!mailIsOn(config)) throw new Conflict('accounts:no_mail');
}

async function askForProof(tx: Context<Member>): Promise<void> {
  const user_id = tx.actor.user.id;
  await spend(tx, [perHour(`verify-mail:${user_id}`, tx.config.rates.account_mails_per_hour)]);
  await tx.enqueue(mailLink, { user_id, purpose: 'verify' });
}

export const verifyEmail = operation({
  name: 'email_verify',
  summary: 'Confirm a mail address with the token from the link that was sent to it.',
  route: 'POST /auth/verify-email',
  access: guests,
  effect: 'update',
  input: z.object({ token: secretArgument }),
  output: done,
  run: (context, { token }) =>
    context.transaction(async (tx) => {
      const { id, username, sent_to, pending_email } = await useLink(tx, 'verify', token);
      // A click alone does not show that the account which asked is the reader's own.
      if (tx.actor.user?.id !== id && (await findUnclaimed(tx, sent_to)))
        throw new Conflict('accounts:sign_in_to_claim', { name: username });
      const moved = sent_to === pending_email && { email: pending_email, pending_email: null };
      await tx.db.orm.update(User, id, { ...verified(), ...moved }).catch(refuseTaken);
      await absorbUnclaimed(tx, id, sent_to);
      return { ok: true };
    }),
});

export const resendVerification = operation({
  name: 'email_resend',
  summary: 'Send the link that verifies your mail address again.',
  route: 'POST /account/email/verification',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({}),
  output: done,
  async run(context) {
    requireMail(context);
    if (!addressToVerify(await ownAccount(context))) throw new Conflict('accounts:already_verified');
    await context.transaction(askForProof);
    return { ok: true };
  },
});

export const changeEmail = operation({
  name: 'email_change',
  summary:
    'Change your mail address. Where the site sends mail, the old one holds until the new one is verified; giving the old one calls the change off.',
  route: 'PUT /account/email',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ email: emailAddress, current_password: currentPassword }),
  output: OwnAccount,
  async run(context, { email, current_password }) {
    const user = await confirmOwner(context, current_password);
    await context.transaction(async (tx) => {
      const set = (fields: Partial<User>): Promise<unknown> =>
        tx.db.orm.update(User, user.id, fields).catch(refuseTaken);
      if (sameAddress(email, user.email)) return set({ email, pending_email: null });
      if (!mailIsOn(tx.config)) return set({ email, pending_email: null, email_verified_at: null });
      if (await findByLogin(tx, email)) throw new Conflict('accounts:email_taken', {}, { field: 'email' });
      await set({ pending_email: email });
      await alertOwner(tx, user.id, 'email_changing');
      return askForProof(tx);
    });
    return presentOwnAccount(context);
  },
});
