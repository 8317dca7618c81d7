import { z } from 'zod';
import { adminsInBrowser, Conflict, operation, perHour, spend, time, type App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import { mailIsOn, senderAddress, sendMail, takesMailIn } from '../../../platform/mail/index.js';
import { messageOf } from '../../../platform/operator-error.js';
import { siteSettings } from '../../site/settings/index.js';
import { hasBounced, User } from '../../people/accounts/index.js';
import { isPrivate, translated } from '../../forum/posts/index.js';
import { awaitsStaff } from './incoming-mail.js';
import { Mailbox } from './mailbox.js';

/** Null on a site that takes no mail, and keeps none. */
export async function countKeptMail({ db, config }: App): Promise<number | null> {
  const { kept } = await db.one<{ kept: number }>(
    sql`SELECT count(*)::int AS kept FROM incoming_mails m WHERE ${awaitsStaff}`,
  );
  return kept > 0 || takesMailIn(config) ? kept : null;
}

const Bounced = z.object({ id: z.int(), username: z.string(), address: z.string() });
const Addressed = z.object({
  slug: z.string(),
  name: z.string(),
  private: z.boolean(),
  address: z.string().nullable(),
});

export const mailStatus = operation({
  name: 'mail_status',
  summary: 'How mail leaves and comes in: what waits, what failed and why, and the addresses of spaces.',
  route: 'GET /admin/mail',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({
    from: z.string().nullable().describe('Null if the site sends no mail.'),
    waiting: z.int().describe('Jobs that have mail to send. One holds up to 100 notifications.'),
    failures: z.array(z.object({ message: z.string(), count: z.int(), given_up: z.boolean(), at: time })),
    bounced: z.array(Bounced).describe('Up to 50 members who get no more mail.'),
    in_address: z.string().nullable().describe('Null if the site takes no mail.'),
    mailbox: z.object({ read_at: time.nullable(), failure: z.string().nullable() }).nullable(),
    spaces: z.array(Addressed),
  }),
  async run({ db, config, queue, locale }) {
    const mailbox = await db.orm.findOneBy(Mailbox, { id: 1 });
    return {
      from: mailIsOn(config) ? senderAddress(config) : null,
      ...(await queue.backlog(({ sendsMail }) => sendsMail)),
      bounced: await db.rows<z.infer<typeof Bounced>>(sql`
        SELECT u.id, u.username, u.bounced_email AS address FROM users u WHERE ${hasBounced} ORDER BY u.id DESC LIMIT 50`),
      in_address: config.mail.in_address || null,
      mailbox: config.mail.imap_url ? (mailbox ?? { read_at: null, failure: null }) : null,
      spaces: await db.rows<z.infer<typeof Addressed>>(sql`
        SELECT space.slug, ${translated('name', locale)} AS name, ${isPrivate} AS private, a.address
        FROM spaces space LEFT JOIN space_addresses a ON a.space_id = space.id ORDER BY space.position, space.id`),
    };
  },
});

export const testMail = operation({
  name: 'mail_test',
  summary: "Send a mail to your own address now. A refusal gives the mail server's words.",
  route: 'POST /admin/mail/test',
  access: adminsInBrowser,
  effect: 'create',
  openWorld: true,
  input: z.object({}),
  output: z.object({ to: z.string() }),
  async run(context) {
    const { db, config, actor, locale } = context;
    const { email: to } = await db.orm.findOneByOrFail(User, { id: actor.user.id });
    if (!mailIsOn(config) || !to) throw new Conflict('mail-in:no_smtp');
    await spend(context, [perHour(`test-mail:${actor.user.id}`, config.rates.posts_per_hour)]);
    const { name: site } = await siteSettings(context);
    const [subject = '', text = ''] = ['subject', 'text'].map((part) =>
      translate(locale, `mail-in:test.${part}`, { site }),
    );
    const isSent = await sendMail(context, { to, locale, siteName: site, subject, paragraphs: [text] }).catch(
      (error: unknown) => {
        throw new Conflict('mail-in:test.failed', { why: messageOf(error) });
      },
    );
    if (!isSent) throw new Conflict('mail-in:test.no_mailbox', { to });
    return { to };
  },
});
