// What `stoa user` does for an operator, who needs no account to do it.
import { z } from 'zod';
import { NotFound, validate, type App, type Context, type Role } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit, type AuditAction } from '../../site/audit/index.js';
import { changeRole } from './administrators.js';
import { insertUser } from './admission.js';
import { emailAddress, username } from './fields.js';
import { verified } from './recovery/address.js';
import { issueLink } from './recovery/links.js';
import { retireSetupCode } from './setup.js';
import { removeAuthenticator } from './two-step/manage.js';
import { findByLogin, isSuspended, User } from './user.js';

type Standing = Pick<User, 'id' | 'username' | 'email' | 'role'> & { verified: boolean; suspended: boolean };

async function idOf(app: App, login: string): Promise<number> {
  const user = await findByLogin(app, login);
  if (!user) throw new NotFound('accounts:no_account');
  return user.id;
}

export async function* everyAccount({ db }: App, role?: Role): AsyncGenerator<Standing> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const batch: Standing[] = await db.rows(sql`
      SELECT u.id, u.username, u.email, u.role, u.email_verified_at IS NOT NULL AS verified, ${isSuspended} AS suspended
      FROM users u WHERE u.kind = 'person' AND u.role = coalesce(${role ?? null}, u.role) AND u.id > ${after}
      ORDER BY u.id LIMIT 1000`);
    yield* batch;
    after = batch.at(-1)?.id;
  }
}

function doFor<T>(
  context: Context,
  login: string,
  action: AuditAction,
  work: (context: Context, userId: number) => Promise<T>,
): Promise<T> {
  return context.transaction(async (tx) => {
    const user_id = await idOf(tx, login);
    await recordAudit(tx, action, { user_id });
    return work(tx, user_id);
  });
}

/** A link, so that no password passes through a shell's history. */
export const passwordLink = (context: Context, login: string): Promise<string> =>
  doFor(context, login, 'member.password_link', (tx, id) => issueLink(tx, id, 'reset', null));

/** Returns the link that sets its password. */
export function createAccount(
  context: Context,
  given: { username: string; email: string },
  role: Role,
): Promise<string> {
  const fields = validate(z.object({ username, email: emailAddress }), given);
  return context.transaction(async (tx) => {
    const { id } = await insertUser(tx, { ...fields, role, ...verified() });
    if (role === 'admin') await retireSetupCode(tx);
    await recordAudit(tx, 'member.create', { user_id: id, to: role });
    return issueLink(tx, id, 'reset', null);
  });
}

export const setRole = (context: Context, login: string, role: Role): Promise<void> =>
  context.transaction(async (tx) => {
    await changeRole(tx, await idOf(tx, login), role);
    if (role === 'admin') await retireSetupCode(tx);
  });

export const allowPasswords = (context: Context): Promise<void> =>
  context.transaction(async (tx) => {
    if (await tx.db.run(sql`UPDATE site_settings SET provider_only = FALSE WHERE provider_only`))
      await recordAudit(tx, 'site.settings', { provider_only: false });
  });

export const markVerified = (context: Context, login: string): Promise<unknown> =>
  doFor(context, login, 'member.verify', ({ db }, id) => db.orm.update(User, id, verified()));

export const liftSuspension = (context: Context, login: string): Promise<unknown> =>
  doFor(context, login, 'member.reinstate', ({ db }, id) =>
    db.orm.update(User, id, { suspended_at: null, suspended_until: null }),
  );

export const resetTwoStep = (context: Context, login: string): Promise<void> =>
  context.transaction(async (tx) => removeAuthenticator(tx, await idOf(tx, login)));
