import { z } from 'zod';
import { guests, operation } from '../../../core/index.js';
import {
  Account,
  admitApplicant,
  chooseName,
  consentArgument,
  countRegistration,
  displayName,
  emailAddress,
  secretArgument,
  usableName,
  username,
} from '../accounts/index.js';
import { findFlow, flowIsOver, takeFlow } from './flow.js';
import { linkIdentity } from './identities.js';
import { findProvider } from './providers.js';

export const newcomerDetail = operation({
  name: 'outside_newcomer',
  summary: 'What an outside provider told of somebody who has no account here yet, to fill in the form.',
  route: 'POST /auth/newcomer/detail',
  access: guests,
  effect: 'read',
  input: z.object({ flow: secretArgument.optional() }),
  output: z.object({
    provider_name: z.string(),
    username: z.string(),
    email: z.string().nullable(),
    name: z.string(),
    has_picture: z.boolean(),
  }),
  async run(context, { flow: token = '' }) {
    const flow = await findFlow(context, token);
    if (!flow?.newcomer) throw flowIsOver();
    const { name, email, full_name, picture_url } = flow.newcomer;
    const suggested = username.safeParse(name.split('@')[0]?.trim().replace(/[\s.]/g, '-')).data ?? '';
    return {
      provider_name: findProvider(context, flow.provider).name,
      username: suggested,
      email,
      name: (await usableName(context, full_name)) ?? '',
      has_picture: Boolean(picture_url),
    };
  },
});

export const registerNewcomer = operation({
  name: 'outside_register',
  summary: 'Create the account of somebody whom an outside provider vouched for, and sign in.',
  route: 'POST /auth/newcomer',
  access: guests,
  effect: 'create',
  input: z.object({
    flow: secretArgument.optional(),
    username,
    email: emailAddress,
    consent: consentArgument,
    name: displayName.optional(),
    picture: z.boolean().default(true).describe('Take the picture that the provider has.'),
  }),
  output: Account.extend({ next: z.string() }),
  async run(context, { flow: token = '', name, picture, ...chosen }) {
    await countRegistration(context);
    return context.transaction(async (tx) => {
      const flow = await takeFlow(tx, token);
      if (!flow?.newcomer) throw flowIsOver();
      const { newcomer, invitation, provider, next } = flow;
      const provenEmail = newcomer.email_verified ? newcomer.email : null;
      const user = await admitApplicant(tx, { ...chosen, password_hash: null, provenEmail, invitation });
      await linkIdentity(tx, user.id, provider, newcomer);
      if (name) await chooseName(tx, user, name);
      if (picture && newcomer.picture_url)
        await tx.emit('user.picture_offered', { user_id: user.id, url: newcomer.picture_url });
      return { ...user, next };
    });
  },
});
