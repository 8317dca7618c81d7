import { z } from 'zod';
import {
  appearance,
  AVATAR_FOLDER,
  localeAmong,
  membersInBrowser,
  operation,
  text,
  time,
  type Context,
  type Member,
} from '../../../core/index.js';
import { OFFERED_LOCALES } from '../../../platform/i18n.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { chooseName, displayName } from './names/display-name.js';
import { Account } from './present.js';
import { takesPasswords } from './provider-only.js';
import { requireVerified } from './recovery/verified.js';
import { ownAccount, User } from './user.js';

const BIO_CHARACTERS = 500;

export const OwnAccount = Account.extend({
  ...appearance,
  email: z.string().nullable(),
  email_verified: z.boolean(),
  pending_email: z.string().nullable().describe('A new address that waits for its link to be opened.'),
  awaits_verification: z.boolean().describe('Posting waits until the address is verified.'),
  has_password: z.boolean().describe('False too on a site that takes no passwords.'),
  consented_at: time.nullable().describe('When you accepted the terms and the privacy policy.'),
  mail_on: z.boolean().describe('Whether this site sends mail.'),
  locale: z.string().nullable().describe("Null follows the browser's language."),
  bio: z.string(),
  created_at: time,
});

export async function presentOwnAccount(context: Context<Member>): Promise<z.input<typeof OwnAccount>> {
  const { password_hash, email_verified_at, awaits_verification, ...user } = await ownAccount(context);
  const mail_on = mailIsOn(context.config);
  return {
    ...user,
    name: user.display_name,
    avatar_url: user.avatar_key && AVATAR_FOLDER + user.avatar_key,
    email_verified: email_verified_at !== null,
    awaits_verification: mail_on && awaits_verification,
    has_password: password_hash !== null && (await takesPasswords(context)),
    mail_on,
  };
}

export const accountDetail = operation({
  name: 'account_detail',
  summary: 'Your account and its settings.',
  route: 'GET /account',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: OwnAccount,
  run: presentOwnAccount,
});

export const updateAccount = operation({
  name: 'account_update',
  summary: 'Change your display name, your language, or the few words on your profile.',
  route: 'PATCH /account',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({
    locale: localeAmong(OFFERED_LOCALES).nullable().optional(),
    bio: text(BIO_CHARACTERS).optional(),
    name: displayName.optional(),
  }),
  output: OwnAccount,
  async run(context, { name, ...changes }) {
    const { db, actor } = context;
    if (changes.bio || name) await requireVerified(context);
    if (name !== undefined) await context.transaction((tx) => chooseName(tx, actor.user, name));
    if (Object.keys(changes).length > 0) await db.orm.update(User, actor.user.id, changes);
    return presentOwnAccount(context);
  },
});
