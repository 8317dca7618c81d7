import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { likeComment, reactToPost } from './like.js';
import { listMyReactions } from './list.js';
import { CommentLike, MergedSupport, PostReaction } from './reaction.js';
import { supportPost } from './support.js';

export { MergedSupport, ownReactions, react, reaction, reactionsTo, type Reaction } from './reaction.js';
export { likeComment, listMyReactions, reactToPost, supportPost };

export const reactions = feature({
  operations: [supportPost, reactToPost, likeComment, listMyReactions],
  entities: [PostReaction, CommentLike, MergedSupport],
  personalData: {
    post_reactions: (userId) => sql`
      SELECT post_id AS id, array_agg(reaction) AS reactions FROM post_reactions
      WHERE user_id = ${userId} GROUP BY post_id`,
    liked_comments: (userId) => sql`SELECT comment_id AS id FROM comment_likes WHERE user_id = ${userId}`,
  },
});
