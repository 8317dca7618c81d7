import { z } from 'zod';
import { Forbidden, Invalid, MINUTE, refund, spend, type Context, type Member } from '../../../core/index.js';
import { passwordMatches } from './password.js';
import { takesPasswords } from './provider-only.js';
import { Session } from './session.js';
import { ownAccount, type User } from './user.js';

const FAILURE_WINDOW = 15 * MINUTE;
const FRESH_SESSION_MINUTES = 10;

/** Checks a password, and counts a wrong one. `name` stands for an account that does not exist. */
export async function tryPassword(
  context: Context,
  user: User | undefined,
  name: string,
  password: string,
): Promise<boolean> {
  const { address, config } = context;
  const account = user ? `#${user.id}` : name.toLowerCase();
  // Both windows are the address's own: other people's failures lock nobody out.
  const windows = [
    { key: `sign-in:${address}`, limit: config.rates.failed_sign_ins_per_address, seconds: FAILURE_WINDOW },
    {
      key: `sign-in:${address}:${account}`,
      limit: config.rates.failed_sign_ins_per_account,
      seconds: FAILURE_WINDOW,
    },
  ];
  // Counted before the check and refunded after it, so that parallel guesses cannot outrun the count.
  await spend(context, windows);
  const matches = await passwordMatches(user?.password_hash, password);
  if (matches) await refund(context, windows);
  return matches;
}

export const currentPassword = z
  .string()
  .min(1)
  .max(1024)
  .optional()
  .describe('Needed if the account has a password.');

/** Before what cannot be taken back: the password, or for an account with none, a sign-in of a moment ago. */
export async function confirmOwner(context: Context<Member>, password: string | undefined): Promise<User> {
  const user = await ownAccount(context);
  if (user.password_hash && (await takesPasswords(context))) {
    if (!password) throw new Invalid('current_password', 'errors:required');
    if (await tryPassword(context, user, user.username, password)) return user;
    throw new Invalid('current_password', 'accounts:wrong_password');
  }
  const session = await context.db.orm.findOneBy(Session, { id: context.actor.sessionId ?? 0 });
  if (session && Date.now() - session.created_at.getTime() < FRESH_SESSION_MINUTES * 60_000) return user;
  throw new Forbidden('accounts:sign_in_again', { minutes: FRESH_SESSION_MINUTES });
}
