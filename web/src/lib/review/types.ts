import type { OutputOf } from '$backend/core/operation';
import type { listProposals } from '$backend/features/proposals/queue';
import type { viewProposal } from '$backend/features/proposals/review';

export type Queue = OutputOf<typeof listProposals>;
export type Proposal = OutputOf<typeof viewProposal>;
export type Summary = Queue['items'][number];
