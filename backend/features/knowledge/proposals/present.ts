import { z } from 'zod';
import { author, authorWithId, id, time, type App, type Author } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { CLASSIFICATIONS, NO_LOCALE } from '../../documents/store/index.js';
import { type Standing } from '../organizations/index.js';
import { OUTCOMES, STALE_REASONS, type Proposal } from './proposal.js';
import { reviewPathOf } from './standing.js';

export const proposalId = id.describe('The id of a proposal.');

export const Receipt = z.object({
  proposal_id: z.int().nullable().describe('Null where nothing differs.'),
  review_url: z.string().nullable().describe('Where a person reviews it.'),
});

export const receiptOf = (
  { url }: App,
  standing: Standing,
  proposal_id: number | null,
): z.infer<typeof Receipt> => ({
  proposal_id,
  review_url: proposal_id === null ? null : url(reviewPathOf(standing.organization, proposal_id)),
});

export const Decision = z.object({
  proposal_id: z.int(),
  path: z.string(),
  outcome: z.enum(OUTCOMES),
  stale_reason: z.enum(STALE_REASONS).nullable(),
  accepted_hunks: z.array(z.int()),
  resulting_version: z.int().nullable(),
  reviewer_note: z.string().nullable(),
});

export const decisionOf = (proposal: Proposal): z.infer<typeof Decision> => ({
  ...proposal,
  proposal_id: proposal.id,
});

export const ProposalSummary = Decision.extend({
  title: z.string(),
  locale: z.string().nullable().describe('For a page of the manual: the language of the text.'),
  base_version: z.int().describe('0 for a new document.'),
  classification: z.enum(CLASSIFICATIONS),
  hunk_count: z.int(),
  message_count: z.int(),
  note: z.string().nullable().describe('The proposer’s reason.'),
  source: z.string().nullable().describe('The file, address or post that it was drafted from.'),
  author,
  credential_name: z.string().nullable().describe('The token or key that it came through.'),
  reviewer: author,
  created_at: time,
  settled_at: time.nullable(),
  review_url: z.string(),
});

export type SummaryRow = Omit<Proposal, 'content' | 'hunk_places'> & {
  author: Author;
  reviewer: Author;
  credential_name: string | null;
  message_count: number;
};

export const selectSummaries = sql`
  SELECT p.id, p.path, p.title, nullif(p.locale, ${NO_LOCALE}) AS locale, p.base_version, p.classification, p.hunk_count, p.note, p.source, p.created_at,
    p.outcome, p.stale_reason, p.accepted_hunks, p.resulting_version, p.reviewer_note, p.settled_at,
    p.author_id, p.reviewer_id, ${authorWithId('p.author_id')} AS author, ${authorWithId('p.reviewer_id')} AS reviewer,
    c.name AS credential_name,
    (SELECT count(*)::int FROM proposal_messages WHERE proposal_id = p.id) AS message_count
  FROM proposals p LEFT JOIN credentials c ON c.id = p.credential_id`;

export const summaryOf = (
  { url }: App,
  standing: Standing,
  row: SummaryRow,
): z.input<typeof ProposalSummary> => ({
  ...row,
  proposal_id: row.id,
  review_url: url(reviewPathOf(standing.organization, row.id)),
});

export async function loadSummary(
  app: App,
  standing: Standing,
  { id }: Proposal,
): Promise<z.input<typeof ProposalSummary>> {
  return summaryOf(app, standing, await app.db.one<SummaryRow>(sql`${selectSummaries} WHERE p.id = ${id}`));
}
