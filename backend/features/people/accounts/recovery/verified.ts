import { Forbidden, type Context } from '../../../../core/index.js';
import { mailIsOn } from '../../../../platform/mail/index.js';
import { User } from '../user.js';

/** Without a mail server nothing waits. */
export const awaitsVerification = async ({ config, db, actor: { user } }: Context): Promise<boolean> =>
  user !== null &&
  !user.email_verified &&
  mailIsOn(config) &&
  db.orm.existsBy(User, { id: user.id, awaits_verification: true });

/** For what a member publishes, votes for or reports. */
export async function requireVerified(context: Context): Promise<void> {
  if (await awaitsVerification(context)) throw new Forbidden('accounts:verify_first');
}
