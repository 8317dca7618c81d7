// What staff ask of a post's author, and of each other.
import { on } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { mentionsOf } from '../../../platform/markdown/index.js';
import { onChange } from '../../site/activity/index.js';
import { postPath } from '../../forum/posts/index.js';
import { deliver, forgetNotices, notify } from './notify.js';

export const triageNotices = [
  onChange(['post.needs_info'], (tx, { post_id, author_id, new_value: waits }) => {
    const cause = `needs_info:${post_id}`;
    const notice = { cause, path: postPath(post_id), place: { post_id, comment_id: null } };
    return waits
      ? notify(tx, { ...notice, kind: 'needs_info', user_ids: [author_id] })
      : forgetNotices(tx, cause);
  }),
  on('note.created', (tx, { id, post_id, body }) =>
    deliver(
      tx,
      { cause: `note:${id}`, path: `${postPath(post_id)}#note-${id}`, place: { post_id, comment_id: null } },
      sql`SELECT id AS user_id, 'noted' AS kind FROM users WHERE role <> 'member' AND lower(username) = ANY(${mentionsOf(body)})`,
    ),
  ),
  on('note.deleted', (tx, { id }) => forgetNotices(tx, `note:${id}`)),
];
