import { In } from 'typeorm';
import { isRecord, type Context } from '../../../core/index.js';
import type { Change } from '../../site/activity/index.js';
import {
  changingOne,
  inBatches,
  insertWritings,
  lockPosts,
  stateOf,
  touchPosts,
  updateWritings,
  WRITING_FIELDS,
  type NewWriting,
  type Origin,
  type Past,
  type State,
  type Table,
} from '../posts/index.js';
import { Comment } from './comment.js';

type CommentValues = Partial<Pick<State<Comment>, keyof typeof WRITING_FIELDS>>;
export type CommentChange = CommentValues & Past;
export type NewComment = NewWriting & CommentValues & { post_id: number; parent_id?: number | null };

const COMMENTS: Table = { noun: 'comment', fields: WRITING_FIELDS };

/** Creates comments, by the caller unless they name an author. Returns their ids. */
export async function createComments(
  tx: Context,
  given: NewComment[],
  origin: Origin = {},
): Promise<number[]> {
  const comments = given.map(({ created_at = new Date(), ...comment }) => ({ ...comment, created_at }));
  await touchPosts(
    tx,
    comments
      .filter(({ visibility = 'shown' }) => visibility === 'shown')
      .map(({ post_id, created_at }) => ({ post_id, at: created_at })),
  );
  return insertWritings(
    tx,
    COMMENTS,
    comments.map(({ post_id, parent_id = null, ...writing }) => ({
      writing,
      columns: { post_id, parent_id },
    })),
    origin,
  );
}

/** A comment is written only under the lock of its post, whose count it may change. */
export async function lockThreadsOf(tx: Context, commentIds: number[]): Promise<void> {
  const comments = await tx.db.orm.find(Comment, {
    select: { post_id: true },
    where: { id: In(commentIds) },
  });
  await lockPosts(
    tx,
    comments.map(({ post_id }) => post_id),
  );
}

export const arrivesHeld = ({ type, new_value }: Change): boolean =>
  type.endsWith('.created') && isRecord(new_value) && new_value.visibility === 'held';

export const isApproval = ({ type, old_value, new_value }: Change): boolean =>
  type.endsWith('.visibility') && old_value === 'held' && new_value === 'shown';

/** `changeComment` for any number. `decide` is given each comment as it is under the lock. */
export const changeComments = (
  context: Context,
  ids: number[],
  decide: (comment: State<Comment>) => CommentChange,
  origin: Origin = {},
): Promise<Change[]> =>
  context.transaction((tx) =>
    inBatches(ids, async (batch) => {
      await lockThreadsOf(tx, batch);
      const comments = await tx.db.orm.find(Comment, { where: { id: In(batch) }, order: { id: 'ASC' } });
      const edits = comments.map(stateOf).map((comment) => ({
        row: comment,
        wanted: { ...decide(comment) },
        alongside: (changed: string[]) => (changed.includes('deleted') ? { body: '' } : {}),
      }));
      const changes = await updateWritings(tx, COMMENTS, edits, origin);
      await touchPosts(
        tx,
        changes.filter(isApproval).map(({ post_id, created_at }) => ({ post_id, at: created_at })),
      );
      return changes;
    }),
  );

/** The one way to change a comment, as `changePost` is for a post. */
export const changeComment = changingOne(changeComments);
