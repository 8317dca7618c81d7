import { z } from 'zod';
import { done, guests, operation, Unauthenticated } from '../../../core/index.js';
import { login } from './fields.js';
import { tryPassword } from './guesses.js';
import { Account } from './present.js';
import { requirePasswords } from './provider-only.js';
import { awaitedUserId, Session, signInOrAwaitCode, startSession } from './session.js';
import { refuseSuspended } from './suspension.js';
import { codeArgument, passSecondStep } from './two-step/codes.js';
import { findByLogin, User } from './user.js';

export const signIn = operation({
  name: 'auth_login',
  summary:
    'Sign in with a username or mail address and a password. A refusal with `details.two_step` goes on to auth_two_step.',
  route: 'POST /auth/login',
  access: guests,
  effect: 'update',
  input: z.object({ login, password: z.string().min(1).max(1024) }),
  output: Account,
  async run(context, { login, password }) {
    await requirePasswords(context);
    const user = await findByLogin(context, login);
    const matches = await tryPassword(context, user, login, password);
    if (!user || !matches) throw new Unauthenticated('accounts:wrong_login');
    await refuseSuspended(context, user.id);
    if (await signInOrAwaitCode(context, user.id)) return user;
    throw new Unauthenticated('two-step:code_needed', {}, { two_step: true });
  },
});

export const finishSignIn = operation({
  name: 'auth_two_step',
  summary:
    'Finish signing in with a code, within ten minutes of the first step and with the cookie that it set.',
  route: 'POST /auth/two-step',
  access: guests,
  effect: 'update',
  input: z.object({ code: codeArgument }),
  output: Account,
  async run(context, { code }) {
    const id = await awaitedUserId(context);
    await passSecondStep(context, id, code);
    await refuseSuspended(context, id);
    await startSession(context, id);
    return context.db.orm.findOneByOrFail(User, { id });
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
