// What a single mail and a digest share.
import { visitor, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate, type Locale } from '../../../platform/i18n.js';
import type { Letter } from '../../../platform/mail/index.js';
import { hasBounced, isSuspended, mailAddress, mailLocale } from '../../people/accounts/index.js';
import { mayRead } from '../../forum/posts/index.js';
import { TOPIC_OF, type Topic } from './kinds.js';
import type { Digest } from './mail-preferences.js';
import { notificationColumns, type NotificationRow } from './present.js';
import { messageId } from './reply-address.js';
import { unsubscribeToken } from './unsubscribe.js';
import { isFromSpaceOf, isNoNote, stillVisible } from './visibility.js';

export interface Due extends NotificationRow {
  email: string;
  locale: Locale;
  muted_topics: Topic[] | null;
  digest: Digest | null;
  site_name: string;
  /** What only some may read stays behind the sign-in: mail then says what happened, and not to what. */
  discreet: boolean;
  /** The reader opened this post by mail. */
  own_case: { message_id: string | null } | null;
  unclaimed: boolean;
}

/** Over `users u`. */
export const takesMail = sql`(u.email_verified_at IS NOT NULL AND NOT ${isSuspended} AND NOT ${hasBounced})`;

/** Everything is looked up just before a mail leaves: the text, whether it is still on show, the reader's wishes. */
export async function stillToMail(context: Context, ids: number[]): Promise<Due[]> {
  const rows = await context.db.rows<Due>(sql`
    SELECT ${notificationColumns}, ${mailAddress} AS email, u.unclaimed_email IS NOT NULL AS unclaimed, ${mailLocale} AS locale, s.name AS site_name, m.muted_topics, m.digest,
      s.members_only OR n.organization_id IS NOT NULL OR NOT ${isFromSpaceOf(visitor)}
        OR EXISTS (SELECT FROM posts p WHERE p.id = n.post_id AND NOT ${mayRead(visitor, 'p')}) AS discreet,
      (SELECT to_json(k) FROM mail_cases k JOIN posts p ON p.id = k.post_id WHERE p.id = n.post_id AND p.author_id = u.id) AS own_case
    FROM notifications n JOIN users u ON u.id = n.user_id LEFT JOIN mail_preferences m ON m.user_id = u.id, site_settings s
    WHERE n.id = ANY(${ids}) AND n.read_at IS NULL AND ${takesMail} AND ${isNoNote} AND ${stillVisible(context)} ORDER BY n.id`);
  return rows.filter(({ muted_topics, kind }) => !muted_topics?.includes(TOPIC_OF[kind]));
}

export function addressedTo(
  context: Context,
  { user_id, email, locale, site_name }: Due,
  subject: string,
  name: string,
  references: string[] = [],
): Omit<Letter, 'paragraphs'> {
  const token = unsubscribeToken(context, user_id);
  return {
    to: email,
    locale,
    siteName: site_name,
    subject: `[${site_name}] ${subject}`,
    thread: { id: messageId(context, name, email), references },
    unsubscribe: {
      label: translate(locale, 'notifications:mail.unsubscribe'),
      url: context.url(`/notifications/unsubscribe?token=${token}`),
      oneClickUrl: context.url(`/api/v1/notifications/unsubscribe?token=${token}`),
    },
  };
}
