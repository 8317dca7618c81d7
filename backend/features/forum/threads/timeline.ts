// What stands between a thread's comments: its changes, the posts that name it and, for staff, their notes.
import { z } from 'zod';
import { authorWithId, isStaffInBrowser, type Context } from '../../../core/index.js';
import { all, either, quick, raw, sql, type Sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../comments/index.js';
import { changeColumns, inSightOf, isTold, listedPosts, ToldChange, type Post } from '../posts/index.js';
import { shownCodeLink, ShownCodeLink } from './code-links.js';
import type { Extras } from './extras.js';
import { selectNotes, type NoteRow } from './notes.js';
import type { ThreadWindow } from './window.js';

const MOST_PER_PAGE = raw('200');

/** Beside the types of activity, `mention` and `duplicate` tell of `other`, and `code` of `code`. */
export const Happening = ToldChange.extend({
  agent: z.string().nullable().describe('The name of the token or client.'),
  undo: z.boolean(),
  reason: z.string().nullable(),
  other: z.object({ post_id: z.int(), comment_id: z.int().nullable(), title: z.string() }).nullable(),
  code: ShownCodeLink.nullable(),
  by_github: z.boolean(),
});
type HappeningRow = z.input<typeof Happening>;

/** The time that a page of comments covers, as a condition on a column: from its first until the next page's. */
function during({ actor }: Context, { comments, has_earlier, has_later }: ThreadWindow, column: string): Sql {
  const [first, last] = [comments[0], comments.at(-1)];
  if (!first || !last) return has_earlier || has_later ? sql`FALSE` : sql`TRUE`;
  return all(
    has_earlier && sql`${raw(column)} >= ${first.created_at}`,
    has_later &&
      sql`${raw(column)} < (
        SELECT c.created_at FROM comments c WHERE c.post_id = ${last.post_id} AND c.id > ${last.id} AND ${visibleInThread(actor)}
        ORDER BY c.id LIMIT 1)`,
  );
}

/** Earlier titles, an author's own retagging and a moderator's hiding are for the author and staff. */
function changesOf(context: Context, post: Post, window: ThreadWindow): Promise<HappeningRow[]> {
  const { db, actor } = context;
  const isPublic = sql`(a.type <> 'post.visibility' AND (a.type <> 'post.tags' OR a.actor_id IS DISTINCT FROM p.author_id))`;
  return db.rows(
    quick(sql`
    SELECT ${changeColumns}, a.undo_id IS NOT NULL AS undo, NULL AS other, NULL AS code,
      a.cause IS NOT DISTINCT FROM 'github' AS by_github,
      ${isStaffInBrowser(actor) ? sql`a.reason` : sql`NULL`} AS reason,
      (SELECT name FROM credentials WHERE id = a.credential_id AND ${inSightOf(actor, 'p', sql`a.actor_id IS DISTINCT FROM p.author_id`)}) AS agent
    FROM activity a JOIN posts p ON p.id = a.post_id
    WHERE a.post_id = ${post.id} AND a.comment_id IS NULL AND ${during(context, window, 'a.created_at')}
      AND ${isTold(actor)} AND ${inSightOf(actor, 'p', isPublic)}
      AND a.type NOT IN ('post.created', 'post.deleted', 'post.triaged')
      AND ${either(sql`a.cause IS NULL`, sql`a.cause IN ('undo', 'consequence', 'github')`, sql`a.cause = 'retag' AND a.type <> 'post.tags'`, sql`a.cause = 'import' AND a.actor_id IS NOT NULL`)}
    ORDER BY a.id DESC LIMIT ${MOST_PER_PAGE}`),
  );
}

const otherPost = (commentId: string): Sql => sql`
  NULL AS "from", NULL AS "to", NULL AS agent, NULL AS reason, FALSE AS undo,
  json_build_object('post_id', p.id, 'comment_id', ${raw(commentId)}, 'title', p.title) AS other,
  NULL::json AS code, FALSE AS by_github`;

function referencesTo(context: Context, { id }: Post, window: ThreadWindow): Promise<HappeningRow[]> {
  const { db, actor } = context;
  return db.rows(
    quick(sql`
    SELECT * FROM (
      (SELECT DISTINCT ON (p.id) m.id, 'mention' AS type, m.created_at AS at, coalesce(c.via_agent, p.via_agent) AS via_agent,
        ${authorWithId('CASE WHEN c.id IS NULL THEN p.author_id ELSE c.author_id END')} AS actor, ${otherPost('c.id')}
      FROM post_mentions m JOIN posts p ON p.id = m.post_id LEFT JOIN comments c ON c.id = m.comment_id
      WHERE m.mentioned_id = ${id} AND ${listedPosts(actor)} AND (c.id IS NULL OR ${visibleInThread(actor)})
      ORDER BY p.id, m.created_at)
      UNION ALL
      (SELECT DISTINCT ON (p.id) a.id, 'duplicate', a.created_at, a.via_agent, ${authorWithId('a.actor_id')}, ${otherPost('NULL')}
      FROM posts p JOIN activity a ON a.post_id = p.id AND a.comment_id IS NULL AND a.type IN ('post.duplicate_of', 'post.created')
      WHERE p.duplicate_of = ${id} AND ${listedPosts(actor)} ORDER BY p.id, a.id DESC)
      UNION ALL
      SELECT l.id, 'code', l.created_at, FALSE, NULL, NULL, NULL, NULL, NULL, FALSE, NULL, ${shownCodeLink(actor)}, TRUE
      FROM code_links l WHERE l.post_id = ${id} AND NOT l.withdrawn
    ) r WHERE ${during(context, window, 'r.at')} ORDER BY r.at DESC LIMIT ${MOST_PER_PAGE}`),
  );
}

export async function loadHistory(
  context: Context,
  post: Post,
  window: ThreadWindow,
  { changes, references }: Extras,
): Promise<HappeningRow[]> {
  if (post.deleted_at) return [];
  const { actor } = context;
  const knowsTitles = isStaffInBrowser(actor) || actor.user?.id === post.author_id;
  const rows = await Promise.all([
    changes ? changesOf(context, post, window) : [],
    references ? referencesTo(context, post, window) : [],
  ]);
  return rows
    .flat()
    .map((row) => (row.type === 'post.title' && !knowsTitles ? { ...row, from: null, to: null } : row))
    .sort((a, b) => Number(a.at) - Number(b.at) || a.id - b.id);
}

export async function loadNotes(context: Context, { id }: Post, window: ThreadWindow): Promise<NoteRow[]> {
  if (!isStaffInBrowser(context.actor)) return [];
  const latest = await context.db.rows<NoteRow>(sql`
    ${selectNotes} WHERE n.post_id = ${id} AND ${during(context, window, 'n.created_at')} ORDER BY n.id DESC LIMIT ${MOST_PER_PAGE}`);
  return latest.reverse();
}
