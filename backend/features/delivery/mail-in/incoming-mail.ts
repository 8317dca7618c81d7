import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { App, Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import {
  LOCALES,
  SOURCE_LOCALE,
  translate,
  type Locale,
  type MessageParams,
} from '../../../platform/i18n.js';
import type { Envelope, Message } from '../../../platform/incoming-mail/index.js';
import { removeFiles } from '../../forum/attachments/index.js';
import { withoutTokens } from '../notifications/index.js';

/** `waiting`: it is not known who sent it, or where to. `refused`: a rule of the site is against it. `ignored`: a program wrote it. */
export const MAIL_STATES = ['queued', 'posted', 'waiting', 'refused', 'ignored', 'dismissed'] as const;

export type Reason = Partial<Record<Locale, string>>;

/** The row outlives what the mail said, so that the mail is known when it is delivered again. */
@Entity('incoming_mails')
export class IncomingMail {
  @PrimaryGeneratedColumn() id!: number;
  @Column('bytea') fingerprint!: Buffer;
  @Column('text') state!: (typeof MAIL_STATES)[number];
  /** For one that was posted: why some of its files were not. */
  @Column('jsonb', { nullable: true }) reason!: Reason | null;
  /** The whole mail, until all of it is posted or staff dismiss it. */
  @Column('text', { nullable: true }) file_key!: string | null;
  @Column('int') size!: number;
  @Column('jsonb') envelope!: Envelope;
  /** Staff say that it comes from whom it names. */
  @Column('boolean') believed!: boolean;
  @Column('text', { nullable: true }) message_id!: string | null;
  @Column('text', { nullable: true }) sender!: string | null;
  @Column('text') subject!: string;
  /** What the site does not show of it: all of it or, once it is posted, what was cut. */
  @Column('text') text!: string;
  @Column('text', { array: true }) file_names!: string[];
  @Column('bytea', { nullable: true }) text_hash!: Buffer | null;
  @Column('int', { nullable: true }) user_id!: number | null;
  @Column('int', { nullable: true }) post_id!: number | null;
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('timestamptz') created_at!: Date;
}

/** Over `incoming_mails m`. */
export const awaitsStaff = sql`(m.state IN ('waiting', 'refused') OR (m.state = 'posted' AND m.reason IS NOT NULL))`;

export const inEveryLanguage = (say: (locale: Locale) => string): Reason =>
  Object.fromEntries(LOCALES.map((locale) => [locale, say(locale).toWellFormed()]));

export const because = (key: string, params?: MessageParams): Reason =>
  inEveryLanguage((locale) => translate(locale, `mail-in:${key}`, params));

export const wording = (reason: Reason | null, locale: Locale): string | null =>
  reason?.[locale] ?? reason?.[SOURCE_LOCALE] ?? null;

/** Of a mail that is too large, only this much is read. */
const BEGINNING_BYTES = 2 ** 20;

/** There is no `message` where it cannot be parsed. */
export async function openMail(
  app: App,
  key: string,
  size: number,
): Promise<{ raw: Buffer; message?: Message }> {
  const { readMessage } = await import('../../../platform/incoming-mail/index.js');
  let left = size > app.config.limits.mail_bytes ? BEGINNING_BYTES : Infinity;
  const chunks: Buffer[] = [];
  for await (const chunk of (await app.files.read(key)) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((left -= chunk.length) <= 0) break;
  }
  const whole = Buffer.concat(chunks);
  // A mail server that pipes may put the first line of an mbox before it.
  const raw = whole.toString('latin1', 0, 5) === 'From ' ? whole.subarray(whole.indexOf('\n') + 1) : whole;
  return { raw, message: await readMessage(raw, (text) => withoutTokens(app, text)).catch(() => undefined) };
}

/** Over `incoming_mails m`. Leaves nothing of what they said, or of who sent them. */
export const forgetMails = (context: Context, which: Sql): Promise<void> =>
  context.transaction(async (tx) => {
    const forgotten = await tx.db.rows<{ file_key: string | null }>(sql`
      UPDATE incoming_mails forgotten
      SET state = 'dismissed', reason = NULL, file_key = NULL, envelope = '{}', message_id = NULL, sender = NULL,
        subject = '', text = '', file_names = '{}', text_hash = NULL, user_id = NULL
      FROM (SELECT id, file_key FROM incoming_mails m WHERE m.state <> 'dismissed' AND ${which} FOR UPDATE) before
      WHERE forgotten.id = before.id RETURNING before.file_key`);
    const keys = forgotten.flatMap(({ file_key }) => file_key ?? []);
    if (keys.length > 0) await tx.enqueue(removeFiles, { keys });
  });
