import { z } from 'zod';
import {
  done,
  Forbidden,
  guests,
  MINUTE,
  operation,
  refund,
  spend,
  Unauthenticated,
} from '../../core/index.js';
import { sql } from '../../platform/database/index.js';
import { passwordMatches } from './password.js';
import { Account } from './present.js';
import { Session, startSession } from './session.js';
import { isSuspended, type User } from './user.js';

const FAILURE_WINDOW = 15 * MINUTE;

export const signIn = operation({
  name: 'auth_login',
  summary: 'Sign in with a username or mail address and a password.',
  route: 'POST /auth/login',
  access: guests,
  effect: 'update',
  input: z.object({ login: z.string().trim().min(1).max(254), password: z.string().min(1).max(1024) }),
  output: Account,
  async run(context, { login, password }) {
    const { db, address, config } = context;
    const user = await db.first<User & { suspended: boolean }>(sql`
      SELECT u.*, ${isSuspended} AS suspended FROM users u
      WHERE u.kind = 'person' AND (lower(u.username) = lower(${login}) OR lower(u.email) = lower(${login}))`);

    // Counted before the check and refunded after it, so that parallel guesses cannot outrun the count.
    // Both windows are the address's own: other people's failures lock nobody out.
    const account = user ? `#${user.id}` : login.toLowerCase();
    const windows = [
      { key: `sign-in:${address}`, limit: config.rates.failed_sign_ins_per_address, seconds: FAILURE_WINDOW },
      {
        key: `sign-in:${address}:${account}`,
        limit: config.rates.failed_sign_ins_per_account,
        seconds: FAILURE_WINDOW,
      },
    ];
    await spend(context, windows);
    const matches = await passwordMatches(user?.password_hash, password);
    if (!user || !matches) throw new Unauthenticated('accounts:wrong_login');
    await refund(context, windows);

    if (user.suspended) throw new Forbidden('accounts:suspended');
    await startSession(context, user.id);
    return user;
  },
});

export const signOut = operation({
  name: 'auth_logout',
  summary: "End this browser's session.",
  route: 'POST /auth/logout',
  access: guests,
  effect: 'idempotent',
  input: z.object({}),
  output: done,
  async run({ db, actor, setSession }) {
    if (actor.sessionId) await db.orm.delete(Session, actor.sessionId);
    setSession(null);
    return { ok: true };
  },
});
