import { Conflict, Forbidden, Invalid, type Context } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { addToCollection } from '../collections/index.js';
import {
  isLowered,
  readDocumentFile,
  saveRevision,
  type Classification,
  mergeHunks,
} from '../../documents/store/index.js';
import { requireThat, type Standing } from '../organizations/index.js';
import { compare, conflictingHunks, type Comparison } from './comparison.js';
import { classificationOf } from './compose.js';
import type { Proposal } from './proposal.js';
import { inTurn } from './propose.js';
import { checkOpen, settle, type Settlement } from './settle.js';
import { checkMayClassify } from './standing.js';
import { findProposal, reviewableProposals } from './visibility.js';

export interface Approval {
  proposal_id: number;
  /** Left out, all of them. */
  hunks?: number[];
  if_none?: 'reject' | 'refuse';
  note?: string;
  classification?: Classification;
  keep_both?: boolean;
  /** Left out, true for whoever chooses hunks. */
  spare_clean_hunks?: boolean;
}

export function approve(context: Context, standing: Standing, approval: Approval): Promise<Proposal> {
  return decide(context, standing, approval, async (tx, proposal) => {
    if (tx.actor.bearer && proposal.author_id === tx.actor.user?.id)
      throw new Forbidden('proposals:own_work');
    const { hunk_count } = proposal;
    const accepted = [...new Set(approval.hunks ?? Array(hunk_count).keys())].sort((a, b) => a - b);
    if (accepted.some((index) => index >= hunk_count)) {
      throw new Invalid('hunks', 'proposals:no_such_hunk', { last: hunk_count - 1 });
    }
    if (accepted.length === 0 && approval.if_none === 'refuse') throw new Conflict('proposals:none_chosen');
    if (accepted.length === 0) return { outcome: 'rejected' };
    return publish(tx, standing, proposal, {
      spare_clean_hunks: Boolean(approval.hunks),
      ...approval,
      hunks: accepted,
    });
  });
}

export function reject(
  context: Context,
  standing: Standing,
  rejection: Pick<Approval, 'proposal_id' | 'note'>,
): Promise<Proposal> {
  return decide(context, standing, rejection, () => Promise.resolve({ outcome: 'rejected' }));
}

function decide(
  context: Context,
  standing: Standing,
  { proposal_id, note }: Approval,
  work: (context: Context, proposal: Proposal) => Promise<Settlement>,
): Promise<Proposal> {
  requireThat(standing, 'approve');
  return inTurn(context, standing, async (tx) => {
    const proposal = await findProposal(tx, reviewableProposals(standing), proposal_id);
    checkOpen(proposal);
    const settlement = {
      ...(await work(tx, proposal)),
      reviewer_id: tx.actor.user?.id,
      reviewer_note: note || null,
    };
    await settle(tx, proposal_id, settlement);
    return { ...proposal, ...settlement, reviewer_id: settlement.reviewer_id ?? null };
  });
}

async function publish(
  context: Context,
  standing: Standing,
  proposal: Proposal,
  approval: Approval & { hunks: number[] },
): Promise<Settlement> {
  const comparison = await compare(context, standing, proposal);
  const { baseline, hunks, current } = comparison;
  const path = pathFor(proposal, comparison, approval);
  const accepted = approval.hunks.flatMap((index) => hunks[index] ?? []);
  const content = mergeHunks(baseline, current?.file.text ?? '', accepted);
  if (content === null && approval.spare_clean_hunks) keepCleanHunksOpen(comparison);
  if (path === null || content === null) return { outcome: 'stale', stale_reason: 'conflict' };

  const whole = accepted.length === hunks.length;
  const counts = { id: proposal.id, accepted: accepted.length, total: hunks.length };
  const { document } = await saveRevision(context, {
    organization_id: proposal.organization_id,
    path,
    locale: proposal.locale,
    content,
    base_version: current?.version ?? 0,
    classification: approval.classification ?? classificationOf(readDocumentFile(content), current),
    // The proposer's note speaks of all the hunks.
    note: whole ? (proposal.note ?? proposal.source) : translate(context.locale, 'proposals:partly', counts),
    author: { user_id: proposal.author_id, credential_id: proposal.credential_id },
    reviewer_id: context.actor.user?.id,
    check: (_, classification) => checkMayClassify(standing, current, classification),
  });
  if (!current && proposal.collection_id) await addToCollection(context, proposal.collection_id, document.id);
  return {
    outcome: whole ? 'applied' : 'partially_applied',
    accepted_hunks: approval.hunks,
    resulting_version: document.version,
    document_id: document.id,
    path: document.path,
    slug: document.slug,
  };
}

/** Stale is for good, so it is only for a proposal of which nothing can be published. */
function keepCleanHunksOpen(comparison: Comparison): void {
  const conflicting_hunks = conflictingHunks(comparison);
  if (conflicting_hunks.length < comparison.hunks.length)
    throw new Conflict('proposals:some_conflict', {}, { conflicting_hunks });
}

/** A new document never overwrites. Null where another was simply published first. */
function pathFor(proposal: Proposal, { clash }: Comparison, { keep_both }: Approval): string | null {
  if (!clash) return proposal.path;
  if (keep_both) return `${proposal.slug}-${proposal.id}.md`;
  if (clash.created_at >= proposal.created_at && !isLowered(clash.classification, proposal.classification))
    return null;
  // Not stale: that would tell the proposer of a document beyond their reach.
  throw new Conflict('proposals:clash', { path: clash.path });
}
