import { In } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isAsOpenAs, isOpenInItsSpace, lockPosts, Post } from '../../forum/posts/index.js';
import { merge, unmerge } from '../../staff/moderation/index.js';
import { changedHere } from './changed-here.js';
import { AS_HISTORY, ImportedPost, inTurn } from './ledger.js';
import type { PlannedThread } from './plan.js';

const LONGEST_CHAIN = 20;

const postsOf = ({ db }: Context, threads: PlannedThread[]): Promise<Post[]> =>
  db.orm.findBy(Post, { id: In(threads.flatMap(({ id }) => id ?? [])) });

/** Notes which original each names, for that may come later in the export. */
export async function noteDuplicates(tx: Context, threads: PlannedThread[]): Promise<void> {
  const claiming = threads.filter(({ duplicate }) => duplicate);
  if (claiming.length === 0) return;
  const posts = await postsOf(tx, claiming);
  for (const { id, duplicate } of claiming) {
    const post = posts.find((each) => each.id === id);
    if (post && !post.duplicate_of && duplicate?.statuses.includes(post.status))
      await tx.db.orm.update(ImportedPost, { post_id: id }, { duplicate_key: duplicate.of });
  }
}

/** For posts that are open again at the source. */
export async function reopenDuplicates(tx: Context, threads: PlannedThread[]): Promise<void> {
  for (const { listed } of threads) if (listed) listed.duplicate_key = null;
  for (const post of await postsOf(tx, threads)) {
    const original = post.duplicate_of && (await tx.db.orm.findOneBy(Post, { id: post.duplicate_of }));
    if (original && !post.deleted_at && (await isFit(tx, original, post)))
      await unmerge(tx, post, AS_HISTORY);
  }
}

async function isFit(tx: Context, post: Post, other: Post): Promise<boolean> {
  if (post.duplicate_of || post.deleted_at || !(await isAsOpenAs(tx, post, other))) return false;
  return Boolean(
    await tx.db.first(sql`SELECT FROM posts p WHERE id = ${post.id} AND ${isOpenInItsSpace('p')}`),
  );
}

/** Merges each duplicate whose original is here by now, whichever run brought it. Returns how many. */
export async function mergeDuplicates(context: Context): Promise<number> {
  // Two tables may use the same ids. The nearest post is the one that came with it.
  const pairs = await context.db.rows<{ post_id: number; original_id: number }>(sql`
    SELECT d.post_id, o.post_id AS original_id FROM imported_posts d, LATERAL (
      SELECT post_id FROM (
        SELECT post_id FROM imported_posts WHERE source = d.source AND key = d.duplicate_key
        UNION SELECT post_id FROM post_origins JOIN imported_posts i USING (post_id)
        WHERE lower(id) = lower(d.duplicate_key) AND i.source = d.source
      ) named
      WHERE (SELECT source FROM post_origins WHERE post_id = named.post_id)
        IS NOT DISTINCT FROM (SELECT source FROM post_origins WHERE post_id = d.post_id)
      ORDER BY abs(post_id - d.post_id) LIMIT 1
    ) o WHERE d.duplicate_key IS NOT NULL ORDER BY d.post_id`);
  const originals = new Map(pairs.map(({ post_id, original_id }) => [post_id, original_id]));
  let merged = 0;
  for (const { post_id, original_id } of pairs) {
    // A duplicate of a duplicate belongs to the last of the chain.
    const chain = [post_id, original_id];
    for (let next; (next = originals.get(chain.at(-1) ?? 0)) && !chain.includes(next);) chain.push(next);
    const isMerged = await inTurn(context, (tx) => mergeOne(tx, post_id, chain.at(-1) ?? original_id));
    if (isMerged) merged++;
  }
  return merged;
}

async function mergeOne(tx: Context, id: number, originalId: number): Promise<boolean> {
  const locked = async (postId: number): Promise<Post> => {
    await lockPosts(tx, [postId]);
    return tx.db.orm.findOneByOrFail(Post, { id: postId });
  };
  await tx.db.orm.update(ImportedPost, { post_id: id }, { duplicate_key: null });
  const post = await locked(id);
  let original = await locked(originalId);
  for (let steps = 0; original.duplicate_of && steps < LONGEST_CHAIN; steps++)
    original = await locked(original.duplicate_of);
  if (
    original.id === id ||
    !(await isFit(tx, post, original)) ||
    !(await isFit(tx, original, post)) ||
    (await changedHere(tx, [id])).has(id)
  )
    return false;
  await merge(tx, post, original, AS_HISTORY, { at: post.last_activity_at });
  return true;
}
