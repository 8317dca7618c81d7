// A duplicate whose readers can no longer follow it to its original becomes a post of its own again.
import { HOUR, job, on, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { lockWithOriginals, Post, reachesReadersOf, type Origin } from '../../forum/posts/index.js';
import { separate } from './merge.js';

const CLOSING = ['post.visibility', 'post.deleted', 'post.confidential', 'post.space_id'];

/** `which` is a condition over the duplicate `d`. */
async function reopenStranded(tx: Context, which: Sql, origin: Origin): Promise<void> {
  const stranded = async (): Promise<number[]> =>
    (
      await tx.db.rows<{ id: number }>(sql`
      SELECT d.id FROM posts d JOIN posts p ON p.id = d.duplicate_of WHERE ${which} AND d.deleted_at IS NULL
        AND NOT (p.deleted_at IS NULL AND ${reachesReadersOf('p', 'd')})
      ORDER BY d.id`)
    ).map(({ id }) => id);
  const found = await stranded();
  if (found.length === 0) return;
  await lockWithOriginals(tx, found);
  for (const id of await stranded()) {
    const post = await tx.db.orm.findOneByOrFail(Post, { id });
    await separate(tx, post, origin, (before) =>
      // Nobody decided anything else about it, so it goes back to the triage inbox.
      before === 'open' || before === 'duplicate' ? { status: 'open', triaged: false } : { status: before },
    );
  }
}

export const reopenDuplicates = on('activity', async (tx, { changes }) => {
  const closing = changes.filter(({ type }) => CLOSING.includes(type));
  if (!closing[0]) return;
  const ids = closing.map(({ post_id }) => post_id);
  const cause = closing[0].cause === 'import' ? 'import' : 'consequence';
  await reopenStranded(tx, sql`(d.duplicate_of = ANY(${ids}) OR d.id = ANY(${ids}))`, { cause });
});

export const reopenInSpace = on('space.readers_changed', (tx, { space_id }) =>
  reopenStranded(tx, sql`${space_id} IN (p.space_id, d.space_id)`, { cause: 'consequence' }),
);

/** For those that an earlier release left pointing at a dead page. */
export const reopenOldDuplicates = job({
  name: 'reopen-duplicates',
  everySeconds: 12 * HOUR,
  run: (context) =>
    context.transaction((tx) =>
      reopenStranded(tx, sql`d.duplicate_of IS NOT NULL`, { cause: 'consequence' }),
    ),
});
