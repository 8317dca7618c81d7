import { Forbidden, perHour, spend, type App, type Context } from '../../../core/index.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { siteSettings } from '../../site/settings/index.js';
import { claim, findUnclaimed, mayClaim } from './claim.js';
import { takeConsent } from './consent.js';
import { useInvitation, type Invitation } from './invitations/invitation.js';
import { mailLink } from './recovery/mails.js';
import { startSession } from './session.js';
import { useSetupCode } from './setup.js';
import { refuseSuspended } from './suspension.js';
import { refuseFormerName, refuseTaken } from './taken.js';
import { sameAddress, User } from './user.js';
import { addToGroups } from '../groups/index.js';

export interface Applicant {
  username: string;
  email: string;
  password_hash: string | null;
  /** An address that an outside provider has verified. */
  provenEmail?: string | null;
  consent?: boolean;
  setup_code?: string;
  invitation?: string | null;
}

export const countRegistration = (context: Context): Promise<unknown> =>
  spend(context, [perHour(`register:${context.address}`, context.config.rates.registrations_per_hour)]);

/** Call it in a transaction. */
export async function insertUser(app: App, fields: Partial<User>): Promise<User> {
  const { orm } = app.db;
  const user = await orm
    .save(orm.create(User, { role: 'member', kind: 'person', ...fields }))
    .catch(refuseTaken);
  await refuseFormerName(app, user.username);
  return user;
}

/** `provenEmail` may be that of an imported member, who needs no invitation. */
export async function requireWayIn(app: App, invited: boolean, provenEmail?: string | null): Promise<void> {
  const unclaimed = await findUnclaimed(app, provenEmail);
  if (unclaimed && (await mayClaim(app, unclaimed))) return;
  const { registration } = await siteSettings(app);
  if (registration === 'closed') throw new Forbidden('accounts:registration_closed');
  if (registration === 'invitation' && !invited) throw new Forbidden('accounts:needs_invitation');
}

async function passGate(
  tx: Context,
  { setup_code, invitation, provenEmail }: Applicant,
): Promise<Invitation | undefined> {
  if (setup_code) return void (await useSetupCode(tx, setup_code));
  await requireWayIn(tx, Boolean(invitation), provenEmail);
  return invitation ? useInvitation(tx, invitation) : undefined;
}

/** The one way that a visitor becomes a member, signed in. */
export function admitApplicant(context: Context, applicant: Applicant): Promise<User> {
  const { username, email, password_hash, provenEmail, setup_code } = applicant;
  return context.transaction(async (tx) => {
    const invitation = await passGate(tx, applicant);
    const hasMail = mailIsOn(tx.config);
    const proven = sameAddress(email, provenEmail) || (hasMail && sameAddress(email, invitation?.email));
    const unclaimed = setup_code ? undefined : await findUnclaimed(tx, proven ? email : provenEmail);
    if (unclaimed) await refuseSuspended(tx, unclaimed.id);
    const user = unclaimed
      ? await claim(tx, unclaimed, applicant)
      : await insertUser(tx, {
          username,
          email,
          password_hash,
          role: setup_code ? 'admin' : 'member',
          email_verified_at: proven ? new Date() : null,
          // The first administrator never waits, as the mail settings may be what needs mending.
          awaits_verification: hasMail && !proven && !setup_code,
        });
    if (hasMail && !user.email_verified_at)
      await tx.enqueue(mailLink, { user_id: user.id, purpose: 'verify' });
    if (invitation) {
      await addToGroups(tx, invitation.group_ids, [user.id]);
      const newcomer = {
        ...tx,
        actor: { ...tx.actor, user: { ...user, email_verified: proven, two_step_due: false } },
      };
      await recordAudit(newcomer, 'invitation.use', {
        user_id: invitation.inviter_id,
        invitation: invitation.id,
      });
    }
    await takeConsent(tx, user.id, applicant.consent);
    await startSession(tx, user.id);
    return user;
  });
}
