// Each entry bears the mark of its space, so that one who reads few spaces does not search through all the others.
import { job, on, RereadingProgress, type Context } from '../../../core/index.js';
import { Like, MoreThan } from 'typeorm';
import { sql } from '../../../platform/database/index.js';
import { reachOf } from '../../forum/posts/index.js';
import { anyOf, lexeme } from '../text/tsquery.js';
import { spaceMark } from '../text/vector.js';
import { countedPosts, indexAgain } from './indexing.js';

const LARGEST_SHARE = 0.5;
const POSTS_AT_ONCE = 100;

/** A query for the marks of the caller's spaces, where asking for them saves work. Refuses an unknown space. */
export async function marksInReach(
  context: Context,
  filters: { space?: string } = {},
): Promise<string | undefined> {
  const reach = await reachOf(context, filters);
  if (!reach?.ids.length || reach.share > LARGEST_SHARE) return undefined;
  const unmarked = await context.db.orm.existsBy(RereadingProgress, {
    name: Like('search entries%'),
    unread_id: MoreThan(0),
  });
  return unmarked ? undefined : anyOf(reach.ids.map((id) => lexeme(spaceMark(id))));
}

/** Only public posts weigh words, so a space's posts are counted anew when it opens or closes. */
export const recountSpace = job<{ space_id: number }>({
  name: 'recount-space',
  async run(context, { space_id }) {
    const posts = await context.db.rows<{ id: number }>(sql`
      SELECT p.id FROM posts p JOIN search_entries entry ON entry.post_id = p.id AND coalesce(entry.comment_id, 0) = 0
      WHERE p.space_id = ${space_id} AND entry.counted <> ${countedPosts} ORDER BY p.id`);
    for (let from = 0; from < posts.length; from += POSTS_AT_ONCE) {
      const ids = posts.slice(from, from + POSTS_AT_ONCE).map(({ id }) => id);
      await context.db.transaction((tx) => indexAgain(tx, 'posts', ids));
    }
  },
});

export const recountOnChange = on('space.readers_changed', (tx, space) => tx.enqueue(recountSpace, space));
