import { feature } from '../../core/index.js';
import { likeComment, reactToPost } from './like.js';
import { listMyReactions } from './list.js';
import { supportPost } from './support.js';

export { ownReactions, reaction, reactionsTo, type Reaction } from './reaction.js';
export { likeComment, listMyReactions, reactToPost, supportPost };

export const reactions = feature({ operations: [supportPost, reactToPost, likeComment, listMyReactions] });
