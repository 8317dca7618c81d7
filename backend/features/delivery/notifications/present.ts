import { visitor } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate, type Locale } from '../../../platform/i18n.js';
import { listedPosts } from '../../forum/posts/index.js';
import type { NotificationKind } from './kinds.js';
import type { Notification } from './notification.js';

const QUOTING: NotificationKind[] = ['reply', 'mention', 'comment', 'answer', 'posted', 'filed'];

export interface NotificationRow extends Notification {
  actor_name: string | null;
  about: string | null;
  beginning: string | null;
  /** What a duplicate was merged into. It has a title only if anyone may read that. */
  original: { id: number; title: string | null } | null;
}

/** Over `notifications n`. */
export const notificationColumns = sql`
  n.*, (SELECT username FROM users WHERE id = n.actor_id) AS actor_name,
  coalesce(n.title, (SELECT title FROM posts WHERE id = n.post_id)) AS about,
  coalesce(
    (SELECT excerpt FROM comments WHERE id = n.comment_id), (SELECT excerpt FROM posts WHERE id = n.post_id)
  ) AS beginning,
  (SELECT json_build_object('id', p.id, 'title', CASE WHEN ${listedPosts(visitor)} THEN p.title END)
    FROM posts d JOIN posts p ON p.id = d.duplicate_of WHERE n.kind = 'status' AND n.detail = 'duplicate' AND d.id = n.post_id
  ) AS original`;

/** What happened, with nothing in it that a member wrote but their name. */
export const headlineOf = (locale: Locale, { kind, actor_name, detail, original }: NotificationRow): string =>
  translate(locale, `notifications:kind.${original ? 'merged' : kind}`, {
    original: original?.id ?? '',
    name: actor_name ?? translate(locale, 'notifications:someone'),
    milestone: kind === 'released' ? (detail ?? '') : '',
    status: kind === 'status' ? translate(locale, `site:status.${detail}`) : '',
  });

export function excerptOf({ kind, detail, beginning, original }: NotificationRow): string {
  if (original) return original.title ? `#${original.id} ${original.title}` : '';
  if (!QUOTING.includes(kind)) return kind === 'status' || kind === 'released' ? '' : (detail ?? '');
  return beginning ?? '';
}
