import { feature } from '../../core/index.js';
import { acceptAnswer } from './accept-answer.js';
import { postDetail } from './detail.js';

export { loadPostDetail, PostDetail, postDetail } from './detail.js';

export const threads = feature({ operations: [postDetail, acceptAnswer] });
