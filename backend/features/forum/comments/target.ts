import type { Context } from '../../../core/index.js';
import { raw, type Sql } from '../../../platform/database/index.js';
import type { Change } from '../../site/activity/index.js';
import { changePost, findVisiblePost, Post, postPath, type Origin, type Writing } from '../posts/index.js';
import { changeComment, type CommentChange } from './change.js';
import { Comment } from './comment.js';
import { commentPath } from './present.js';
import { findVisibleComment } from './visibility.js';

/** Names a post, or one comment under it. */
export interface Place {
  post_id: number;
  comment_id: number | null;
}

/** A post or a comment, for the rules that treat both alike. */
export interface Target extends Writing, Place {
  noun: 'post' | 'comment';
  id: number;
  table: Sql;
}

export type TargetId = { post_id: number } | { comment_id: number };

export async function findTarget(
  context: Context,
  which: TargetId,
  options = { lock: false },
): Promise<Target> {
  if ('comment_id' in which) {
    const comment = await findVisibleComment(context, which.comment_id, options);
    return { ...comment, noun: 'comment', table: raw('comments'), comment_id: comment.id };
  }
  const post = await findVisiblePost(context, which.post_id, options);
  return { ...post, noun: 'post', table: raw('posts'), post_id: post.id, comment_id: null };
}

export const changeTarget = (
  tx: Context,
  target: Target,
  change: CommentChange,
  origin?: Origin,
): Promise<Change[]> => (target.noun === 'post' ? changePost : changeComment)(tx, target, change, origin);

/** For a job, which has no caller. Who may be told of it is still to be asked. */
export async function lookUpTarget({ db }: Context, { post_id, comment_id }: Place): Promise<Target | null> {
  const noun = comment_id ? 'comment' : 'post';
  const writing = await db.orm.findOneBy<Post | Comment>(comment_id ? Comment : Post, {
    id: comment_id ?? post_id,
  });
  return writing && { ...writing, noun, table: raw(`${noun}s`), post_id, comment_id };
}

export const placeOf = ({ post_id, comment_id }: Place): Place => ({ post_id, comment_id });

export const placePath = ({ post_id, comment_id }: Place): string =>
  comment_id ? commentPath({ id: comment_id, post_id }) : postPath(post_id);
