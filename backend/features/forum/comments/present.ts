import { z } from 'zod';
import {
  authorWithId,
  authorWithRole,
  time,
  type Actor,
  type App,
  type AuthorWithRole,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { warnings } from '../../people/credentials/index.js';
import { isHidden, postPath } from '../posts/index.js';
import type { Comment } from './comment.js';

export const WholeComment = z.object({
  id: z.int(),
  post_id: z.int(),
  parent_id: z.int().nullable(),
  body: z.string(),
  has_hidden_text: z
    .boolean()
    .describe('The body holds comments or invisible characters, which people do not see.'),
  author: authorWithRole,
  via_agent: z.boolean().describe("Written by the author's agent."),
  version: z.int(),
  like_count: z.int(),
  liked: z.boolean().describe('Whether you like it.'),
  hidden: z.boolean(),
  held: z.boolean().describe('Hidden until a moderator approves it.'),
  created_at: time,
  edited_at: time.nullable(),
  url: z.string(),
});
export const SavedComment = WholeComment.extend({ warnings });

export type CommentRow = Comment & { author: AuthorWithRole; liked: boolean };

/** Over `comments c`. */
export const commentColumns = ({ user }: Actor): Sql => sql`
  c.*, ${authorWithId('c.author_id')} AS author,
  ${user ? sql`c.like_count > 0 AND (SELECT count(*) > 0 FROM comment_likes WHERE comment_id = c.id AND user_id = ${user.id})` : sql`FALSE`} AS liked`;

export const selectComments = (actor: Actor): Sql => sql`SELECT ${commentColumns(actor)} FROM comments c`;

/** The query tells the page which part of a long thread to show. */
export const commentPath = ({ id, post_id }: Pick<Comment, 'id' | 'post_id'>): string =>
  `${postPath(post_id)}?comment=${id}#comment-${id}`;

export function presentComment({ url }: App, comment: CommentRow): z.input<typeof WholeComment> {
  const { id, post_id, parent_id, body, via_agent, version, like_count, liked, created_at, edited_at } =
    comment;
  return {
    id,
    post_id,
    parent_id,
    body,
    via_agent,
    version,
    like_count,
    liked,
    created_at,
    edited_at,
    author: comment.author,
    hidden: isHidden(comment),
    held: comment.held,
    has_hidden_text: comment.has_hidden_text,
    url: url(commentPath(comment)),
  };
}
