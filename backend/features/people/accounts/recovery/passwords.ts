import { z } from 'zod';
import {
  done,
  guests,
  membersInBrowser,
  operation,
  perHour,
  RateLimited,
  spend,
  type Context,
} from '../../../../core/index.js';
import { translate } from '../../../../platform/i18n.js';
import { absorbUnclaimed, claim, findUnclaimed, mayClaim, registrationWith } from '../claim.js';
import { consentArgument, isYetToJoin, takeConsent } from '../consent.js';
import { login, secretArgument, username } from '../fields.js';
import { confirmOwner, currentPassword } from '../guesses.js';
import { hashPassword, newPassword } from '../password.js';
import { requirePasswords } from '../provider-only.js';
import { endSessions, startSession } from '../session.js';
import { mailSuspension, refuseSuspended, suspensionOf } from '../suspension.js';
import { authenticatorOf } from '../two-step/authenticator.js';
import { codeArgument, passSecondStep } from '../two-step/codes.js';
import { findByLogin, User } from '../user.js';
import { requireMail, verified } from './address.js';
import { deadLink, dropLinks, holderOfLink, useLink } from './links.js';
import { alertOwner, mailLink } from './mails.js';

/** Whatever was begun with the old password ends with it: sessions, reset links, a change of address. */
async function replacePassword(
  tx: Context,
  userId: number,
  password_hash: string,
  keep?: number | null,
): Promise<void> {
  await tx.db.orm.update(User, userId, { password_hash, pending_email: null });
  await dropLinks(tx, userId, 'reset');
  await endSessions(tx, userId, keep);
}

export const changePassword = operation({
  name: 'password_change',
  summary: 'Set your password. Your other browsers are signed out.',
  route: 'PUT /account/password',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ password: newPassword, current_password: currentPassword }),
  output: done,
  async run(context, { password, current_password }) {
    await requirePasswords(context);
    const { id } = await confirmOwner(context, current_password);
    const hash = await hashPassword(password);
    await context.transaction(async (tx) => {
      await replacePassword(tx, id, hash, tx.actor.sessionId);
      await alertOwner(tx, id, 'password_changed');
    });
    return { ok: true };
  },
});

export const forgotPassword = operation({
  name: 'password_forgot',
  summary:
    'Ask for a mail with a link that sets a new password. The answer never tells whether the account exists.',
  route: 'POST /auth/forgot-password',
  access: guests,
  effect: 'create',
  input: z.object({ login }),
  output: done,
  async run(context, { login }) {
    const { address, config } = context;
    await requirePasswords(context);
    requireMail(context);
    await spend(context, [perHour(`forgot:${address}`, config.rates.password_resets_per_hour)]);
    const user = (await findByLogin(context, login)) ?? (await findUnclaimed(context, login));
    if (!user || (user.unclaimed_email && !(await mayClaim(context, user)))) return { ok: true };
    try {
      await spend(context, [perHour(`reset-mail:${user.id}`, config.rates.account_mails_per_hour)]);
      if (user.suspended) await context.enqueue(mailSuspension, { user_id: user.id, asked: true });
      else await context.enqueue(mailLink, { user_id: user.id, purpose: 'reset' });
    } catch (error) {
      // The links already sent still work, and a refusal would give the account away.
      if (!(error instanceof RateLimited)) throw error;
    }
    return { ok: true };
  },
});

export const checkLink = operation({
  name: 'account_link_check',
  summary: 'Whether a mailed link still works, and whether its account has two-step sign-in on.',
  route: 'page',
  access: guests,
  effect: 'read',
  input: z.object({ purpose: z.enum(['verify', 'reset']), token: secretArgument }),
  output: z.object({
    refusal: z.string().nullable(),
    needs_code: z.boolean(),
    joins: z.boolean().optional(),
    claim: z.object({ account: z.string(), username: z.string() }).optional(),
  }),
  async run(context, { purpose, token }) {
    const { locale } = context;
    const holder = await holderOfLink(context, purpose, token);
    if (!holder) return { refusal: translate(locale, 'accounts:dead_link'), needs_code: false };
    const suspension = purpose === 'reset' ? await suspensionOf(context, holder.id) : undefined;
    return {
      refusal: suspension?.toBody(locale).message ?? null,
      needs_code: Boolean(await authenticatorOf(context, holder.id)),
      joins: isYetToJoin(holder),
      claim: holder.unclaimed_email
        ? {
            account: holder.username,
            username: (await registrationWith(context, holder.unclaimed_email))?.username ?? '',
          }
        : undefined,
    };
  },
});

export const resetPassword = operation({
  name: 'password_reset',
  summary:
    'Set a new password with the token from a reset link, and sign in. Every other browser is signed out. With two-step sign-in on, it takes a `code`.',
  route: 'POST /auth/reset-password',
  access: guests,
  effect: 'update',
  input: z.object({
    token: secretArgument,
    password: newPassword,
    code: codeArgument.optional(),
    consent: consentArgument,
    username: username
      .optional()
      .describe('A new name, where the link claims an imported account or one made by mail.'),
  }),
  output: done,
  async run(context, { token, password, code, username, consent }) {
    const holder = await holderOfLink(context, 'reset', token);
    if (!holder) throw deadLink();
    // The operator's link, which was sent nowhere, is the way back in.
    if (holder.sent_to) await requirePasswords(context);
    await refuseSuspended(context, holder.id);
    await passSecondStep(context, holder.id, code);
    const hash = await hashPassword(password);
    await context.transaction(async (tx) => {
      const account = await useLink(tx, 'reset', token);
      const { id, sent_to, email, email_verified_at } = account;
      if (isYetToJoin(account)) await takeConsent(tx, id, consent);
      if (account.unclaimed_email) await claim(tx, account, { username, password_hash: hash });
      await replacePassword(tx, id, hash);
      if (email && sent_to === email && !email_verified_at) {
        await tx.db.orm.update(User, id, verified());
        await tx.emit('user.reclaimed', { user_id: id });
        await absorbUnclaimed(tx, id, email);
      }
      await startSession(tx, id);
    });
    return { ok: true };
  },
});
