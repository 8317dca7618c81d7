import type { Context } from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import { idsOf } from '../../../platform/lists.js';
import { lookUpDocument, slugOf } from '../../documents/store/index.js';
import type { Standing } from '../organizations/index.js';
import {
  approve,
  clearedProposals,
  composeFile,
  inTurn,
  makeStale,
  ownProposals,
  propose,
} from '../proposals/index.js';
import type { Draft, Proposal } from '../proposals/index.js';
import { ImportDraft, type ImportJob } from './job.js';
import { findMatch, SAME_SOURCE } from './match/find.js';
import { overlap } from './match/weave.js';
import type { Piece } from './pieces.js';

export interface Run {
  job?: Pick<ImportJob, 'id' | 'publish'>;
  /** Reviewers hear of an import's first proposal, not of each. */
  quiet: boolean;
}

/** Over `import_drafts d` and `proposals p`: what this person, or this service, has imported and still stands. */
function importedBefore({ actor }: Context, standing: Standing): Sql {
  const submitter = actor.user
    ? sql`p.author_id = ${actor.user.id}`
    : sql`p.credential_id = ${actor.bearer?.id}`;
  return all(submitter, clearedProposals(standing), sql`p.outcome <> 'stale' AND p.content IS NOT NULL`);
}

const drafts = sql`import_drafts d JOIN proposals p ON p.id = d.proposal_id`;

// Once the document has moved on from an approved draft, the same material may change it again.
const stillAnswered = sql`NOT EXISTS (SELECT FROM current_documents document
  WHERE document.id = p.document_id AND document.version > p.resulting_version)`;

async function isDrafted(
  context: Context,
  standing: Standing,
  { job }: Run,
  fingerprint: Buffer,
): Promise<boolean> {
  const found = await context.db.run(sql`
    SELECT FROM ${drafts} WHERE d.fingerprint = ${fingerprint}
      AND (d.job_id = ${job?.id ?? null} OR ${all(importedBefore(context, standing), stillAnswered)}) LIMIT 1`);
  return found > 0;
}

/** The proposal and its fingerprint commit together, so a job that is killed and run again makes no copy. */
export async function recordDraft(
  context: Context,
  standing: Standing,
  run: Run,
  {
    fingerprint,
    place,
    edition,
    ...draft
  }: Draft & { fingerprint: Buffer; place?: string; edition?: string },
): Promise<number | null> {
  if (await isDrafted(context, standing, run, fingerprint)) return null;
  const inOrganization = sql`document.organization_id = ${standing.organization.id}`;
  const publish =
    run.job?.publish &&
    standing.scopes.includes('approve') &&
    !(await lookUpDocument(context.db, inOrganization, draft));
  const proposal_id = await propose(context, standing, { ...draft, quiet: run.quiet || publish });
  if (proposal_id === null) return null;
  await context.db.orm.upsert(
    ImportDraft,
    { proposal_id, job_id: run.job?.id, fingerprint, place, edition },
    ['fingerprint', 'proposal_id'],
  );
  if (publish) await approve(context, standing, { proposal_id });
  else run.quiet = true;
  return proposal_id;
}

/** Proposes a piece as an edit of the document that it is a version of, or as a new one. Null if it is known. */
export async function draftPiece(
  context: Context,
  standing: Standing,
  run: Run,
  piece: Piece,
): Promise<number | null> {
  const { db } = context;
  const { source, place, fingerprint } = piece;
  if (await isDrafted(context, standing, run, fingerprint)) return null;
  const earlier = await db.rows<Proposal>(sql`
    SELECT p.* FROM ${drafts} WHERE d.place = ${place} AND ${importedBefore(context, standing)}
      AND (p.outcome = 'open' OR (p.base_version = 0 AND p.document_id IS NOT NULL))
      AND (d.job_id = ${run.job?.id ?? null}) IS NOT TRUE ORDER BY p.id DESC LIMIT 5`);
  const made = earlier.find(({ outcome }) => outcome !== 'open');
  // However alike two chapters of one book are, the second is no edit of the first.
  const others = sql`document.id NOT IN (
    SELECT p.document_id FROM ${drafts} WHERE d.job_id = ${run.job?.id ?? null} AND p.base_version = 0 AND p.document_id IS NOT NULL)`;
  const match = await findMatch(
    context,
    { ...standing, reach: all(standing.reach, others) },
    piece,
    made?.document_id ?? null,
  );
  const content = match
    ? composeFile(match.base.file, match.isEdition ? piece.ownFields : {}, match.body)
    : composeFile(undefined, piece.fields, piece.body);
  if (match && content === composeFile(match.base.file, {}, match.base.file.body)) return null;
  const outdated = earlier.filter((proposal) => overlap(proposal.content ?? '', piece.body) >= SAME_SOURCE);

  return inTurn(context, standing, async (tx) => {
    await makeStale(
      tx,
      all(sql`p.id = ANY(${idsOf(outdated)})`, ownProposals(standing, tx.actor)),
      'replaced',
    );
    const path = match?.base.path ?? (await freePath(tx, standing, piece));
    const note = match?.overruled
      ? translate(tx.locale, 'imports:overruled', { count: match.overruled })
      : undefined;
    const draft = { path, base: match?.base, content, source, note };
    return recordDraft(tx, standing, run, { ...draft, place, fingerprint, edition: match && piece.body });
  });
}

// Free as far as the submitter can tell. A clash beyond that is for a reviewer to see.
async function freePath(
  { db, actor }: Context,
  standing: Standing,
  { path, fingerprint }: Piece,
): Promise<string> {
  const slug = slugOf(path);
  const taken =
    (await lookUpDocument(db, standing.reach, { path })) ??
    (await db.first(sql`
      SELECT FROM proposals p WHERE p.outcome = 'open' AND p.slug = ${slug} AND ${ownProposals(standing, actor)} LIMIT 1`));
  return taken ? `${slug}-${fingerprint.toString('hex', 0, 3)}.md` : path;
}
