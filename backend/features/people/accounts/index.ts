import { LessThan } from 'typeorm';
import { feature, HOUR, job } from '../../../core/index.js';
import { onChange } from '../../site/activity/index.js';
import { sql } from '../../../platform/database/index.js';
import { deleteAccount } from './delete.js';
import { exportAccount } from './export.js';
import { Invitation } from './invitations/invitation.js';
import * as invitations from './invitations/manage.js';
import { me } from './me.js';
import { accountDetail, updateAccount } from './profile.js';
import { changeEmail, resendVerification, verifyEmail } from './recovery/address.js';
import { AccountLink } from './recovery/links.js';
import { mailAlert, mailLink } from './recovery/mails.js';
import { changePassword, forgotPassword, checkLink, resetPassword } from './recovery/passwords.js';
import { requireVerified } from './recovery/verified.js';
import { register } from './register.js';
import { Session } from './session.js';
import { listSessions, revokeOtherSessions, revokeSession } from './sessions.js';
import { finishSignIn, signIn, signOut } from './sign-in.js';
import { mailSuspension } from './suspension.js';
import { Authenticator, AuthenticatorDraft, RecoveryCode } from './two-step/authenticator.js';
import * as twoStep from './two-step/manage.js';
import { NameSkeleton, storedNames } from './lookalikes.js';
import { DeletedMember, User } from './user.js';

export { changeRole } from './administrators.js';
export { admitApplicant, countRegistration, requireWayIn } from './admission.js';
export { absorbUnclaimed, findUnclaimed } from './claim.js';
export { consentArgument } from './consent.js';
export type * from './events.js';
export { emailAddress, secretArgument, username } from './fields.js';
export { me } from './me.js';
export { chooseName, displayName, eraseName, offerName, usableName } from './names/display-name.js';
export * as operator from './operator.js';
export { Account } from './present.js';
export { hasProvider, takesPasswords } from './provider-only.js';
export { forgetEndedSessions, sessionActor, signInOrAwaitCode } from './session.js';
export { setupCode } from './setup.js';
export { mailSuspension, refuseSuspended } from './suspension.js';
export { authenticatorOf, requireTwoStepIfDue } from './two-step/authenticator.js';
export * from './user.js';

const forgetDeadLinks = job({
  name: 'forget-dead-links',
  everySeconds: HOUR,
  async run({ db }) {
    for (const entity of [AccountLink, Invitation, AuthenticatorDraft])
      await db.orm.delete(entity, { expires_at: LessThan(new Date()) });
  },
});
export { requireVerified };

export const accounts = feature({
  operations: [
    register,
    signIn,
    finishSignIn,
    signOut,
    me,
    accountDetail,
    updateAccount,
    exportAccount,
    deleteAccount,
    verifyEmail,
    resendVerification,
    changeEmail,
    changePassword,
    forgotPassword,
    checkLink,
    resetPassword,
    twoStep.twoStepDetail,
    twoStep.beginTwoStep,
    twoStep.confirmTwoStep,
    twoStep.cancelTwoStep,
    twoStep.renewRecoveryCodes,
    twoStep.turnOffTwoStep,
    listSessions,
    revokeSession,
    revokeOtherSessions,
    invitations.createInvitation,
    invitations.listInvitations,
    invitations.revokeInvitation,
    invitations.checkInvitation,
  ],
  entities: [
    User,
    DeletedMember,
    NameSkeleton,
    Session,
    Invitation,
    AccountLink,
    Authenticator,
    AuthenticatorDraft,
    RecoveryCode,
  ],
  rereadings: storedNames,
  subscribers: [onChange(['post.created', 'comment.created'], requireVerified)],
  jobs: [mailLink, mailAlert, mailSuspension, invitations.mailInvitation, forgetDeadLinks],
  personalData: {
    authenticators: (userId) => sql`SELECT id, created_at FROM authenticators WHERE user_id = ${userId}`,
    sessions: (userId) => sql`
      SELECT id, address, user_agent, created_at, last_used_at FROM sessions WHERE user_id = ${userId}`,
  },
});
