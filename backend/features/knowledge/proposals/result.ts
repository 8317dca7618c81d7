import { z } from 'zod';
import { knowledge, operation, type Access, type Context } from '../../../core/index.js';
import { optionalOrganization, standingOf } from '../organizations/index.js';
import { topicOf } from './events.js';
import { Message, messagesOf } from './messages.js';
import { proposalId } from './present.js';
import { OUTCOMES, STALE_REASONS } from './proposal.js';
import { reviewPathOf } from './standing.js';
import { findProposal, ownProposals } from './visibility.js';

const LONGEST_WAIT_SECONDS = 25;

const Question = z.object({
  org: optionalOrganization,
  proposalId: proposalId.describe('The suggestionId.'),
});

const Result = z.object({
  proposalId: z.int(),
  path: z.string(),
  outcome: z.enum(OUTCOMES),
  staleReason: z.enum(STALE_REASONS).nullable(),
  totalHunks: z.int(),
  acceptedHunks: z
    .array(z.int())
    .describe('Indexes from 0. Each run of changed lines is a hunk, in the order of the file.'),
  resultingDocVersion: z.int().nullable(),
  reviewerNote: z.string().nullable(),
  messages: z.array(Message),
  reviewUrl: z.string(),
});
type Result = z.input<typeof Result>;

// Whoever may propose may learn what came of it.
const proposers: Access = { ...knowledge('read'), scopes: ['read', 'write'] };

async function resultOf(context: Context, question: z.infer<typeof Question>): Promise<Result> {
  const standing = await standingOf(context, question.org, null);
  const proposal = await findProposal(context, ownProposals(standing, context.actor), question.proposalId);
  return {
    proposalId: proposal.id,
    path: proposal.path,
    outcome: proposal.outcome,
    staleReason: proposal.stale_reason,
    totalHunks: proposal.hunk_count,
    acceptedHunks: proposal.accepted_hunks,
    resultingDocVersion: proposal.resulting_version,
    reviewerNote: proposal.reviewer_note,
    messages: await messagesOf(context.db, proposal),
    reviewUrl: context.url(reviewPathOf(standing.organization, proposal.id)),
  };
}

function hasNews({ outcome, messages }: Result, afterMessageId: number | undefined): boolean {
  const seen = afterMessageId ?? messages.findLast(({ role }) => role === 'agent')?.id ?? 0;
  return outcome !== 'open' || messages.some(({ id, role }) => id > seen && role !== 'agent');
}

export const getProposalResult = operation({
  name: 'get_proposal_result',
  summary:
    'Where one of your proposals stands now, with its messages. To wait for news, use await_proposal_review.',
  route: 'GET /suggestions/:proposalId',
  access: proposers,
  effect: 'read',
  input: Question,
  output: Result,
  run: resultOf,
});

export const awaitProposalReview = operation({
  name: 'await_proposal_review',
  summary:
    'Wait for a decision on one of your proposals, or for a message from its reviewer. Answer a question with ' +
    `reply_to_proposal. After ${LONGEST_WAIT_SECONDS} seconds at most it returns with timedOut: call it again, or go on with other work.`,
  route: 'GET /suggestions/:proposalId/wait',
  access: proposers,
  effect: 'read',
  input: Question.extend({
    afterMessageId: z
      .int()
      .min(0)
      .optional()
      .describe('The last message that you have seen. Left out, your own last one.'),
    timeoutSeconds: z.number().min(0).optional().describe(`${LONGEST_WAIT_SECONDS} unless you ask for less.`),
  }),
  output: Result.extend({ timedOut: z.boolean() }),
  async run(context, { afterMessageId, timeoutSeconds = LONGEST_WAIT_SECONDS, ...question }) {
    const deadline = Date.now() + Math.min(timeoutSeconds, LONGEST_WAIT_SECONDS) * 1000;
    using watch = context.live.watch(topicOf(question.proposalId), context.signal);
    let result = await resultOf(context, question);
    while (!hasNews(result, afterMessageId)) {
      if (!(await watch.changed(Math.max(0, deadline - Date.now())))) return { ...result, timedOut: true };
      result = await resultOf({ ...context, actor: await context.currentActor() }, question);
    }
    return { ...result, timedOut: false };
  },
});
