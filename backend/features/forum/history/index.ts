import { feature } from '../../../core/index.js';
import { listActivity } from './activity.js';
import { deleteComment, deletePost, listStrandedComments } from './delete.js';
import { eraseCommentRevision, erasePostRevision } from './erase.js';
import { commentHistory, postHistory } from './list.js';

export { listActivity };

export const history = feature({
  operations: [
    listStrandedComments,
    listActivity,
    postHistory,
    commentHistory,
    erasePostRevision,
    eraseCommentRevision,
    deletePost,
    deleteComment,
  ],
});
