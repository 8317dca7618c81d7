import { feature } from '../../../core/index.js';
import { acceptAnswer } from './accept-answer.js';
import { CodeLink } from './code-links.js';
import { postDetail } from './detail.js';
import { announceChanges, watchThread } from './live.js';
import { previewMarkdown } from './markup.js';
import { followMentions, PostMention, storedMentions } from './mentions.js';
import { createNote, deleteNote, listNotes, StaffNote } from './notes.js';
import { markRead, PostRead } from './reading.js';
import { markAllRead, ReadMark } from './unread.js';
import { viewThread } from './view.js';

export { checkAnswer } from './accept-answer.js';
export { CodeLink } from './code-links.js';
export { announceThread } from './live.js';
export { postDetail } from './detail.js';
export { countFitting, rendererFor } from './markup.js';
export { hasUnread, firstNews } from './unread.js';
export type { Thread } from './view.js';

export const threads = feature({
  operations: [
    postDetail,
    acceptAnswer,
    viewThread,
    watchThread,
    markRead,
    markAllRead,
    previewMarkdown,
    createNote,
    listNotes,
    deleteNote,
  ],
  entities: [PostRead, ReadMark, StaffNote, PostMention, CodeLink],
  rereadings: storedMentions,
  subscribers: [announceChanges, followMentions],
});
