import { feature, on } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { createPost } from './create.js';
import { listMyPosts, listPosts } from './list.js';
import { lockPostsOf } from './locks.js';
import { Milestone } from './milestone.js';
import { OfferedTag } from './offered-tag.js';
import { PostOrigin } from './origin.js';
import { admitParticipant, Participant, removeParticipant } from './participants.js';
import { Post } from './post.js';
import { PostRevision } from './revision.js';
import { Space } from './space.js';
import { confineWrites } from './space-rules.js';
import { updatePost } from './update.js';
import { excerpts } from './write.js';

export * from './arguments.js';
export * from './change.js';
export * from './fields.js';
export * from './filters.js';
export * from './find.js';
export { FormField, PostForm } from './form.js';
export { accountsNamed, forumRenderer } from './references.js';
export { lockPosts, lockWithOriginals } from './locks.js';
export { orNone } from './matching.js';
export * from './batches.js';
export * from './milestone.js';
export { OfferedTag, TAG_COLOURS } from './offered-tag.js';
export { reachOf } from './reach.js';
export * from './revision.js';
export * from './space.js';
export * from './space-rules.js';
export * from './told.js';
export * from './triage-fields.js';
export * from './write.js';
export { createPost, publishPost } from './create.js';
export * from './list.js';
export { arrival, countCreation, holdWarnings, isNewAccount, isOnFirstDay } from './newcomers.js';
export { PostOrigin, postsOnceKnownAs } from './origin.js';
export { participantsOf, Participants } from './participants.js';
export * from './post.js';
export * from './present.js';
export { checkKind, taggedByStaff, updatePost } from './update.js';
export * from './visibility.js';
export * from './writing.js';

export const posts = feature({
  operations: [createPost, updatePost, listPosts, listMyPosts, admitParticipant, removeParticipant],
  entities: [PostOrigin, Post, PostRevision, Milestone, OfferedTag, Space, Participant],
  rereadings: excerpts,
  subscribers: [confineWrites, on('user.deleting', lockPostsOf)],
  personalData: {
    posts: (userId) => sql`
      SELECT id, kind, title, body, tags, status, via_agent, created_at, edited_at
      FROM posts WHERE author_id = ${userId} AND deleted_at IS NULL`,
    post_versions: (userId) => sql`
      SELECT r.post_id || '.' || r.version AS id, r.* FROM post_revisions r
      JOIN posts p ON p.id = r.post_id WHERE p.author_id = ${userId}`,
  },
});
