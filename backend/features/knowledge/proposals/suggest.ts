import { z } from 'zod';
import { Conflict, Invalid, knowledge, operation } from '../../../core/index.js';
import type { Database } from '../../../platform/database/index.js';
import { absenceOf, documentPath, lookUpDocument, slugOf } from '../../documents/store/index.js';
import { optionalOrganization, standingOf, type Standing } from '../organizations/index.js';
import { proposerNote } from './concepts.js';
import { receiptOf } from './present.js';
import { inTurn, propose, type Draft } from './propose.js';

export const baseVersion = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

/** Refuses an edit of anything but the current version. Left out, that is what it is taken to be. */
export async function checkBase(
  db: Database,
  { reach }: Standing,
  { path, base }: Pick<Draft, 'path' | 'base'>,
  version: number | undefined,
): Promise<void> {
  const currentVersion = base?.version ?? 0;
  if (version === undefined || version === currentVersion) return;
  if (!base) throw await absenceOf(db, reach, { path });
  const key = version === 0 ? 'documents:already_there' : 'proposals:old_base';
  throw new Conflict(key, { path: base.path, currentVersion }, { currentVersion });
}

export const suggestEdit = operation({
  name: 'suggest_edit',
  summary:
    'Propose a new text for a document, or a new document. Read it first, and send all of it back with only your ' +
    'changes: a reviewer accepts them hunk by hunk. Then call await_proposal_review, and pass reviewUrl on to your user.',
  route: 'POST /suggestions',
  access: knowledge('write'),
  effect: 'create',
  input: z.object({
    org: optionalOrganization,
    path: documentPath.optional().describe('The document’s path. Give this or slug.'),
    slug: documentPath.optional().describe('The document’s slug.'),
    proposedMarkdown: z.string().min(1).describe('The whole file, with its front matter.'),
    baseDocVersion: baseVersion.describe('The version that you read, or 0 for a new document.'),
    note: proposerNote,
  }),
  output: z.object({
    suggestionId: z
      .int()
      .nullable()
      .describe('Other tools take it as proposalId. Null where nothing differs.'),
    reviewUrl: z.string().nullable(),
  }),
  async run(context, input) {
    const standing = await standingOf(context, input.org, 'write');
    const path = input.path ?? (input.slug && `${slugOf(input.slug)}.md`);
    if (!path) throw new Invalid('path', 'proposals:path_or_slug');
    return inTurn(context, standing, async (tx) => {
      const base = await lookUpDocument(tx.db, standing.reach, { path });
      await checkBase(tx.db, standing, { path, base }, input.baseDocVersion);
      const id = await propose(tx, standing, {
        path,
        base,
        content: input.proposedMarkdown,
        note: input.note,
      });
      return { suggestionId: id, reviewUrl: receiptOf(tx, standing, id).review_url };
    });
  },
});
