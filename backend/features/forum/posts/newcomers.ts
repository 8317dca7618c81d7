// What a site asks of members whom it does not know yet.
import {
  hasRole,
  HOUR,
  perHour,
  spend,
  type ActorUser,
  type Context,
  type Member,
} from '../../../core/index.js';
import type { Config } from '../../../platform/config/index.js';
import { quick, raw, sql, type Sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import type { Visibility, Writing } from './writing.js';
import { isConfidential, isOnShow, isOpenInItsSpace } from './visibility.js';

const DAY = 24 * HOUR;

export const isOnFirstDay = (user: Pick<ActorUser, 'role' | 'created_at'>): boolean =>
  !hasRole(user, 'moderator') && Date.now() - user.created_at.getTime() < DAY * 1000;

/** Over `users u`: whether this author's links are marked `nofollow`. */
export const isNewAccount = ({ newcomers }: Config): Sql =>
  sql`(u.role = 'member' AND u.created_at > now() - make_interval(days => ${newcomers.nofollow_days}))`;

/** Call it last in a transaction: the windows' rows stay locked until the commit. */
export async function countCreation(
  tx: Context<Member>,
  what: 'posts' | 'comments' | 'reports',
): Promise<void> {
  const { user } = tx.actor;
  const { rates } = tx.config;
  const hourly = perHour(`${what}:${user.id}`, rates[`${what}_per_hour`]);
  const firstDay = { key: `first-day:${what}:${user.id}`, limit: rates[`first_day_${what}`], seconds: DAY };
  await spend(tx, isOnFirstDay(user) ? [hourly, firstDay] : [hourly]);
}

/** Whether what the actor writes next is shown at once. */
export async function arrival({ db, actor: { user }, config }: Context<Member>): Promise<Visibility> {
  if (hasRole(user, 'moderator')) return 'shown';
  const { held } = await db.one<{ held: boolean }>(
    quick(sql`
    SELECT hold_first_posts AND NOT EXISTS (
      SELECT FROM posts p WHERE author_id = ${user.id} AND ${isOpenInItsSpace('p')} AND p.deleted_at IS NULL UNION ALL
      SELECT FROM comments c JOIN posts p ON p.id = c.post_id
      WHERE c.author_id = ${user.id} AND ${isOnShow('c')} AND c.deleted_at IS NULL AND NOT ${isConfidential('p')}
      OFFSET ${raw(String(config.newcomers.approvals_needed - 1))}
    ) AS held FROM site_settings`),
  );
  return held ? 'held' : 'shown';
}

export const holdWarnings = ({ locale }: Context, { held }: Writing): string[] =>
  held ? [translate(locale, 'posts:held')] : [];
