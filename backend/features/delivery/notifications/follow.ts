import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { members, membersReading, NotFound, operation } from '../../../core/index.js';
import { quick, sql, type Sql } from '../../../platform/database/index.js';
import { findVisiblePost, postId, mayRead } from '../../forum/posts/index.js';

/** Only what a member chose. Who follows a post by default is worked out from the post. */
@Entity('follows')
export class Follow {
  @PrimaryColumn('int') post_id!: number;
  @PrimaryColumn('int') user_id!: number;
  @Column('boolean') following!: boolean;
  @Column('timestamptz') created_at!: Date;
}

/**
 * A query for the `user_id` of each who followed the post at that moment. Its author, assignee, participants, commenters and
 * supporters do so unless they chose not to, and so does whoever follows a duplicate of it.
 */
export const followersOf = (post_id: number, at: Sql): Sql => sql`
  WITH RECURSIVE family AS (
    SELECT id, author_id, assignee_id FROM posts WHERE id = ${post_id}
    UNION SELECT d.id, d.author_id, d.assignee_id FROM posts d JOIN family ON d.duplicate_of = family.id
  )
  SELECT DISTINCT user_id FROM family, LATERAL (
    SELECT unnest(ARRAY[family.author_id, family.assignee_id]) AS user_id
    UNION SELECT author_id FROM comments WHERE post_id = family.id AND created_at <= ${at}
    UNION SELECT user_id FROM post_reactions WHERE post_id = family.id AND reaction = 'support' AND created_at <= ${at}
    UNION SELECT user_id FROM post_participants WHERE post_id = family.id
    UNION SELECT user_id FROM merged_supports WHERE duplicate_id = family.id
    UNION SELECT user_id FROM follows WHERE post_id = family.id AND following AND created_at <= ${at}
  ) candidates WHERE NOT EXISTS (
    SELECT FROM follows WHERE post_id IN (${post_id}, family.id) AND user_id = candidates.user_id AND NOT following)`;

/** The same rule, from the member's side. */
export function postsFollowedBy(userId: number): Sql {
  const unfollowed = sql`(SELECT post_id FROM follows WHERE user_id = ${userId} AND NOT following)`;
  return sql`
    WITH RECURSIVE family AS (
      SELECT id FROM (
        SELECT id FROM posts WHERE author_id = ${userId}
        UNION ALL SELECT id FROM posts WHERE assignee_id = ${userId}
        UNION ALL SELECT post_id FROM comments WHERE author_id = ${userId}
        UNION ALL SELECT post_id FROM post_reactions WHERE user_id = ${userId} AND reaction = 'support'
        UNION ALL SELECT post_id FROM post_participants WHERE user_id = ${userId}
        UNION ALL SELECT duplicate_id FROM merged_supports WHERE user_id = ${userId}
        UNION ALL SELECT post_id FROM follows WHERE user_id = ${userId} AND following
      ) own WHERE id NOT IN ${unfollowed}
      UNION SELECT d.duplicate_of FROM posts d JOIN family USING (id) WHERE d.duplicate_of IS NOT NULL
    )
    SELECT id FROM family WHERE id NOT IN ${unfollowed}`;
}

const Following = z.object({ post_id: z.int(), following: z.boolean() });

export const followState = operation({
  name: 'post_following',
  summary: 'Whether you follow a post.',
  route: 'GET /posts/:post_id/follow',
  access: membersReading,
  effect: 'read',
  input: z.object({ post_id: postId }),
  output: Following,
  async run(context, { post_id }) {
    const { db, actor } = context;
    const state = await db.first<{ following: boolean }>(
      quick(sql`
      SELECT EXISTS (SELECT FROM (${followersOf(post_id, sql`'infinity'`)}) f WHERE f.user_id = ${actor.user.id}) AS following
      FROM posts p WHERE p.id = ${post_id} AND ${mayRead(actor, 'p')}`),
    );
    if (!state) throw new NotFound('posts:not_found');
    return { post_id, ...state };
  },
});

export const followPost = operation({
  name: 'post_follow',
  summary:
    "Be told of a post's comments and status, or with false stop that. Mentions and replies to your comments still come.",
  route: 'PUT /posts/:post_id/follow',
  access: members,
  effect: 'idempotent',
  input: z.object({ post_id: postId, following: z.boolean().default(true) }),
  output: Following,
  async run(context, { post_id, following }) {
    await findVisiblePost(context, post_id);
    const choice = { post_id, user_id: context.actor.user.id, following };
    if (!(await context.db.orm.existsBy(Follow, choice)))
      await context.db.orm.upsert(Follow, { ...choice, created_at: new Date() }, ['post_id', 'user_id']);
    return { post_id, following };
  },
});
