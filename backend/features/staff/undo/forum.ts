// Undoes a credential's posts, comments, triage and reactions: the same changes, backwards.
import { isRecord, OperationError, type Context, type Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Change, Value } from '../../site/activity/index.js';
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
import { react, reaction } from '../../forum/reactions/index.js';
import { asIfUnmerged, findOriginal, merge, supportThroughDuplicates, unmerge } from '../moderation/index.js';
import { fieldOf, planFor, type Plan } from './plan.js';
import { reversalOf, type Row } from './trail.js';
import { originOf, toUndo, type Outcome, type Undoing } from './undo.js';

/** A post, a comment, or with `reaction` the owner's reaction to either. */
type Touched = Place & { reaction: string | null };

/** Latest first. A merge decides a post's turn, as merges come apart only in the order opposite to their making. */
export function touchedBy({ db }: Context, undoing: Undoing): Promise<Touched[]> {
  return db.rows(sql`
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

async function undoReaction(
  tx: Context,
  undoing: Undoing,
  touched: Touched,
  rows: Row[],
): Promise<Outcome[]> {
  const reversal = reversalOf(undoing, rows);
  const { post_id, comment_id } = touched;
  const field = reaction.parse(touched.reaction?.replace('reaction.', ''));
  if (reversal && !reversal.back) return [{ field, reason: 'changed_since' }];
  if (!reversal?.back || reversal.back.value === rows.at(-1)?.new_value) return [];

  const [user_id, active] = [undoing.undo.user_id, reversal.back.value === true];
  async function reverse(): Promise<void> {
    await react(tx, { post_id, comment_id, user_id, reaction: field, active }, originOf(undoing));
    if (field === 'support' && !active && !undoing.undo.reverses_id)
      await supportThroughDuplicates(tx, post_id, user_id);
  }
  await (field === 'support' ? asIfUnmerged(tx, post_id, reverse) : reverse());
  return [{ field }];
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

/** A status of `duplicate` comes and goes only with its merge. */
async function changeWithMerge(
  tx: Context,
  post: Post,
  { values, skipped }: Plan,
  origin: Origin,
): Promise<Change[]> {
  const { duplicate_of, ...rest }: PostChange = values;
  try {
    const original = duplicate_of ? await findOriginal(tx, post, duplicate_of, 'duplicate_of') : undefined;
    if (duplicate_of === null) return await unmerge(tx, post, origin, rest);
    if (original) {
      if (post.duplicate_of) await unmerge(tx, post, origin);
      return await merge(tx, await tx.db.orm.findOneByOrFail(Post, { id: post.id }), original, origin, rest);
    }
  } catch (error) {
    if (!(error instanceof OperationError)) throw error;
    skipped.duplicate_of = 'changed_since';
  }
  if (rest.status && (post.duplicate_of || rest.status === 'duplicate')) {
    skipped.status = 'changed_since';
    delete rest.status;
  }
  return changePost(tx, post, rest, origin);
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
  const origin = originOf(undoing);
  const changes = await (comment
    ? changeComment(tx, comment, plan.values, origin)
    : changeWithMerge(tx, post, plan, origin));
  return [
    ...changes.map((change) => ({ field: fieldOf(change) })),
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
