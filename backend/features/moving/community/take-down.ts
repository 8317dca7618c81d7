import { In } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { changeComments } from '../../forum/comments/index.js';
import { changePosts } from '../../forum/posts/index.js';
import { AS_HISTORY, ImportedComment, ImportedPost, noteComments } from './ledger.js';
import type { PlannedThread } from './plan.js';

const hide = (): { visibility: 'hidden' } => ({ visibility: 'hidden' });

/** Hides what is here though the old site hid it. Staff can still read it. Returns how many were in sight. */
export async function takeDown(tx: Context, threads: PlannedThread[]): Promise<number> {
  const posts = threads.flatMap(({ withheld, post, listed }) =>
    withheld && post && listed && !listed.withheld ? listed.post_id : [],
  );
  if (posts.length > 0) await tx.db.orm.update(ImportedPost, { post_id: In(posts) }, { withheld: true });

  const rows = threads.flatMap(newlyWithheld);
  await noteComments(tx, rows);
  const comments = rows.flatMap(({ comment_id }) => comment_id ?? []);
  const changes = [
    ...(await changePosts(tx, posts, hide, AS_HISTORY)),
    ...(await changeComments(tx, comments, hide, AS_HISTORY)),
  ];
  return changes.filter(({ type }) => type.endsWith('.visibility')).length;
}

/** A long comment goes with the comments in which it continues. */
function newlyWithheld({ id: post_id, comments, listedComments }: PlannedThread): ImportedComment[] {
  const keys = new Set(comments.flatMap(({ key, withheld }) => (withheld ? key : [])));
  if (!post_id || keys.size === 0) return [];
  for (const key of keys) {
    if (!listedComments.has(key))
      listedComments.set(key, { post_id, key, comment_id: null, body_hash: null, withheld: false });
  }
  return [...listedComments.values()]
    .filter(({ key, withheld }) => !withheld && keys.has(key.replace(/\+\d+$/, '')))
    .map((row) => Object.assign(row, { withheld: true }));
}
