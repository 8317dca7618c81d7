import { Invalid, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  digestDocument,
  lockOrganization,
  NO_LOCALE,
  placesOf,
  slugOf,
  type LoadedDocument,
  splitHunks,
} from '../../documents/store/index.js';
import { requireClearance, requireThat, type Standing } from '../organizations/index.js';
import { classificationOf, inStyleOf } from './compose.js';
import { Proposal } from './proposal.js';
import { isManual } from './standing.js';
import { chargeDraft } from './storage.js';
import { madeBy } from './visibility.js';

export interface Draft {
  path: string;
  locale?: string;
  /** The document as the proposer may read it. With none, the proposal is for a new one, whatever holds its path. */
  base: LoadedDocument | undefined;
  content: string;
  note?: string;
  source?: string;
  quoted?: Pick<Proposal, 'source_post_id' | 'source_comment_id'>;
  quiet?: boolean;
}

/** Work on one organization's proposals and documents goes one at a time, so each sees what the last one left. */
export function inTurn<T>(
  context: Context,
  standing: Standing,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  return context.transaction(async (tx) => {
    await lockOrganization(tx.db, standing.organization.id);
    return work(tx);
  });
}

/** The only way that a proposal is made; call it `inTurn`. Null where nothing differs. A retry gets the first one. */
export async function propose(context: Context, standing: Standing, draft: Draft): Promise<number | null> {
  requireThat(standing, 'write');
  const { db, actor, config } = context;
  const { base } = draft;
  const path = base?.path ?? draft.path;
  const content = inStyleOf(base?.file, draft.content);
  if (content === base?.file.text) return null;
  if (!content.trim()) throw new Invalid('body', 'errors:required');
  const { file, title } = digestDocument(config.limits, path, content);
  const classification = isManual(standing.organization) ? 'public' : classificationOf(file, base);
  requireClearance(standing, classification);

  const place = {
    organization_id: standing.organization.id,
    slug: base?.slug ?? slugOf(path),
    locale: base?.locale ?? draft.locale ?? NO_LOCALE,
    base_version: base?.version ?? 0,
  };
  const earlier = await db.first<{ id: number }>(sql`
    SELECT p.id FROM proposals p WHERE p.outcome = 'open' AND ${madeBy(actor)} AND p.content = ${content}
      AND (p.organization_id, p.slug, p.locale, p.base_version)
        = (${place.organization_id}, ${place.slug}, ${place.locale}, ${place.base_version})`);
  if (earlier) return earlier.id;

  await chargeDraft(context, standing.organization.id, file.bytes.length);
  const hunks = splitHunks(base?.file.text ?? '', content);
  const { id } = await db.orm.save(
    Proposal,
    {
      ...place,
      path,
      title,
      content,
      classification,
      base_classification: base?.classification ?? classification,
      document_id: base?.id,
      collection_id: standing.collection_id,
      hunk_count: hunks.length,
      hunk_places: placesOf(hunks),
      note: draft.note || null,
      source: draft.source,
      ...draft.quoted,
      author_id: actor.user?.id,
      credential_id: actor.bearer?.id,
    },
    { transaction: false },
  );
  await context.emit('proposal.opened', { proposal_id: id, quiet: draft.quiet ?? false });
  return id;
}
