import { randomUUID } from 'node:crypto';
import { IsNull } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { mayReadPlace, type Place } from '../../forum/comments/index.js';
import type { NotificationKind } from './kinds.js';
import { takesMail } from './letters.js';
import { queueMail } from './mail.js';
import { Notification } from './notification.js';

export interface Notice {
  /** Where on the site it leads. */
  path: string;
  /** Nobody is told twice of one cause, so a job that names its cause may run again. */
  cause?: string;
  /** Who did it, and so is not told. Left out: the caller. */
  actor_id?: number | null;
  /** The post or comment whose words it shows, and with which it goes out of sight. */
  place?: Place;
  /** With no `place`: the id of the post that it speaks of, whose space it stays within. */
  concerns?: number;
  /** The name of what it is about, where that is not a post. */
  title?: string;
  /** A few more words, such as a moderator's reason. */
  detail?: string;
  /** Shown only while the reader belongs there and is cleared for these. Mail then leaves the title out. */
  within?: { organization_id: number; classifications: string[] };
}

/** `audience` is a query for `user_id` and `kind`, with each member once. It takes one statement, however many they are. */
export async function deliver(tx: Context, notice: Notice, audience: Sql): Promise<void> {
  const {
    path,
    cause = randomUUID(),
    actor_id = tx.actor.user?.id ?? null,
    place,
    concerns = null,
    title,
    detail,
    within,
  } = notice;
  const mailable = sql`${mailIsOn(tx.config)} AND ${takesMail}`;
  const made = await tx.db.rows<{ id: number; mail_due: boolean }>(sql`
    INSERT INTO notifications AS n
      (user_id, kind, cause, actor_id, post_id, comment_id, organization_id, classifications, path, title, detail, mail_due, space_id)
    SELECT u.id, a.kind, ${cause}, ${actor_id}, ${place?.post_id ?? null}, ${place?.comment_id ?? null},
      ${within?.organization_id ?? null}, ${within?.classifications ?? []}, ${path}, ${title ?? null}, ${detail || null}, ${mailable},
      (SELECT space_id FROM posts WHERE id = ${concerns})
    FROM (${audience}) a JOIN users u ON u.id = a.user_id
    WHERE (u.kind = 'person' OR u.email_verified_at IS NOT NULL) AND u.id IS DISTINCT FROM ${actor_id}
      AND ${place ? mayReadPlace({ recipients: 'u.id' }, sql`${place.post_id}`, sql`${place.comment_id}`) : sql`TRUE`}
    ON CONFLICT (cause, user_id) DO UPDATE SET kind = 'mention', mail_due = excluded.mail_due AND n.read_at IS NULL
      WHERE excluded.kind = 'mention' AND n.kind <> 'mention'
    RETURNING id, mail_due`);
  await queueMail(
    tx,
    made.flatMap(({ id, mail_due }) => (mail_due ? id : [])),
  );
}

/** Tells these members of something, in their inbox and by mail. Call it in the transaction of the cause. */
export async function notify(
  tx: Context,
  { kind, user_ids, ...notice }: Notice & { kind: NotificationKind; user_ids: (number | null)[] },
): Promise<void> {
  if (user_ids.length === 0) return;
  await deliver(
    tx,
    notice,
    sql`SELECT DISTINCT unnest(${user_ids}::int[]) AS user_id, ${kind}::text AS kind`,
  );
}

/** For a cause that asks nothing of anyone any more. */
export async function markDealtWith({ db }: Context, cause: string): Promise<void> {
  await db.orm.update(Notification, { cause, read_at: IsNull() }, { read_at: new Date() });
}

/** For a cause whose very title must go. */
export async function forgetNotices({ db }: Context, cause: string): Promise<void> {
  await db.orm.delete(Notification, { cause });
}
