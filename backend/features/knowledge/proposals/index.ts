import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { proposeConcept, updateConcept } from './concepts.js';
import {
  approveInBrowser,
  approveRevision,
  approveSeveral,
  rejectInBrowser,
  rejectRevision,
} from './decisions.js';
import { watchProposal } from './live.js';
import { proposeAnswerAsPage, withdrawals } from './answers.js';
import { discussProposal, replyToProposal } from './messages.js';
import { notices } from './notices.js';
import { Proposal, ProposalMessage } from './proposal.js';
import { listProposals, listReviewQueue } from './queue.js';
import { awaitProposalReview, getProposalResult } from './result.js';
import { getReview, viewProposal } from './review.js';
import { eraseWithDocument, moveWithDocument } from './settle.js';
import { suggestManualEdit } from './suggest-page.js';
import { suggestEdit } from './suggest.js';
import { uploadDocument, writeDocument } from './write.js';

export { approve } from './approve.js';
export { composeFile, fileNameOf } from './compose.js';
export { OUTCOMES, type Proposal } from './proposal.js';
export { inTurn, propose, type Draft } from './propose.js';
export { makeStale } from './settle.js';
export { reviewPathOf } from './standing.js';
export { undoProposals } from './undo.js';
export { clearedProposals, ownProposals } from './visibility.js';

export { proposeConcept, updateConcept, listReviewQueue, getReview, approveRevision, rejectRevision };
export { suggestManualEdit, suggestEdit, getProposalResult, awaitProposalReview, replyToProposal };

export const proposals = feature({
  operations: [
    proposeConcept,
    updateConcept,
    listReviewQueue,
    getReview,
    approveRevision,
    rejectRevision,
    suggestEdit,
    getProposalResult,
    awaitProposalReview,
    replyToProposal,
    writeDocument,
    uploadDocument,
    listProposals,
    viewProposal,
    watchProposal,
    discussProposal,
    approveInBrowser,
    approveSeveral,
    rejectInBrowser,
    suggestManualEdit,
    proposeAnswerAsPage,
  ],
  entities: [Proposal, ProposalMessage],
  subscribers: [eraseWithDocument, moveWithDocument, ...notices, ...withdrawals],
  personalData: {
    proposals: (userId) => sql`
      SELECT id, path, title, note, outcome, created_at FROM proposals WHERE author_id = ${userId}`,
    proposal_messages: (userId) => sql`
      SELECT id, proposal_id, body, created_at FROM proposal_messages WHERE author_id = ${userId}`,
  },
});
