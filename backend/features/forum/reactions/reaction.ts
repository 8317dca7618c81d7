import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { Conflict, type Actor, type Context, type Member } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { recordActivity } from '../../site/activity/index.js';
import { requireVerified } from '../../people/accounts/index.js';
import type { Place } from '../comments/index.js';
import { checkMayReply, findVisiblePost, type Origin, type Post, type PostRow } from '../posts/index.js';

export const reaction = z.enum(['support', 'like', 'star']);
export type Reaction = z.infer<typeof reaction>;

declare module '../../site/activity/activity.js' {
  // Recorded so that a token's can be undone, and shown to nobody.
  interface ActivityTypes {
    'reaction.support': true;
    'reaction.like': true;
    'reaction.star': true;
  }
}

@Entity('post_reactions')
export class PostReaction {
  @PrimaryColumn('int') post_id!: number;
  @PrimaryColumn('int') user_id!: number;
  @PrimaryColumn('text') reaction!: Reaction;
  @Column('timestamptz') created_at!: Date;
}

/** One who supported a duplicate when it was merged. */
@Entity('merged_supports')
export class MergedSupport {
  @PrimaryColumn('int') duplicate_id!: number;
  @PrimaryColumn('int') user_id!: number;
  @Column('timestamptz') created_at!: Date;
  /** Their support of the original came from this merge. */
  @Column('boolean') added!: boolean;
  /** For an import's unnamed voter: the one that held this vote on the duplicate. */
  @Column('int', { nullable: true }) stands_for!: number | null;
}

@Entity('comment_likes')
export class CommentLike {
  @PrimaryColumn('int') comment_id!: number;
  @PrimaryColumn('int') user_id!: number;
}

/** Over `posts p`: an array of the actor's own reactions. */
export const ownReactions = ({ user }: Actor): Sql => sql`
  ARRAY(SELECT reaction FROM post_reactions WHERE post_id = p.id AND user_id = ${user?.id ?? null} ORDER BY 1)`;

export async function reactionsTo({ db, actor }: Context, postId: number): Promise<Reaction[]> {
  if (!actor.user) return [];
  const own = await db.orm.find(PostReaction, {
    where: { post_id: postId, user_id: actor.user.id },
    order: { reaction: 'ASC' },
  });
  return own.map(({ reaction }) => reaction);
}

/** Gives or takes back one member's reaction to a post, or their like of a comment. Call it with the post locked. */
export async function react(
  tx: Context,
  {
    post_id,
    comment_id,
    user_id,
    reaction,
    active,
  }: Place & { user_id: number; reaction: Reaction; active: boolean },
  origin: Origin = {},
): Promise<void> {
  const [entity, row] = comment_id
    ? [CommentLike, { comment_id, user_id }]
    : [PostReaction, { post_id, user_id, reaction }];
  if ((await tx.db.orm.existsBy<object>(entity, row)) === active) return;
  // A star is a private bookmark.
  if (active && reaction !== 'star' && !origin.cause) await requireVerified(tx);
  await (active ? tx.db.orm.insert<object>(entity, row) : tx.db.orm.delete<object>(entity, row));
  const values = { actor_id: user_id, old_value: !active, new_value: active };
  await recordActivity(tx, [{ type: `reaction.${reaction}`, post_id, comment_id, ...values, ...origin }]);
}

/** Returns the post with its new counts. */
export async function setReaction(
  tx: Context<Member>,
  post: Post,
  reaction: Reaction,
  active: boolean,
): Promise<PostRow> {
  if (post.deleted_at && active) throw new Conflict('posts:deleted');
  if (active && reaction === 'support' && !(await checkMayReply(tx, post)).tracking)
    throw new Conflict('spaces:not_tracked');
  await react(tx, { post_id: post.id, comment_id: null, user_id: tx.actor.user.id, reaction, active });
  return findVisiblePost(tx, post.id);
}
