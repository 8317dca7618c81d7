import { z } from 'zod';
import { Conflict, guests, operation, perHour, spend, type Context } from '../../core/index.js';
import { violatedConstraint } from '../../platform/database/index.js';
import { hashPassword, newPassword } from './password.js';
import { Account } from './present.js';
import { startSession } from './session.js';
import { useSetupCode } from './setup.js';
import { User } from './user.js';

/** Latin or Chinese letters only, so that no name can pass for another through a look-alike script. */
export const username = z
  .string()
  .trim()
  .refine((name) => /^[a-zA-Z0-9\p{Script=Han}][\w\p{Script=Han}-]{1,39}$/u.test(name), {
    error: 'accounts:username_shape',
  });

export const emailAddress = z
  .string()
  .trim()
  .max(254)
  .check(z.email({ error: 'accounts:email_shape' }));

export async function insertUser({ db }: Context, fields: Partial<User>): Promise<User> {
  try {
    return await db.orm.save(db.orm.create(User, { role: 'member', kind: 'person', ...fields }));
  } catch (error) {
    const field = { users_username: 'username', users_email: 'email' }[violatedConstraint(error) ?? ''];
    throw field ? new Conflict(`accounts:${field}_taken`, {}, { field }) : error;
  }
}

export const register = operation({
  name: 'auth_register',
  summary: 'Create an account and sign in. With the setup code, the account is the first administrator.',
  route: 'POST /auth/register',
  access: guests,
  effect: 'create',
  input: z.object({
    username,
    email: emailAddress,
    password: newPassword,
    setup_code: z.string().min(1).optional(),
  }),
  output: Account,
  async run(context, { username, email, password, setup_code }) {
    await spend(context, [
      perHour(`register:${context.address}`, context.config.rates.registrations_per_hour),
    ]);
    const password_hash = await hashPassword(password);
    return context.transaction(async (tx) => {
      if (setup_code) await useSetupCode(tx, setup_code);
      const user = await insertUser(tx, {
        username,
        email,
        password_hash,
        role: setup_code ? 'admin' : 'member',
      });
      await tx.emit('user.registered', { user_id: user.id });
      await startSession(tx, user.id);
      return user;
    });
  },
});
