import { Secret, TOTP } from 'otpauth';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  done,
  hasRole,
  Invalid,
  membersInBrowser,
  operation,
  time,
  type Context,
  type Member,
} from '../../../../core/index.js';
import { recordAudit } from '../../../site/audit/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import { confirmOwner, currentPassword } from '../guesses.js';
import { awaitsVerification } from '../recovery/verified.js';
import { alertOwner } from '../recovery/mails.js';
import { endSessions } from '../session.js';
import { Authenticator, AuthenticatorDraft, authenticatorOf, RecoveryCode } from './authenticator.js';
import { codeArgument, issueRecoveryCodes, passSecondStep, stepOf } from './codes.js';

const DRAFT_MINUTES = 15;

const Draft = z.object({
  secret: z.string().describe('To type into the app.'),
  uri: z.string().describe('The otpauth: address, to show as a QR code.'),
});
const RecoveryCodes = z.object({
  recovery_codes: z.array(z.string()).describe('Shown this once. Each works once.'),
});
const proof = z.object({ current_password: currentPassword, code: codeArgument.optional() });

async function presentDraft(context: Context<Member>, secret: string): Promise<z.infer<typeof Draft>> {
  // Apps split the label at a colon.
  const issuer = (await siteSettings(context)).name.replaceAll(':', ' ');
  return { secret, uri: new TOTP({ issuer, label: context.actor.user.username, secret }).toString() };
}

const draftOf = ({ db, actor }: Context<Member>): Promise<AuthenticatorDraft | null> =>
  db.orm.findOneBy(AuthenticatorDraft, {
    session_id: actor.sessionId ?? 0,
    expires_at: MoreThan(new Date()),
  });

async function isRequired(context: Context<Member>): Promise<boolean> {
  const { user } = context.actor;
  return user.two_step_due || (hasRole(user, 'moderator') && (await siteSettings(context)).staff_two_step);
}

/** An open browser is not enough to change how the account is guarded. */
async function confirmBothSteps(
  context: Context<Member>,
  { current_password, code }: z.infer<typeof proof>,
): Promise<void> {
  const { id } = await confirmOwner(context, current_password);
  await passSecondStep(context, id, code);
}

async function ownAuthenticator(context: Context<Member>): Promise<Authenticator> {
  const authenticator = await authenticatorOf(context, context.actor.user.id);
  if (!authenticator) throw new Conflict('two-step:is_off');
  return authenticator;
}

/** For its owner and for `stoa user` alike. Call it in a transaction. */
export async function removeAuthenticator(tx: Context, user_id: number): Promise<void> {
  if (!(await tx.db.orm.delete(Authenticator, { user_id })).affected) throw new Conflict('two-step:is_off');
  await recordAudit(tx, 'member.two_step_off', { user_id });
  await endSessions(tx, user_id, tx.actor.sessionId);
  await alertOwner(tx, user_id, 'two_step_off');
}

export const twoStepDetail = operation({
  name: 'two_step_detail',
  summary: 'Whether two-step sign-in is on for you, or required, and the set-up that this browser has begun.',
  route: 'GET /account/two-step',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({
    on_since: time.nullable(),
    required: z.boolean(),
    recovery_codes_left: z.int(),
    draft: Draft.nullable(),
  }),
  async run(context) {
    const authenticator = await authenticatorOf(context, context.actor.user.id);
    const draft = await draftOf(context);
    return {
      on_since: authenticator?.created_at ?? null,
      required: await isRequired(context),
      recovery_codes_left: authenticator
        ? await context.db.orm.countBy(RecoveryCode, { authenticator_id: authenticator.id })
        : 0,
      draft: draft && (await presentDraft(context, draft.secret)),
    };
  },
});

export const beginTwoStep = operation({
  name: 'two_step_begin',
  summary:
    'Get a secret for an authenticator app. Nothing changes until two_step_confirm. To replace an app, give a `code` too.',
  route: 'POST /account/two-step',
  access: membersInBrowser,
  effect: 'create',
  input: proof,
  output: Draft,
  async run(context, given) {
    // Else whoever registered another's address could keep its owner out for good.
    if (await awaitsVerification(context)) throw new Conflict('two-step:verify_first');
    await confirmBothSteps(context, given);
    const secret = new Secret().base32;
    const expires_at = new Date(Date.now() + DRAFT_MINUTES * 60_000);
    await context.db.orm.upsert(
      AuthenticatorDraft,
      { session_id: context.actor.sessionId ?? 0, secret, expires_at },
      ['session_id'],
    );
    return presentDraft(context, secret);
  },
});

export const confirmTwoStep = operation({
  name: 'two_step_confirm',
  summary: "Turn two-step sign-in on with the new app's first code. Your other browsers are signed out.",
  route: 'PUT /account/two-step',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ code: codeArgument }),
  output: RecoveryCodes,
  run: (context, { code }) =>
    context.transaction(async (tx) => {
      const user_id = tx.actor.user.id;
      const draft = await draftOf(tx);
      const taken = draft && (await tx.db.orm.delete(AuthenticatorDraft, draft.session_id));
      if (!draft || !taken?.affected) throw new Conflict('two-step:draft_over');
      const last_step = stepOf(draft.secret, code);
      if (last_step === undefined) throw new Invalid('code', 'two-step:wrong_code');
      await tx.db.orm.delete(Authenticator, { user_id });
      const { id } = await tx.db.orm.save(Authenticator, { user_id, secret: draft.secret, last_step });
      await endSessions(tx, user_id, draft.session_id);
      await recordAudit(tx, 'member.two_step_on', { user_id });
      await alertOwner(tx, user_id, 'two_step_on');
      return { recovery_codes: await issueRecoveryCodes(tx, id) };
    }),
});

export const cancelTwoStep = operation({
  name: 'two_step_cancel',
  summary: 'Forget the set-up that this browser has begun.',
  route: 'page',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({}),
  output: done,
  async run({ db, actor }) {
    await db.orm.delete(AuthenticatorDraft, { session_id: actor.sessionId ?? 0 });
    return { ok: true };
  },
});

export const renewRecoveryCodes = operation({
  name: 'two_step_renew_codes',
  summary: 'Get new recovery codes. The old ones stop working.',
  route: 'POST /account/two-step/recovery-codes',
  access: membersInBrowser,
  effect: 'update',
  input: proof,
  output: RecoveryCodes,
  async run(context, given) {
    const { id } = await ownAuthenticator(context);
    await confirmBothSteps(context, given);
    return { recovery_codes: await context.transaction((tx) => issueRecoveryCodes(tx, id)) };
  },
});

export const turnOffTwoStep = operation({
  name: 'two_step_turn_off',
  summary: 'Turn two-step sign-in off, unless the site requires it of you.',
  route: 'POST /account/two-step/removal',
  access: membersInBrowser,
  effect: 'delete',
  input: proof,
  output: done,
  async run(context, given) {
    const { user_id } = await ownAuthenticator(context);
    if (await isRequired(context)) throw new Conflict('two-step:must_stay');
    await confirmBothSteps(context, given);
    await context.transaction((tx) => removeAuthenticator(tx, user_id));
    return { ok: true };
  },
});
