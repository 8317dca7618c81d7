import { visitor } from '../../../core/index.js';
import { prepared, sql, type Database, type Sql } from '../../../platform/database/index.js';
import type { Change } from '../../site/activity/index.js';
import { listedPosts } from '../../forum/posts/index.js';
import { addEntries, removeEntries, type ForumText } from '../terms/entries.js';

const TEXTS_AT_ONCE = 100;

/** Over `posts p`. */
export const countedPosts = listedPosts(visitor);

// Hidden text is indexed too: whether a caller may see it is decided when they search.
// The lock keeps an edit from slipping in between reading a text and storing its entry.
const postTexts = (db: Database, ids: number[]): Promise<ForumText[]> =>
  db.rows(
    prepared(sql`
    SELECT id AS post_id, NULL AS comment_id, space_id, title, body, to_json(tags) AS tags, ${countedPosts} AS counted FROM posts p
    WHERE id = ANY((SELECT ${ids}::int[])::int[]) AND deleted_at IS NULL ORDER BY id FOR NO KEY UPDATE`),
  );

const commentTexts = (db: Database, ids: number[]): Promise<ForumText[]> =>
  db.rows(sql`
    SELECT post_id, id AS comment_id, '' AS title, body, '[]'::json AS tags, FALSE AS counted,
      (SELECT space_id FROM posts WHERE id = post_id),
      id = (SELECT accepted_comment_id FROM posts WHERE id = comments.post_id) AS accepted FROM comments
    WHERE id = ANY(${ids}) AND deleted_at IS NULL ORDER BY post_id, id FOR NO KEY UPDATE`);

const entriesOf = (texts: Pick<ForumText, 'post_id' | 'comment_id'>[]): Sql => sql`
  (entry.post_id, coalesce(entry.comment_id, 0)) IN (SELECT * FROM unnest(
    ${texts.map(({ post_id }) => post_id)}::int[], ${texts.map(({ comment_id }) => comment_id ?? 0)}::int[]))`;

export async function indexAgain(db: Database, table: 'posts' | 'comments', ids: number[]): Promise<void> {
  const texts = await (table === 'posts' ? postTexts : commentTexts)(db, ids);
  await removeEntries(db, entriesOf(texts));
  await addEntries(db, texts);
}

const changesEntry = ({ type }: Change): boolean =>
  /^(post|comment)\.(created|title|body|deleted)$|^post\.(tags|visibility|confidential|space_id)$/.test(type);

/** Makes the index hold each changed text as it now is, which for a deleted one is nothing. */
export async function indexChanges(db: Database, changes: Change[]): Promise<void> {
  const changed = changes.filter(changesEntry);
  for (let from = 0; from < changed.length; from += TEXTS_AT_ONCE) {
    const batch = changed.slice(from, from + TEXTS_AT_ONCE);
    const posts = batch.flatMap(({ post_id, comment_id }) => (comment_id ? [] : post_id));
    const comments = batch.flatMap(({ comment_id }) => comment_id ?? []);
    if (from > 0 || batch.some(({ type }) => !type.endsWith('.created')))
      await removeEntries(db, entriesOf(batch));
    if (posts.length > 0) await addEntries(db, await postTexts(db, posts));
    if (comments.length > 0) await addEntries(db, await commentTexts(db, comments));
  }
  const accepted = changes.flatMap(({ type, new_value }) =>
    type === 'post.accepted_comment_id' && new_value ? Number(new_value) : [],
  );
  if (accepted.length > 0) await indexAgain(db, 'comments', accepted);
  const moved = changes.flatMap(({ type, post_id }) => (type === 'post.space_id' ? post_id : []));
  if (moved.length === 0) return;
  const along = await db.rows<{ id: number }>(
    sql`SELECT id FROM comments WHERE post_id = ANY(${moved}) ORDER BY id`,
  );
  for (let from = 0; from < along.length; from += TEXTS_AT_ONCE)
    await indexAgain(
      db,
      'comments',
      along.slice(from, from + TEXTS_AT_ONCE).map(({ id }) => id),
    );
}

/** For text that was deleted without an event, as by hand in the database. */
export const removeOrphanedEntries = (db: Database): Promise<void> =>
  removeEntries(
    db,
    sql`entry.id IN (
      SELECT e.id FROM search_entries e
      LEFT JOIN posts p ON p.id = e.post_id AND p.deleted_at IS NULL
      LEFT JOIN comments c ON c.id = e.comment_id AND c.deleted_at IS NULL
      WHERE CASE WHEN e.comment_id IS NULL THEN p.id ELSE c.id END IS NULL)`,
  );
