import { z } from 'zod';
import {
  filledText,
  knowledge,
  membersInBrowser,
  operation,
  OperationError,
  text,
} from '../../../core/index.js';
import { only } from '../../../platform/operator-error.js';
import { CLASSIFICATIONS } from '../../documents/store/index.js';
import { optionalOrganization, organizationSlug, requireThat } from '../organizations/index.js';
import { approve, reject } from './approve.js';
import { Decision, decisionOf, proposalId } from './present.js';
import { standingInReview } from './standing.js';

const LONGEST_NOTE = 2000;
const MOST_AT_ONCE = 500;

export const approveRevision = operation({
  name: 'approve_revision',
  summary:
    'Publish a proposal, whole or only some of its hunks. Read it with get_review first. If the document has ' +
    'changed since, the two are merged. Where they conflict the outcome is stale, so name the clean hunks. You cannot approve what ' +
    'came from the person whose credential you use.',
  route: 'POST /reviews/:proposal_id/approve',
  access: knowledge('approve', ['organization']),
  effect: 'update',
  input: z.object({
    org: optionalOrganization,
    proposal_id: proposalId,
    hunks: z
      .array(z.int().min(0))
      .optional()
      .describe('The indexes, from 0, of the hunks to accept. Left out, all.'),
    if_none: z
      .enum(['reject', 'refuse'])
      .default('reject')
      .describe('What an empty list of hunks does: rejects the proposal, or is an error and leaves it open.'),
    note: text(LONGEST_NOTE).optional().describe('For the proposer.'),
    classification: z.enum(CLASSIFICATIONS).optional().describe('Left out, the accepted text decides.'),
    keep_both: z
      .boolean()
      .optional()
      .describe('Where the path of a new document is taken: publish it beside the other.'),
  }),
  output: Decision,
  run: async (context, input) =>
    decisionOf(await approve(context, await standingInReview(context, input.org), input)),
});

export const rejectRevision = operation({
  name: 'reject_revision',
  summary: 'Turn a proposal down for good, with a note that tells its proposer why.',
  route: 'POST /reviews/:proposal_id/reject',
  access: knowledge('approve', ['organization']),
  effect: 'update',
  input: z.object({
    org: optionalOrganization,
    proposal_id: proposalId,
    note: filledText(LONGEST_NOTE).describe('Why, for the proposer.'),
  }),
  output: Decision,
  run: async (context, input) =>
    decisionOf(await reject(context, await standingInReview(context, input.org), input)),
});

export const approveInBrowser = operation({
  ...approveRevision,
  name: 'proposal_approve',
  summary: 'Publish a proposal, whole or only some of its hunks. In a browser, that may be your own agent’s.',
  route: 'POST /organizations/:org/proposals/:proposal_id/approve',
  access: membersInBrowser,
});

export const approveSeveral = operation({
  name: 'proposal_approve_many',
  summary:
    'Publish several proposals whole, such as the drafts of one import. One that fails stops no other.',
  route: 'POST /organizations/:org/approvals',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ org: organizationSlug, proposal_ids: z.array(proposalId).min(1).max(MOST_AT_ONCE) }),
  output: z.object({
    applied: z.array(z.int()),
    left: z.array(z.int()).describe('Those that conflict, clash or were settled. Open each to see why.'),
  }),
  async run(context, { org, proposal_ids }) {
    const standing = await standingInReview(context, org);
    requireThat(standing, 'approve');
    const [applied, left]: [number[], number[]] = [[], []];
    for (const proposal_id of new Set(proposal_ids)) {
      const decided = await approve(context, standing, { proposal_id, spare_clean_hunks: true }).catch(
        only(OperationError),
      );
      (decided?.outcome === 'applied' ? applied : left).push(proposal_id);
    }
    return { applied, left };
  },
});

export const rejectInBrowser = operation({
  ...rejectRevision,
  name: 'proposal_reject',
  route: 'POST /organizations/:org/proposals/:proposal_id/reject',
  access: membersInBrowser,
});
