// A page that says the same in several releases of a manual is stored and indexed once.
import type { Context } from '../../../core/index.js';
import { raw, sql, type Database, type Sql } from '../../../platform/database/index.js';
import { HASH_FORMAT } from './chain.js';
import { revisionContent } from './current.js';
import { MANUAL_ORGANIZATION_ID } from './room.js';

interface Twin {
  revision_id: number;
  holder_id: number;
}

/** The same page in another release, where it has these bytes now. */
export const twinOf = (db: Database, id: number, locale: string, bytes: Buffer): Promise<Twin | undefined> =>
  db.first<Twin>(sql`
    SELECT coalesce(revision.same_as, revision.id) AS revision_id, text.holder_id
    FROM documents own JOIN manual_editions here ON here.prefix = own.edition
      JOIN manual_editions there ON there.manual = here.manual AND there.prefix <> here.prefix,
      LATERAL (
        SELECT text.* FROM documents twin JOIN document_texts text ON text.document_id = twin.id
        WHERE twin.organization_id = own.organization_id AND text.locale = ${locale} AND NOT twin.built_in
          AND twin.slug = there.prefix || substr(own.slug, length(here.prefix) + 1) LIMIT 1
      ) text JOIN document_revisions revision USING (document_id, locale, version)
    WHERE own.id = ${id} AND own.organization_id = ${MANUAL_ORGANIZATION_ID} AND ${revisionContent('revision')} = ${bytes}
    LIMIT 1`);

/** Before a text changes, moves or goes: one of the twins that relied on it takes its place in the index. */
export async function handOver({ db, emit }: Context, document_id: number, locale?: string): Promise<void> {
  const heirs = await db.rows<{ locale: string; heir_id: number }>(sql`
    WITH heir AS (
      SELECT locale, min(document_id) AS heir_id FROM document_texts
      WHERE holder_id = ${document_id} AND document_id <> holder_id AND locale = coalesce(${locale ?? null}, locale) GROUP BY locale
    ), handed AS (
      UPDATE document_texts text SET holder_id = heir_id FROM heir WHERE holder_id = ${document_id} AND text.locale = heir.locale
    ) SELECT * FROM heir`);
  for (const heir of heirs) await emit('document.handed_over', { document_id, ...heir });
}

/** Before a document goes: the bytes that others share pass to one of them. Gives how many that are. */
export async function bequeathRevisions(db: Database, id: number): Promise<number> {
  const { bytes } = await db.one<{ bytes: number }>(sql`
    WITH heir AS (
      SELECT held.id AS held_id, held.content, min(sharing.id) AS id
      FROM document_revisions held JOIN document_revisions sharing ON sharing.same_as = held.id AND sharing.document_id <> ${id}
      WHERE held.document_id = ${id} GROUP BY held.id
    ), handed AS (
      UPDATE document_revisions revision
      SET same_as = nullif(heir.id, revision.id), content = CASE WHEN revision.id = heir.id THEN heir.content ELSE '' END
      FROM heir WHERE revision.same_as = heir.held_id
    ) SELECT coalesce(sum(octet_length(content)), 0)::int AS bytes FROM heir`);
  return bytes;
}

/** To join in a query: each page under the prefix `from` as `original`, beside its `twin` under `to`. */
export const copies = (from: string, to: string): Sql => sql`
  documents original JOIN documents twin ON original.organization_id = ${MANUAL_ORGANIZATION_ID} AND original.edition = ${from}
    AND twin.organization_id = original.organization_id AND twin.slug = ${to} || substr(original.slug, length(${from}::text) + 1)`;

const AS_THEY_ARE = raw(
  'title, type, tags, classification, origin, front_matter, size, json_size, wording_hash, holder_id, updated_at',
);

/** Under the manual's lock. Each copy starts its own history, with the text that the original has now. */
export async function copyDocuments({ db, emit }: Context, from: string, to: string): Promise<number> {
  const moved = (column: string): Sql => sql`${to} || substr(${raw(column)}, length(${from}::text) + 1)`;
  const count = await db.run(sql`
    INSERT INTO documents (organization_id, path, slug, source_locale, brought_by)
    SELECT organization_id, ${moved('path')}, ${moved('slug')}, source_locale, brought_by FROM documents
    WHERE organization_id = ${MANUAL_ORGANIZATION_ID} AND edition = ${from} AND NOT built_in`);
  await db.run(sql`
    WITH copied AS (
      SELECT text.*, twin.id AS twin_id, coalesce(revision.same_as, revision.id) AS same_as, revision.author_id,
        encode(sha256(${Buffer.from(`${HASH_FORMAT}\n\n`)}::bytea || ${revisionContent('revision')}), 'hex') AS first_hash,
        (text.source_version >= (
          SELECT wording_version FROM document_texts WHERE document_id = original.id AND locale = original.source_locale
        ))::int AS made_from
      FROM ${copies(from, to)} JOIN document_texts text ON text.document_id = original.id
        JOIN document_revisions revision USING (document_id, locale, version)
    ), revisions AS (
      INSERT INTO document_revisions (document_id, locale, version, content, same_as, hash_format, hash, title, classification, origin, author_id)
      SELECT twin_id, locale, 1, '', same_as, ${HASH_FORMAT}, first_hash, title, classification, origin, author_id FROM copied
    )
    INSERT INTO document_texts (document_id, locale, version, wording_version, hash, source_version, ${AS_THEY_ARE})
    SELECT twin_id, locale, 1, 1, first_hash, made_from, ${AS_THEY_ARE} FROM copied`);
  await emit('documents.copied', { from, to });
  return count;
}
