import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Comment, CommentRevision } from './comment.js';
import { createComment } from './create.js';
import { commentDetail } from './detail.js';
import { listComments } from './list.js';
import { updateComment } from './update.js';

export * from './arguments.js';
export { Comment, CommentRevision } from './comment.js';
export * from './change.js';
export { createComment } from './create.js';
export { listComments } from './list.js';
export * from './present.js';
export * from './target.js';
export { updateComment } from './update.js';
export { findVisibleComment, mayReadPlace, visibleComments, visibleInThread } from './visibility.js';

export const comments = feature({
  operations: [createComment, updateComment, listComments, commentDetail],
  entities: [Comment, CommentRevision],
  personalData: {
    comments: (userId) => sql`
      SELECT id, post_id, parent_id, body, via_agent, created_at, edited_at
      FROM comments WHERE author_id = ${userId} AND deleted_at IS NULL`,
    comment_versions: (userId) => sql`
      SELECT r.comment_id || '.' || r.version AS id, r.* FROM comment_revisions r
      JOIN comments c ON c.id = r.comment_id WHERE c.author_id = ${userId}`,
  },
});
