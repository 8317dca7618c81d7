import { randomBytes } from 'node:crypto';
import { perHour, spend, visitor, type App, type Context, type Member } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { toLocale, type Locale } from '../../../platform/i18n.js';
import type { Message } from '../../../platform/incoming-mail/index.js';
import {
  actorUserColumns,
  mailAddress,
  mailLocale,
  offerName,
  toActorUser,
  type ActorUserRow,
} from '../../people/accounts/index.js';

export interface Sender {
  actor: Member;
  address: string;
  locale: Locale;
}

async function findSender({ db }: App, which: Sql): Promise<Sender | undefined> {
  const row = await db.first<ActorUserRow & { address: string; language: Locale }>(sql`
    SELECT ${actorUserColumns}, lower(${mailAddress}) AS address, ${mailLocale} AS language FROM users u
    WHERE ${which} AND u.email_verified_at IS NOT NULL ORDER BY u.email NULLS LAST`);
  return row && { actor: { ...visitor, user: toActorUser(row) }, address: row.address, locale: row.language };
}

export const senderWithId = (app: App, id: number): Promise<Sender | undefined> =>
  findSender(app, sql`u.id = ${id}`);

/** An account whose address is not verified may be anybody's, and so is never the sender. */
export const senderAt = (app: App, address: string): Promise<Sender | undefined> =>
  findSender(app, sql`(lower(u.email) = ${address} OR lower(u.unclaimed_email) = ${address})`);

function languageOf({ headers, subject, text }: Message): Locale | null {
  const written = subject + text.slice(0, 500);
  const byScript = /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(written)
    ? 'ja'
    : /\p{sc=Han}/u.test(written)
      ? 'zh'
      : undefined;
  return toLocale(byScript ?? headers('content-language')[0]) ?? null;
}

/** Makes an account that only mail reaches, or lets mail reach an imported one. Its name cannot be guessed from the address. */
export const admitSender = (context: Context, address: string, message: Message): Promise<Sender> =>
  context.transaction(async (tx) => {
    const [local = '', domain] = address.split('@');
    const name = `${local.replace(/\+.*|[^a-z0-9_-]/g, '').slice(0, 20) || 'guest'}-${randomBytes(3).toString('hex')}.mail`;
    await spend(tx, [perHour(`mail-senders:${domain}`, tx.config.rates.mail_senders_per_hour)]);
    const { id } = await tx.db.one<{ id: number }>(sql`
      INSERT INTO users (username, kind, unclaimed_email, email_verified_at, browser_locale)
      VALUES (${name}, 'mail', ${address}, now(), ${languageOf(message)})
      ON CONFLICT (lower(unclaimed_email)) WHERE unclaimed_email IS NOT NULL DO UPDATE SET email_verified_at = now()
      RETURNING id`);
    await offerName(tx, id, message.from?.name.includes('@') ? undefined : message.from?.name);
    return (await senderWithId(tx, id)) as Sender;
  });
