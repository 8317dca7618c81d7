import { z } from 'zod';
import {
  download,
  eventStream,
  membersInBrowser,
  operation,
  OperationError,
  type Context,
} from '../../../core/index.js';
import { organizationSlug } from '../organizations/index.js';
import { topicOf } from './events.js';
import { proposalId } from './present.js';
import { ProposalMessage } from './proposal.js';
import { standingInReview } from './standing.js';
import { findProposal, followedProposals } from './visibility.js';

const HEARTBEAT_MS = 25_000;

const Subject = z.object({ org: organizationSlug, proposal_id: proposalId });
type Subject = z.infer<typeof Subject>;

async function stateOf(context: Context, subject: Subject): Promise<object> {
  const visible = followedProposals(await standingInReview(context, subject.org), context.actor);
  const { id, outcome } = await findProposal(context, visible, subject.proposal_id);
  return { outcome, message_count: await context.db.orm.countBy(ProposalMessage, { proposal_id: id }) };
}

async function* changes(context: Context, subject: Subject): AsyncGenerator<object | null> {
  using watch = context.live.watch(topicOf(subject.proposal_id), context.signal);
  try {
    for (let changed = true; !watch.closed; changed = await watch.changed(HEARTBEAT_MS)) {
      yield changed ? await stateOf({ ...context, actor: await context.currentActor() }, subject) : null;
    }
  } catch (error) {
    // Access has ended, and the stream ends with it.
    if (!(error instanceof OperationError)) throw error;
  }
}

export const watchProposal = operation({
  name: 'proposal_watch',
  summary: 'Server-sent events: a proposal’s outcome and number of messages, now and whenever they change.',
  route: 'GET /organizations/:org/proposals/:proposal_id/events',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: Subject,
  output: download,
  async run(context, subject) {
    await stateOf(context, subject);
    return eventStream(changes(context, subject));
  },
});
