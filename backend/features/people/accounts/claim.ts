// An account with an address and no way to sign in goes to whoever proves the address.
import { OperationError, type App, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { siteSettings } from '../../site/settings/index.js';
import { refuseFormerName, refuseTaken } from './taken.js';
import { isSuspended, User } from './user.js';

type Unclaimed = User & { unclaimed_email: string; suspended: boolean };

export const findUnclaimed = ({ db }: App, address?: string | null): Promise<Unclaimed | undefined> =>
  db.first(sql`
    SELECT u.*, ${isSuspended} AS suspended FROM users u WHERE lower(u.unclaimed_email) = lower(${address ?? null})`);

/** An imported member belongs here already. To have written a mail opens no closed site. */
export const mayClaim = async (app: App, { kind }: User): Promise<boolean> =>
  kind === 'imported' || (await siteSettings(app)).registration === 'open';

/** An account that was registered with the address, and waits for its proof. It could write nothing so far. */
export const registrationWith = ({ db }: App, address: string): Promise<User | undefined> =>
  db.first(sql`SELECT * FROM users WHERE lower(email) = lower(${address}) AND awaits_verification`);

/** Anybody may have made it, so the claimed account takes nothing from it. */
async function dropRegistration(tx: Context, address: string): Promise<void> {
  const registration = await registrationWith(tx, address);
  if (!registration) return;
  await tx.db.orm.update(User, registration.id, { email: null });
  try {
    await tx.emit('user.deleting', { user_id: registration.id });
    await tx.db.orm.delete(User, registration.id);
  } catch (error) {
    // One that cannot be deleted, such as an organization's last owner, stays without the address.
    if (!(error instanceof OperationError)) throw error;
  }
}

/** Makes the account an ordinary member's. Call it in a transaction, once the address is proved. */
export async function claim(
  tx: Context,
  account: User,
  { username = account.username, password_hash }: { username?: string; password_hash: string | null },
): Promise<User> {
  const { id, unclaimed_email: email } = account;
  await dropRegistration(tx, email ?? '');
  const own = {
    username,
    password_hash,
    email,
    unclaimed_email: null,
    bounced_email: null,
    email_verified_at: new Date(),
  };
  await tx.db.orm.update(User, id, { ...own, kind: 'person', role: 'member' }).catch(refuseTaken);
  await refuseFormerName(tx, username);
  const user = await tx.db.orm.findOneByOrFail(User, { id });
  const actor = { ...tx.actor, user: { ...user, email_verified: true, two_step_due: false } };
  await recordAudit({ ...tx, actor }, 'member.claim', { user_id: id, from: account.username });
  return user;
}

/** For a member who has an account already and has just proved the address: the other account's writing becomes theirs. */
export async function absorbUnclaimed(tx: Context, user_id: number, address: string | null): Promise<void> {
  const account = await findUnclaimed(tx, address);
  if (account && !account.suspended) await tx.emit('user.absorbing', { user_id, absorbed_id: account.id });
}
