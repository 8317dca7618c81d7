import { z } from 'zod';
import {
  Conflict,
  done,
  membersInBrowser,
  NotFound,
  operation,
  type App,
  type Context,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { takesPasswords, User } from '../accounts/index.js';
import { OutsideIdentity } from './identity.js';
import { providerId, type OutsidePerson, type ProviderId } from './provider.js';
import { providersOf } from './providers.js';
import { applyClaim } from '../groups/index.js';

export async function linkIdentity(
  context: Context,
  userId: number,
  provider: ProviderId,
  { issuer, subject, name, picture_url, groups }: OutsidePerson,
): Promise<void> {
  const linked = await context.db.run(sql`
    INSERT INTO outside_identities (user_id, provider, issuer, subject, name, picture_url)
    VALUES (${userId}, ${provider}, ${issuer}, ${subject}, ${name}, ${picture_url ?? null}) ON CONFLICT DO NOTHING`);
  if (!linked) throw new Conflict('accounts:identity_taken');
  if (groups) await applyClaim(context, userId, groups);
  await context.emit('identity.linked', { user_id: userId });
}

const linksOf = ({ db }: App, user_id: number): Promise<OutsideIdentity[]> =>
  db.orm.findBy(OutsideIdentity, { user_id });

/** Over `users u`: they have linked none of the site's providers. */
export const hasNoProvider = (app: App): Sql =>
  sql`NOT EXISTS (SELECT FROM outside_identities WHERE user_id = u.id AND provider = ANY(${providersOf(app).map(({ id }) => id)}))`;

export const pictureAt = async (
  app: App,
  userId: number,
  provider: ProviderId,
): Promise<string | undefined> =>
  (await linksOf(app, userId)).find((link) => link.provider === provider)?.picture_url ?? undefined;

export const listIdentities = operation({
  name: 'identity_list',
  summary: 'The outside providers of this site, each with your name there if you have linked it.',
  route: 'GET /account/identities',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({
    providers: z.array(
      z.object({
        id: providerId,
        name: z.string(),
        linked_as: z.string().nullable(),
        has_picture: z.boolean(),
      }),
    ),
  }),
  async run(context) {
    const links = await linksOf(context, context.actor.user.id);
    const providers = providersOf(context).map(({ id, name }) => ({
      id,
      name,
      linked_as: links.find(({ provider }) => provider === id)?.name ?? null,
      has_picture: links.some((link) => link.provider === id && link.picture_url),
    }));
    return { providers };
  },
});

export const unlinkIdentity = operation({
  name: 'identity_unlink',
  summary: 'Stop signing in through an outside provider. Another way to sign in must remain.',
  route: 'DELETE /account/identities/:provider',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ provider: providerId }),
  output: done,
  run: (context, { provider }) =>
    context.transaction(async (tx) => {
      const { id } = tx.actor.user;
      const account = await tx.db.orm.findOne(User, { where: { id }, lock: { mode: 'for_no_key_update' } });
      const { affected } = await tx.db.orm.delete(OutsideIdentity, { user_id: id, provider });
      if (!affected) throw new NotFound('accounts:no_identity');
      // Otherwise the provider could never take them out again.
      if (provider === 'oidc') await applyClaim(tx, id, []);
      const offered = providersOf(tx).map((each) => each.id);
      const others = (await linksOf(tx, id)).filter((link) => offered.includes(link.provider));
      const hasPassword = account?.password_hash && (await takesPasswords(tx));
      if (!hasPassword && others.length === 0) throw new Conflict('accounts:last_way_in');
      return { ok: true };
    }),
});
