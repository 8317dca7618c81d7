// Undoes a credential's posts, comments, triage and reactions: the same changes, backwards.
import { isRecord, OperationError, type Context, type Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { only } from '../../../platform/operator-error.js';
import type { Value } from '../../site/activity/index.js';
import { changeComment, Comment, CommentRevision, placeOf, type Place } from '../../forum/comments/index.js';
import {
  changePost,
  isInternal,
  Post,
  PostRevision,
  stateOf,
  triageFieldIn,
  type Origin,
  type PostChange,
  type Writing,
} from '../../forum/posts/index.js';
import { findOriginal, merge, unmerge } from '../moderation/index.js';
import { fieldOf, planFor, type Plan } from './plan.js';
import { undoReaction, votesOf, type Touched } from './reactions.js';
import type { Row } from './trail.js';
import { isSweeping, originOf, toUndo, type Outcome, type Undoing } from './undo.js';

/** Latest first. A merge decides a post's turn, as merges come apart only in the order opposite to their making. */
export function touchedBy(tx: Context, undoing: Undoing): Promise<Touched[]> {
  if (isSweeping(undoing)) return votesOf(tx, undoing);
  return tx.db.rows(sql`
    SELECT post_id, comment_id, CASE WHEN type LIKE 'reaction.%' THEN type END AS reaction FROM activity
    WHERE ${toUndo(undoing)} AND type !~ '(created|visibility|sweep_ids)$'
    GROUP BY 1, 2, 3 ORDER BY coalesce(max(id) FILTER (WHERE type = 'post.duplicate_of'), max(id)) DESC`);
}

function rowsOf(
  { db }: Context,
  { undo: { user_id } }: Undoing,
  { post_id, comment_id, reaction }: Touched,
): Promise<Row[]> {
  const here = comment_id ? sql`comment_id = ${comment_id}` : sql`comment_id IS NULL`;
  const which = reaction
    ? sql`${here} AND type = ${reaction} AND a.actor_id = ${user_id}`
    : sql`(${here} AND type NOT LIKE 'reaction.%') OR (${!comment_id} AND type = 'comment.created' AND a.actor_id = ${user_id})`;
  return db.rows(sql`
    SELECT a.*, coalesce(u.credential_id, a.credential_id) AS maker_id FROM activity a LEFT JOIN undos u ON u.id = a.undo_id
    WHERE post_id = ${post_id} AND (${which}) ORDER BY a.comment_id IS NOT NULL, a.id`);
}

/** Puts the text of each version in place of its number. One that was erased has none. */
async function withTexts(
  { db }: Context,
  { post_id, comment_id }: Place,
  now: Writing,
  rows: Row[],
): Promise<Row[]> {
  if (!rows.some((row) => fieldOf(row) === 'body')) return rows;
  const earlier = comment_id
    ? await db.orm.findBy(CommentRevision, { comment_id })
    : await db.orm.findBy(PostRevision, { post_id });
  const texts = new Map<unknown, string>([...earlier, now].map(({ version, body }) => [version, body]));
  const textOf = (value: Value): Value => (isRecord(value) ? (texts.get(value.version) ?? null) : null);
  return rows.map((row) =>
    fieldOf(row) === 'body'
      ? { ...row, old_value: textOf(row.old_value), new_value: textOf(row.new_value) }
      : row,
  );
}

/** Whether the post can leave its original, and join `originalId` if there is one. */
async function canMove(
  tx: Context,
  { planned }: Undoing,
  post: Post,
  originalId: number | null,
): Promise<boolean> {
  const current = post.duplicate_of && (await tx.db.orm.findOneByOrFail(Post, { id: post.duplicate_of }));
  if (current && { ...current, ...planned.posts.get(current.id) }.duplicate_of) return false;
  if (!originalId) return true;
  const original = findOriginal(tx, post, originalId, 'duplicate_of', planned.posts.get(originalId));
  return Boolean(await original.catch(only(OperationError)));
}

/** A status of `duplicate` comes and goes only with its merge. */
async function planMerge(
  tx: Context,
  undoing: Undoing,
  post: Post,
  { values, skipped }: Plan,
): Promise<void> {
  const { duplicate_of, status }: PostChange = values;
  if (duplicate_of !== undefined) {
    if (await canMove(tx, undoing, post, duplicate_of)) return;
    skipped.duplicate_of = 'changed_since';
    delete values.duplicate_of;
  }
  if (status && (post.duplicate_of || status === 'duplicate')) {
    skipped.status = 'changed_since';
    delete values.status;
  }
}

async function changeWithMerge(
  tx: Context,
  post: Post,
  { duplicate_of, ...rest }: PostChange,
  origin: Origin,
): Promise<unknown> {
  if (duplicate_of === undefined) return changePost(tx, post, rest, origin);
  if (duplicate_of === null) return unmerge(tx, post, origin, rest);
  if (post.duplicate_of) await unmerge(tx, post, origin);
  const find = (id: number): Promise<Post> => tx.db.orm.findOneByOrFail(Post, { id });
  return merge(tx, await find(post.id), await find(duplicate_of), origin, rest);
}

async function undoWriting(
  tx: Context<Member>,
  undoing: Undoing,
  place: Place,
  rows: Row[],
): Promise<Outcome[]> {
  const post = await tx.db.orm.findOneByOrFail(Post, { id: place.post_id });
  const comment = place.comment_id
    ? await tx.db.orm.findOneByOrFail(Comment, { id: place.comment_id })
    : undefined;
  const writing = stateOf<Writing>(comment ?? post);
  const plan = await planFor(tx, undoing, { post, writing, rows: await withTexts(tx, place, writing, rows) });
  if (!comment) {
    await planMerge(tx, undoing, post, plan);
    undoing.planned.posts.set(post.id, plan.values);
  }
  const origin = originOf(undoing);
  if (!undoing.dry_run)
    await (comment
      ? changeComment(tx, comment, plan.values, origin)
      : changeWithMerge(tx, post, plan.values, origin));
  return [
    ...Object.keys(plan.values).map((field) => ({ field })),
    ...Object.entries(plan.skipped).map(([field, reason]) => ({ field, reason })),
  ]
    .filter(({ field }) => !isInternal(field))
    .map((outcome) => ({ ...outcome, field: triageFieldIn(outcome.field)?.name ?? outcome.field }));
}

export async function undoInForum(tx: Context<Member>, undoing: Undoing): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const touched of await touchedBy(tx, undoing)) {
    const rows = await rowsOf(tx, undoing, touched);
    const done = await (touched.reaction ? undoReaction : undoWriting)(tx, undoing, touched, rows);
    outcomes.push(...done.map((outcome) => ({ ...outcome, ...placeOf(touched) })));
  }
  return outcomes;
}
