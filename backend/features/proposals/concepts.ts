import { z } from 'zod';
import { Conflict, knowledge, operation, text } from '../../core/index.js';
import { all, sql } from '../../platform/database/index.js';
import { documentPath, lookUpDocument, slugOf, splitFrontMatter } from '../documents/index.js';
import type { DocumentFile, FrontMatter } from '../documents/index.js';
import { optionalOrganization, standingOf } from '../organizations/index.js';
import { composeFile } from './compose.js';
import { Receipt, receiptOf } from './present.js';
import { inTurn, propose } from './propose.js';
import { makeStale } from './settle.js';
import { clearedProposals, madeBy } from './visibility.js';

export const proposerNote = text(2000).optional().describe('Why, in a sentence or two, for the reviewer.');

const Concept = z.object({
  org: optionalOrganization,
  path: documentPath.describe('Such as policies/refunds.md.'),
  frontmatter: z
    .looseObject({})
    .meta({ additionalProperties: true })
    .optional()
    .describe(
      'title, type, tags, classification (public, internal, confidential or restricted) and any others.',
    ),
  body: z.string().describe('The whole text, in Markdown.'),
  note: proposerNote,
});

// Agents often leave the front matter at the top of the body.
function fileOf(base: DocumentFile | undefined, fields: FrontMatter | undefined, written: string): string {
  const { frontMatter, body } = splitFrontMatter(written);
  return composeFile(base, { ...frontMatter, ...fields }, body);
}

export const proposeConcept = operation({
  name: 'propose_concept',
  summary:
    'Propose a new document. Search first: to change one that exists, use update_concept. Nobody reads it until ' +
    'a reviewer approves, so pass review_url on to your user.',
  route: 'POST /concepts',
  access: knowledge('write', ['organization']),
  effect: 'create',
  input: Concept,
  output: Receipt,
  async run(context, input) {
    const standing = await standingOf(context, input.org, 'write');
    const { path, frontmatter, body, note } = input;
    return inTurn(context, standing, async (tx) => {
      if (await lookUpDocument(tx.db, standing.reach, { path }))
        throw new Conflict('proposals:exists', { path });
      const content = fileOf(undefined, frontmatter, body);
      return receiptOf(tx, standing, await propose(tx, standing, { path, base: undefined, content, note }));
    });
  },
});

export const updateConcept = operation({
  name: 'update_concept',
  summary:
    'Propose a new text for the document at a path; read it with get_concept first. Front matter that you leave ' +
    'out is kept, and null removes a field. Your earlier open proposal for the path becomes stale.',
  route: 'PUT /concepts/*path',
  access: knowledge('write', ['organization']),
  effect: 'update',
  input: Concept,
  output: Receipt,
  async run(context, input) {
    const standing = await standingOf(context, input.org, 'write');
    const { path, frontmatter, body, note } = input;
    return inTurn(context, standing, async (tx) => {
      const base = await lookUpDocument(tx.db, standing.reach, { path });
      const id = await propose(tx, standing, {
        path,
        base,
        content: fileOf(base?.file, frontmatter, body),
        note,
      });
      const others = sql`p.slug = ${base?.slug ?? slugOf(path)} AND p.id IS DISTINCT FROM ${id}`;
      await makeStale(tx, all(clearedProposals(standing), madeBy(tx.actor), others), 'replaced');
      return receiptOf(tx, standing, id);
    });
  },
});
