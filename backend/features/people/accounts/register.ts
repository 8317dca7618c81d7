import { z } from 'zod';
import { guests, operation } from '../../../core/index.js';
import { admitApplicant, countRegistration } from './admission.js';
import { consentArgument } from './consent.js';
import { emailAddress, secretArgument, username } from './fields.js';
import { hashPassword, newPassword } from './password.js';
import { Account } from './present.js';
import { requirePasswords } from './provider-only.js';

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
    consent: consentArgument,
    setup_code: z.string().min(1).optional(),
    invitation: secretArgument.optional().describe('The code in an invitation link.'),
  }),
  output: Account,
  async run(context, { password, ...applicant }) {
    await requirePasswords(context);
    await countRegistration(context);
    return admitApplicant(context, { ...applicant, password_hash: await hashPassword(password) });
  },
});
