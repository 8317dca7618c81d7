import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { membersInBrowser, operation, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  CLASSIFICATIONS,
  documentPath,
  lookUpDocument,
  moreGuarded,
  readDocumentFile,
  saveRevision,
} from '../../documents/store/index.js';
import { organizationSlug, standingOf } from '../organizations/index.js';
import { classificationOf, composeFile, inStyleOf } from './compose.js';
import { proposerNote } from './concepts.js';
import { Receipt, receiptOf } from './present.js';
import { inTurn, propose } from './propose.js';
import { checkMayClassify, reviews } from './standing.js';
import { baseVersion, checkBase } from './suggest.js';

const Target = z.object({
  org: organizationSlug,
  path: documentPath,
  base_version: baseVersion.optional().describe('The version that you edited, or 0 for a new document.'),
  classification: z.enum(CLASSIFICATIONS).optional().describe('Left out, the front matter decides.'),
  note: proposerNote,
});

const Written = Receipt.extend({
  outcome: z.enum(['saved', 'proposed', 'unchanged']),
  path: z.string(),
  version: z.int().describe('The approved version now: 0 while a new document waits for review.'),
  classification: z.enum(CLASSIFICATIONS),
  classification_kept: z.boolean().describe('The upload asked for a lower one, which it never gets.'),
});

/** `typed` text takes the line endings of the file that it replaces. An upload is kept byte for byte. */
async function write(
  context: Context,
  target: z.infer<typeof Target>,
  given: { typed: string } | { uploaded: Buffer },
): Promise<z.infer<typeof Written>> {
  const standing = await standingOf(context, target.org, 'write');
  const { path, note } = target;
  return inTurn(context, standing, async (tx) => {
    const base = await lookUpDocument(tx.db, standing.reach, { path });
    await checkBase(tx.db, standing, { path, base }, target.base_version);
    const file = readDocumentFile('typed' in given ? inStyleOf(base?.file, given.typed) : given.uploaded);
    const asked = target.classification ?? classificationOf(file, base);
    // Whoever uploads a folder does not see what each of its documents has been raised to.
    const classification = 'uploaded' in given ? moreGuarded(asked, base?.classification) : asked;
    const result = { classification, classification_kept: classification !== asked };
    const inOrganization = sql`document.organization_id = ${standing.organization.id}`;

    // At a path beyond their reach, a reviewer proposes like anyone else.
    if (reviews(standing) && (base || !(await lookUpDocument(tx.db, inOrganization, { path })))) {
      checkMayClassify(standing, base, classification);
      const revision = {
        organization_id: standing.organization.id,
        path,
        content: file.bytes,
        classification,
        note,
      };
      const { document, changed } = await saveRevision(tx, revision);
      const outcome = changed ? 'saved' : 'unchanged';
      return { ...document, ...receiptOf(tx, standing, null), ...result, outcome };
    }

    // A reviewer must see a new classification in the diff.
    const stated = classification === classificationOf(file, base);
    const content = stated ? file.text : composeFile(file, { classification }, file.body);
    const id = await propose(tx, standing, { path, base, content, note });
    const outcome = id === null ? 'unchanged' : 'proposed';
    return {
      ...receiptOf(tx, standing, id),
      ...result,
      outcome,
      path: base?.path ?? path,
      version: base?.version ?? 0,
    };
  });
}

export const writeDocument = operation({
  name: 'document_write',
  summary:
    'Write a document in the browser. An owner’s or reviewer’s text is approved at once; a writer’s is a proposal.',
  route: 'PUT /organizations/:org/documents/*path',
  access: membersInBrowser,
  effect: 'update',
  input: Target.extend({ content: z.string().describe('The whole file, with its front matter.') }),
  output: Written,
  run: (context, { content, ...target }) => write(context, target, { typed: content }),
});

export const uploadDocument = operation({
  name: 'document_upload',
  summary:
    'The same as document_write, for a Markdown file that is sent as the request’s body. It never lowers a classification.',
  route: 'PUT /organizations/:org/uploads/*path',
  access: membersInBrowser,
  effect: 'update',
  upload: (limits) => limits.tool_result_bytes,
  input: Target,
  output: Written,
  run: async (context, target) => write(context, target, { uploaded: await buffer(context.upload) }),
});
