import { feature } from '../../core/index.js';
import { proposeConcept, updateConcept } from './concepts.js';
import { approveInBrowser, approveRevision, rejectInBrowser, rejectRevision } from './decisions.js';
import { watchProposal } from './live.js';
import { proposeAnswerAsPage, suggestManualEdit } from './manual.js';
import { discussProposal, replyToProposal } from './messages.js';
import { Proposal } from './proposal.js';
import { listProposals, listReviewQueue } from './queue.js';
import { awaitProposalReview, getProposalResult } from './result.js';
import { getReview, viewProposal } from './review.js';
import { eraseWithDocument } from './settle.js';
import { suggestEdit } from './suggest.js';
import { uploadDocument, writeDocument } from './write.js';

export { approve } from './approve.js';
export { composeFile, fileNameOf } from './compose.js';
export { ProposalSummary, selectSummaries, summaryOf, type SummaryRow } from './present.js';
export { inTurn, propose, type Draft } from './propose.js';
export { clearedProposals, ownProposals } from './visibility.js';

export { proposeConcept, updateConcept, listReviewQueue, getReview, approveRevision, rejectRevision };
export { suggestEdit, getProposalResult, awaitProposalReview, replyToProposal };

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
    rejectInBrowser,
    suggestManualEdit,
    proposeAnswerAsPage,
  ],
  entities: [Proposal],
  subscribers: [eraseWithDocument],
});
