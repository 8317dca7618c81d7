// What a deleted account made has no author any more. Staff alone can still tell whose it was, so that it can be swept.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { NotFound, on, operation, staffInBrowser } from '../../../core/index.js';
import { raw, sql, type Sql } from '../../../platform/database/index.js';
import { commentId } from '../../forum/comments/index.js';
import { postId } from '../../forum/posts/index.js';

const MAKERS = { posts: 'author_id', comments: 'author_id', reports: 'reporter_id', proposals: 'author_id' };
type Source = keyof typeof MAKERS;

@Entity('left_behind')
export class LeftBehind {
  @PrimaryColumn('text') source!: Source;
  @PrimaryColumn('int') id!: number;
  @Column('int') user_id!: number;
}

/** The ids of a member's rows in that table, whether or not the account is still there. */
export const madeBy = (userId: number, source: Source): Sql => sql`
  SELECT id FROM ${raw(source)} WHERE ${raw(MAKERS[source])} = ${userId}
  UNION ALL SELECT id FROM left_behind WHERE user_id = ${userId} AND source = ${source}`;

export const noteLeftBehind = on('user.deleting', async ({ db }, { user_id }) => {
  // No write in their name gets in between this and the deletion.
  await db.run(sql`SELECT FROM users WHERE id = ${user_id} FOR UPDATE`);
  for (const source of Object.keys(MAKERS) as Source[])
    await db.run(sql`
      INSERT INTO left_behind (source, id, user_id) SELECT ${source}, id, ${user_id} FROM (${madeBy(user_id, source)}) made`);
});

export const findDeletedAuthor = operation({
  name: 'member_deleted_author',
  summary: 'The deleted account that wrote a post or comment.',
  route: 'page',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ post_id: postId, comment_id: commentId.optional() }),
  output: z.object({ user_id: z.int() }),
  async run({ db }, { post_id, comment_id }) {
    const found = await db.orm.findOneBy(LeftBehind, {
      source: comment_id ? 'comments' : 'posts',
      id: comment_id ?? post_id,
    });
    if (!found) throw new NotFound('moderation:no_member');
    return found;
  },
});
