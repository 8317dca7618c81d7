import { z } from 'zod';
import {
  authorWithId,
  Conflict,
  filledText,
  knowledge,
  membersInBrowser,
  operation,
  time,
  type Author,
  type Context,
} from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import { optionalOrganization, organizationSlug, standingOf } from '../organizations/index.js';
import { topicOf } from './events.js';
import { proposalId } from './present.js';
import { ProposalMessage, ROLES, type Proposal } from './proposal.js';
import { inTurn } from './propose.js';
import { checkOpen } from './settle.js';
import { standingInReview } from './standing.js';
import { chargeDraft } from './storage.js';
import { findProposal, followedProposals, mayReview, ownProposals } from './visibility.js';

/** A message as agents see it, with no name on it. */
export const Message = z.object({
  id: z.int(),
  role: z.enum(ROLES).describe('author is the proposer, in a browser.'),
  body: z.string(),
  createdAt: time,
});

type MessageRow = z.input<typeof Message> & { author: Author };

export function messagesOf(db: Database, { id }: Proposal): Promise<MessageRow[]> {
  return db.rows<MessageRow>(sql`
    SELECT m.id, m.role, m.body, m.created_at AS "createdAt", ${authorWithId('m.author_id')} AS author
    FROM proposal_messages m WHERE m.proposal_id = ${id} ORDER BY m.id`);
}

async function addMessage(
  context: Context,
  proposal: Proposal,
  { role, body }: Pick<MessageRow, 'role' | 'body'>,
): Promise<z.input<typeof Message>> {
  const { db, actor, config } = context;
  checkOpen(proposal);
  const author_id = actor.user?.id ?? null;
  const thread = await messagesOf(db, proposal);
  const last = thread.at(-1);
  if (last?.role === role && (last.author?.id ?? null) === author_id && last.body === body) return last;
  // The whole thread comes in every result, so it has to fit one.
  if (Buffer.byteLength(JSON.stringify([thread, body])) > config.limits.tool_result_bytes / 2) {
    throw new Conflict('proposals:thread_full');
  }

  await chargeDraft(context, proposal.organization_id, Buffer.byteLength(body));
  const createdAt = new Date();
  const message = { proposal_id: proposal.id, role, author_id, body, created_at: createdAt };
  const { id } = await db.orm.save(ProposalMessage, message, { transaction: false });
  await context.live.publish(db, topicOf(proposal.id));
  await context.emit('proposal.discussed', { proposal_id: proposal.id, by_reviewer: role === 'reviewer' });
  return { id, role, body, createdAt };
}

export const replyToProposal = operation({
  name: 'reply_to_proposal',
  summary:
    'Write to the reviewer of one of your open proposals, such as to answer a question. Then call ' +
    'await_proposal_review again. To change the proposed text, make a new proposal instead.',
  route: 'POST /suggestions/:proposalId/messages',
  access: knowledge('write'),
  effect: 'create',
  input: (limits) =>
    z.object({
      org: optionalOrganization,
      proposalId,
      body: filledText(limits.comment_characters).describe('Markdown.'),
    }),
  output: Message,
  async run(context, input) {
    const standing = await standingOf(context, input.org, 'write');
    return inTurn(context, standing, async (tx) => {
      const proposal = await findProposal(tx, ownProposals(standing, tx.actor), input.proposalId);
      return addMessage(tx, proposal, { role: tx.actor.bearer ? 'agent' : 'author', body: input.body });
    });
  },
});

export const discussProposal = operation({
  name: 'proposal_discuss',
  summary: 'Add a message to an open proposal, as its reviewer or its author.',
  route: 'POST /organizations/:org/proposals/:proposal_id/messages',
  access: membersInBrowser,
  effect: 'create',
  input: (limits) =>
    z.object({ org: organizationSlug, proposal_id: proposalId, body: filledText(limits.comment_characters) }),
  output: Message,
  async run(context, input) {
    const standing = await standingInReview(context, input.org);
    return inTurn(context, standing, async (tx) => {
      const proposal = await findProposal(tx, followedProposals(standing, tx.actor), input.proposal_id);
      const role = (await mayReview(tx, standing, proposal.id)) ? 'reviewer' : 'author';
      return addMessage(tx, proposal, { role, body: input.body });
    });
  },
});
