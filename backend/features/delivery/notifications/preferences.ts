import { z } from 'zod';
import { membersInBrowser, operation, type Context, type Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { hasBounced } from '../../people/accounts/index.js';
import { firstDigestAt, queueDueDigests } from './digest.js';
import { TOPICS } from './kinds.js';
import { DIGESTS, MailPreferences } from './mail-preferences.js';

const Preferences = z.object({
  topics: z.array(z.object({ name: z.enum(TOPICS), mailed: z.boolean() })),
  digest: z.enum(DIGESTS),
  mail_on: z.boolean().describe('Whether the site sends mail at all.'),
  email_verified: z.boolean().describe('Mail goes only to a verified address.'),
  email_bounced: z.boolean().describe('Mail to your address came back for good, so no more is sent.'),
});

async function readPreferences({
  db,
  actor: { user },
  config,
}: Context<Member>): Promise<z.infer<typeof Preferences>> {
  const chosen = await db.orm.findOneBy(MailPreferences, { user_id: user.id });
  const topics = TOPICS.map((name) => ({ name, mailed: !chosen?.muted_topics.includes(name) }));
  return {
    topics,
    digest: chosen?.digest ?? 'off',
    mail_on: mailIsOn(config),
    email_verified: user.email_verified,
    email_bounced: Boolean(
      await db.first(sql`SELECT FROM users u WHERE u.id = ${user.id} AND ${hasBounced}`),
    ),
  };
}

export const showPreferences = operation({
  name: 'notification_preferences',
  summary: 'Which of your notifications are also mailed.',
  route: 'GET /me/notification-preferences',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: Preferences,
  run: readPreferences,
});

export const setPreferences = operation({
  name: 'notification_set_preferences',
  summary: 'Choose the topics that are also mailed. The inbox gets them all.',
  route: 'PUT /me/notification-preferences',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({
    mailed: z.array(z.enum(TOPICS)),
    digest: z.enum(DIGESTS).optional().describe('One mail a day or a week, in place of one for each.'),
  }),
  output: Preferences,
  run: (context, { mailed, digest }) =>
    context.transaction(async (tx) => {
      const muted_topics = TOPICS.filter((topic) => !mailed.includes(topic));
      const isNew = digest && digest !== (await readPreferences(tx)).digest;
      await tx.db.orm.upsert(
        MailPreferences,
        {
          user_id: tx.actor.user.id,
          muted_topics,
          ...(isNew && { digest, digest_due_at: firstDigestAt(digest) }),
        },
        ['user_id'],
      );
      await queueDueDigests(tx);
      return readPreferences(tx);
    }),
});
