import { z } from 'zod';
import { author, authorWithId, fetchPage, NotFound, orderBy, time } from '../../../core/index.js';
import type { App, Page, PageArguments } from '../../../core/index.js';
import { sql, type Database, type Sql } from '../../../platform/database/index.js';
import { CLASSIFICATIONS } from './classification.js';
import { revisionContent, type CurrentDocument, type DocumentReach } from './current.js';
import { ORIGINS } from './entities.js';
import { readStoredFile, type DocumentFile } from './file.js';

export const RevisionSummary = z.object({
  version: z.int(),
  title: z.string(),
  classification: z.enum(CLASSIFICATIONS),
  size: z.int(),
  hash: z.string(),
  origin: z.enum(ORIGINS).describe('Written in Stoa, loaded from a file, or made by Stoa itself.'),
  author,
  by_agent: z.boolean(),
  reviewer: author.describe('Who approved it, if it was a proposal.'),
  note: z.string().nullable(),
  created_at: time,
});
export type RevisionSummary = z.input<typeof RevisionSummary>;

type Versioned = Pick<CurrentDocument, 'id' | 'locale'>;

const columns = sql`
  revision.version, revision.title, revision.classification, octet_length(${revisionContent('revision')}) AS size, revision.hash,
  revision.origin, ${authorWithId('revision.author_id')} AS author, revision.credential_id IS NOT NULL AS by_agent,
  revision.note, revision.created_at, ${authorWithId('revision.reviewer_id')} AS reviewer`;
const newestFirst = orderBy('version', 'DESC', { 'revision.version': 'int' });

/** An old revision takes clearance for what the document is now, and for what it was then. */
function revisionsOf({ id, locale }: Versioned, reach: DocumentReach): Sql {
  return sql`revision.document_id = ${id} AND revision.locale = ${locale} AND EXISTS (
    SELECT FROM current_documents document
    WHERE document.id = revision.document_id AND document.locale = revision.locale AND (${reach}) AND EXISTS (
      SELECT FROM (SELECT document.id, document.organization_id, document.edition, revision.classification) document WHERE ${reach}))`;
}

export function listRevisions(
  app: App,
  reach: DocumentReach,
  document: Versioned,
  page: PageArguments,
): Promise<Page<RevisionSummary>> {
  return fetchPage<RevisionSummary>(app, page, {
    select: sql`SELECT ${columns} FROM document_revisions revision`,
    where: revisionsOf(document, reach),
    order: newestFirst,
  });
}

export async function findRevision(
  db: Database,
  reach: DocumentReach,
  document: Versioned,
  version: number,
): Promise<RevisionSummary & { file: DocumentFile }> {
  const found = await db.first<RevisionSummary & { content: Buffer }>(sql`
    SELECT ${columns}, ${revisionContent('revision')} AS content FROM document_revisions revision
    WHERE ${revisionsOf(document, reach)} AND revision.version = ${version}`);
  if (!found) throw new NotFound('documents:no_such_version');
  const { content, ...row } = found;
  return { ...row, file: readStoredFile(content) };
}

/** The newest revision in reach that is older than this version. */
export async function findRevisionBefore(
  db: Database,
  reach: DocumentReach,
  document: Versioned,
  version: number,
): Promise<(RevisionSummary & { file: DocumentFile }) | undefined> {
  const { earlier } = await db.one<{ earlier: number | null }>(sql`
    SELECT max(revision.version) AS earlier FROM document_revisions revision
    WHERE ${revisionsOf(document, reach)} AND revision.version < ${version}`);
  return earlier === null ? undefined : findRevision(db, reach, document, earlier);
}
