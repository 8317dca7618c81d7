// What is news to a member, and how they put it all aside.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import {
  done,
  membersInBrowser,
  operation,
  timeArgument,
  type Actor,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../comments/index.js';
import { readThrough } from './reading.js';

/** "Mark all read" is this one row, however many posts there are. */
@Entity('read_marks')
export class ReadMark {
  @PrimaryColumn('int') user_id!: number;
  @Column('timestamptz') read_until!: Date;
  @Column('int') last_comment_id!: number;
}

/**
 * Over `posts p`: where a reader's news begins. That is a comment's id, 0 for the post itself, or null.
 * What was filed before a member joined is not news to them.
 */
export function firstNews(actor: Actor): Sql {
  if (!actor.user) return sql`NULL::int`;
  const { id, created_at: joined } = actor.user;
  const readUntil = sql`(SELECT read_until FROM read_marks WHERE user_id = ${id})`;
  const lastMarked = sql`(SELECT last_comment_id FROM read_marks WHERE user_id = ${id})`;
  const countsAsOpened = sql`p.author_id = ${id} OR p.created_at BETWEEN ${joined} AND ${readUntil}`;
  // OFFSET 0 looks the member's mark up once, and not for each use: 0.9 ms a page, not 1.6.
  return sql`(
    SELECT CASE WHEN seen.through IS NOT NULL THEN (
      SELECT c.id FROM comments c WHERE c.post_id = p.id AND c.id > greatest(seen.through, ${lastMarked})
        AND (c.via_agent OR c.author_id IS DISTINCT FROM ${id}) AND ${visibleInThread(actor)} ORDER BY c.id LIMIT 1)
    WHEN p.created_at >= ${joined} THEN 0 END
    FROM (SELECT coalesce(${readThrough(id)}, CASE WHEN ${countsAsOpened} THEN 0 END) AS through OFFSET 0) seen)`;
}

/** Over `posts p`. The time is a value, so that PostgreSQL reads no further back along its index. */
export async function hasUnread({ db, actor }: Pick<Context<Member>, 'db' | 'actor'>): Promise<Sql> {
  const mark = await db.orm.findOneBy(ReadMark, { user_id: actor.user.id });
  return sql`p.last_activity_at >= ${mark?.read_until ?? actor.user.created_at} AND ${firstNews(actor)} IS NOT NULL`;
}

export const markAllRead = operation({
  name: 'board_mark_read',
  summary: 'Mark every post and comment as read.',
  route: 'PUT /board/read',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({ until: timeArgument.optional().describe('What came after this time stays unread.') }),
  output: done,
  async run({ db, actor: { user } }, { until = new Date() }) {
    const time = new Date(Math.max(user.created_at.getTime(), Math.min(until.getTime(), Date.now())));
    await db.run(sql`
      INSERT INTO read_marks (user_id, read_until, last_comment_id)
      VALUES (${user.id}, ${time}, coalesce((SELECT id FROM comments WHERE created_at <= ${time} ORDER BY id DESC LIMIT 1), 0))
      ON CONFLICT (user_id) DO UPDATE SET read_until = excluded.read_until, last_comment_id = excluded.last_comment_id
      WHERE read_marks.read_until < excluded.read_until`);
    return { ok: true };
  },
});
