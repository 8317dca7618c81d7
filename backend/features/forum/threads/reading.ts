import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { done, membersInBrowser, NotFound, operation, type Context } from '../../../core/index.js';
import { prepared, quick, sql, type Sql } from '../../../platform/database/index.js';
import { commentId } from '../comments/index.js';
import { postId, mayRead } from '../posts/index.js';
import { ownReactions, type Reaction } from '../reactions/index.js';

@Entity('post_reads')
export class PostRead {
  @PrimaryColumn('int') user_id!: number;
  @PrimaryColumn('int') post_id!: number;
  @Column('int') last_comment_id!: number;
}

/** Over `posts p`: the last comment that the member has seen, 0 for the post alone, or null. */
export const readThrough = (userId: number): Sql =>
  sql`(SELECT last_comment_id FROM post_reads WHERE user_id = ${userId} AND post_id = p.id)`;

interface OwnMarks {
  reactions: Reaction[];
  last_read_id: number | null;
}

export async function ownMarksOn({ db, actor }: Context, id: number): Promise<OwnMarks> {
  if (!actor.user) return { reactions: [], last_read_id: null };
  return db.one(
    quick(sql`
    SELECT ${ownReactions(actor)} AS reactions, ${readThrough(actor.user.id)} AS last_read_id FROM (SELECT ${id}::int AS id) p`),
  );
}

declare module '../../../core/events.js' {
  interface Events {
    /** The caller has read the post, and its thread up to this comment. */
    'thread.read': { post_id: number; comment_id: number };
  }
}

export const markRead = operation({
  name: 'post_mark_read',
  summary: 'Note that you have read a post, and its thread up to a comment. The mark never moves back.',
  route: 'PUT /posts/:post_id/read',
  access: membersInBrowser,
  effect: 'idempotent',
  background: true,
  input: z.object({ post_id: postId, comment_id: commentId.optional() }),
  output: done,
  async run(context, { post_id, comment_id = 0 }) {
    await context.transaction(async ({ db, actor, emit }) => {
      // Losing the last mark in a crash costs little, and a read should not wait for the disk.
      const marked = await db.run(
        prepared(sql`
        INSERT INTO post_reads (user_id, post_id, last_comment_id)
        SELECT ${actor.user.id}, p.id, (SELECT coalesce(max(id), 0) FROM comments WHERE post_id = p.id AND id <= ${comment_id})
        FROM posts p WHERE p.id = ${post_id} AND ${mayRead(actor, 'p')}
        ON CONFLICT (user_id, post_id) DO UPDATE SET last_comment_id = greatest(post_reads.last_comment_id, excluded.last_comment_id)
        RETURNING set_config('synchronous_commit', 'off', TRUE)`),
      );
      if (!marked) throw new NotFound('posts:not_found');
      await emit('thread.read', { post_id, comment_id });
    });
    return { ok: true };
  },
});
