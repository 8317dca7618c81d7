import { attachments } from './attachments/index.js';
import { board } from './board/index.js';
import { comments } from './comments/index.js';
import { composer } from './composer/index.js';
import { feeds } from './feeds/index.js';
import { forms } from './forms/index.js';
import { history } from './history/index.js';
import { milestones } from './milestones/index.js';
import { polls } from './polls/index.js';
import { posts } from './posts/index.js';
import { profiles } from './profiles/index.js';
import { reactions } from './reactions/index.js';
import { spaces } from './spaces/index.js';
import { tags } from './tags/index.js';
import { threads } from './threads/index.js';
import { workflows } from './workflows/index.js';

export const forum = [
  posts,
  spaces,
  comments,
  reactions,
  polls,
  threads,
  board,
  tags,
  milestones,
  profiles,
  feeds,
  workflows,
  attachments,
  composer,
  forms,
  history,
];
