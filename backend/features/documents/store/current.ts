import { NotFound } from '../../../core/index.js';
import { all, raw, sql, type Database, type Sql } from '../../../platform/database/index.js';
import type { DocumentText, StoredDocument } from './entities.js';
import { readStoredFile, type DocumentFile } from './file.js';
import type { FrontMatter } from './front-matter.js';
import { slugOf } from './paths.js';

/** The locale of a document that has no translations. */
export const NO_LOCALE = 'und';

/** Which documents a caller may see: a condition on `document.id`, `.organization_id`, `.classification` and `.edition`. */
export type DocumentReach = Sql;

export type DocumentKey = { id: number } | { path: string } | { slug: string };

/** A row of the view `current_documents`: one locale of a document, as its newest revision has it. */
export interface CurrentDocument
  extends StoredDocument, Omit<DocumentText, 'document_id' | 'json_size' | 'wording_hash'> {
  front_matter: FrontMatter;
}

export interface LoadedDocument extends CurrentDocument {
  file: DocumentFile;
}

/** `guide` and `guide.md` are one document. */
export function hasKey(key: DocumentKey): Sql {
  if ('id' in key) return sql`document.id = ${key.id}`;
  if ('slug' in key) return sql`document.slug = ${key.slug}`;
  return sql`(document.path = ${key.path} OR document.slug IN (${slugOf(key.path)}, ${key.path}))`;
}

/** The file of the revision under this alias, which may share it with another. */
export const revisionContent = (alias: string): Sql =>
  raw(
    `coalesce((SELECT content FROM document_revisions sharer WHERE sharer.id = ${alias}.same_as), ${alias}.content)`,
  );

/** The documents that meet a condition, with their files, by path. Bound the condition: each is held in memory. */
export async function loadDocuments(db: Database, condition: Sql): Promise<LoadedDocument[]> {
  const rows = await db.rows<CurrentDocument & { content: Buffer }>(sql`
    SELECT document.*, ${revisionContent('revision')} AS content FROM current_documents document
    JOIN document_revisions revision
      ON (revision.document_id, revision.locale, revision.version) = (document.id, document.locale, document.version)
    WHERE ${condition} ORDER BY document.path, document.locale`);
  return rows.map(({ content, ...document }) => ({ ...document, file: readStoredFile(content) }));
}

export async function lookUpDocument(
  db: Database,
  reach: DocumentReach,
  key: DocumentKey,
  locale = NO_LOCALE,
): Promise<LoadedDocument | undefined> {
  const found = await loadDocuments(db, all(reach, hasKey(key), sql`document.locale = ${locale}`));
  // In the manual, one page's file can be named like another's slug.
  return found.find(({ path }) => 'path' in key && path === key.path) ?? found[0];
}

/** Out of reach and missing look the same. */
export async function findDocument(
  db: Database,
  reach: DocumentReach,
  key: DocumentKey,
  locale?: string,
): Promise<LoadedDocument> {
  const document = await lookUpDocument(db, reach, key, locale);
  if (!document) throw await absenceOf(db, reach, key);
  return document;
}

/** Reads no file, so it also finds a document whose stored bytes are damaged. */
export async function findDocumentId(db: Database, reach: DocumentReach, key: DocumentKey): Promise<number> {
  const document = await db.first<{ id: number }>(sql`
    SELECT document.id FROM current_documents document WHERE ${all(reach, hasKey(key))}`);
  if (!document) throw await absenceOf(db, reach, key);
  return document.id;
}

/** The error for a document that is not there. It says where one within reach has moved to. */
export async function absenceOf(db: Database, reach: DocumentReach, key: DocumentKey): Promise<Error> {
  const slug = 'id' in key ? null : slugOf('path' in key ? key.path : key.slug);
  const moved = await db.first<{ path: string }>(sql`
    SELECT document.path FROM current_documents document
    WHERE ${reach} AND document.id IN (SELECT document_id FROM document_moves WHERE former_slug = ${slug}) LIMIT 1`);
  return moved
    ? new NotFound('documents:moved', moved, { moved_to: moved.path })
    : new NotFound('documents:not_found');
}
