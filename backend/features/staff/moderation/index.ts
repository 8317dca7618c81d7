import { feature, on } from '../../../core/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { countWaiting, listHeld, watchHeld } from './held.js';
import { hideComment, hidePost, restoreComment, restorePost } from './hide.js';
import { findDeletedAuthor, LeftBehind, noteLeftBehind } from './left-behind.js';
import { listMembers } from './member-list.js';
import { mergePost, unmergePost } from './merge.js';
import { Merge } from './merged-support.js';
import { clearProfile } from './profile.js';
import { reopenDuplicates, reopenInSpace, reopenOldDuplicates } from './reopen.js';
import { reinstateMember, suspendMember } from './suspend.js';
import { moderatePost, moderationChoices, unassign } from './moderate.js';

export type { ListedMember } from './member-list.js';
export { checkMergePublishing, findOriginal, merge, unmerge } from './merge.js';
export { asIfUnmerged, supportThroughDuplicates } from './merged-support.js';
export { changeByStaff, staffFields } from './moderate.js';
export { reason } from './hide.js';
export { findMember, findOnRecord, Standing, userId } from './member.js';
export { madeBy } from './left-behind.js';

export const moderation = feature({
  operations: [
    hidePost,
    restorePost,
    hideComment,
    restoreComment,
    moderatePost,
    moderationChoices,
    mergePost,
    unmergePost,
    listHeld,
    countWaiting,
    listMembers,
    findDeletedAuthor,
    suspendMember,
    reinstateMember,
    clearProfile,
  ],
  entities: [Merge, LeftBehind],
  jobs: [reopenOldDuplicates],
  subscribers: [
    watchHeld,
    reopenDuplicates,
    reopenInSpace,
    noteLeftBehind,
    on('user.left_staff', unassign),
    on('user.deleting', unassign),
    on('attachment.deleted', (tx, { owner_id, post_id }) =>
      recordAudit(tx, 'attachment.delete', { user_id: owner_id, post_id }),
    ),
  ],
});
