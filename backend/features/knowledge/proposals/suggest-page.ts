import { z } from 'zod';
import {
  Conflict,
  filledText,
  Invalid,
  manualSuggesters,
  operation,
  perHour,
  spend,
} from '../../../core/index.js';
import { findPage, languageArgument, refuseGenerated, textFor } from '../../documents/manual/index.js';
import {
  applyEdits,
  changesOf,
  conflictsOf,
  documentPath,
  editsArgument,
  findRevision,
  mergeHunks,
  splitHunks,
  type LoadedDocument,
} from '../../documents/store/index.js';
import { requireVerified } from '../../people/accounts/index.js';
import { composeFile, inStyleOf } from './compose.js';
import { proposerNote } from './concepts.js';
import { Receipt, receiptOf } from './present.js';
import { inTurn, propose } from './propose.js';
import { standingInManual } from './standing.js';
import { baseVersion } from './suggest.js';

export const suggestManualEdit = operation({
  name: 'doc_suggest',
  summary:
    'Suggest an edit of a manual page, which the site’s administrators review. Read it with doc_detail, and give ' +
    'edits, or else the whole body. Pass review_url on to your user.',
  route: 'POST /docs/suggestions',
  access: manualSuggesters,
  effect: 'create',
  input: (limits) =>
    z.object({
      slug: documentPath,
      locale: languageArgument.optional().describe('A language’s tag. Left out, the page’s source language.'),
      edits: editsArgument.optional(),
      title: filledText(limits.title_characters).trim().optional(),
      body: z.string().min(1).optional().describe('The whole text, in place of edits.'),
      base_version: baseVersion
        .optional()
        .describe('The version that you edited. Later changes are merged in.'),
      seen_version: baseVersion
        .optional()
        .describe('After a CONFLICT, its current_version: where the two differ, your text holds.'),
      note: proposerNote,
    }),
  output: Receipt,
  run(context, { slug, locale, edits, title, body, base_version, seen_version, note }) {
    if (edits ? body : !body && !title) throw new Invalid('edits', 'proposals:edits_or_body');
    const standing = standingInManual(context);
    return inTurn(context, standing, async (tx) => {
      await requireVerified(tx);
      const page = await findPage(tx, slug);
      refuseGenerated(page);
      const base = locale ? textFor(page, locale) : page.source;
      const read = base_version ? await findRevision(tx.db, standing.reach, base, base_version) : base;
      const fields = title === read.title ? {} : { title };
      const edited = composeFile(read.file, fields, body ?? applyEdits(read.file.body, edits ?? []));
      const content = caughtUp(read.file.text, inStyleOf(read.file, edited), base, seen_version);
      await spend(tx, [perHour(`suggestions:${context.actor.user.id}`, tx.config.rates.posts_per_hour)]);
      return receiptOf(tx, standing, await propose(tx, standing, { path: base.path, base, content, note }));
    });
  },
});

/** The edited text, with what others have changed since it was read. */
function caughtUp(read: string, edited: string, current: LoadedDocument, seen: number | undefined): string {
  const since = splitHunks(read, current.file.text);
  const conflicts = conflictsOf(read, edited, since);
  const clashing = since.filter((_, index) => conflicts[index]);
  if (clashing.length > 0 && seen !== current.version) {
    const details = { current_version: current.version, changes: changesOf(read, clashing) };
    throw new Conflict('proposals:overtaken', {}, details);
  }
  return (
    mergeHunks(
      read,
      edited,
      since.filter((_, index) => !conflicts[index]),
    ) ?? edited
  );
}
