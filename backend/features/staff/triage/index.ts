import { feature } from '../../../core/index.js';
import { applyChanges, triagePosts } from './apply.js';
import { countTriage } from './counts.js';
import { decide, viewInbox } from './inbox.js';
import { teamOverview } from './overview.js';
import { listQueue } from './queue.js';
import { deleteReply, listReplies, SavedReply, saveReply } from './replies.js';
import { setAside } from './set-aside.js';
import { listSuggestions } from './suggestions/list.js';
import { acceptSuggestions, dismissSuggestions, forgetWithPost } from './suggestions/settle.js';
import { Suggestion } from './suggestions/suggestion.js';

export { listQueue, teamOverview, triagePosts };

export const triage = feature({
  operations: [
    teamOverview,
    listQueue,
    countTriage,
    viewInbox,
    decide,
    setAside,
    applyChanges,
    triagePosts,
    listSuggestions,
    acceptSuggestions,
    dismissSuggestions,
    listReplies,
    saveReply,
    deleteReply,
  ],
  entities: [Suggestion, SavedReply],
  subscribers: [forgetWithPost],
});
