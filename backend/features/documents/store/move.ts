import { In, Not } from 'typeorm';
import { Conflict, type Context, type Rereading } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { MARKDOWN_VERSION } from '../../../platform/markdown/index.js';
import { loadDocuments, type CurrentDocument, type LoadedDocument } from './current.js';
import { columnsOf, DIGEST_VERSION, digestOf } from './digest.js';
import { DocumentText, StoredDocument } from './entities.js';
import { replaceLinks } from './links.js';
import { slugOf } from './paths.js';
import { lockOrganization } from './room.js';
import { handOver, twinOf } from './twins.js';

/** Works a text's title and links out again, where it lies now. Its file and its versions stay as they are. */
async function redigest({ db, config }: Context, document: LoadedDocument): Promise<void> {
  const { id: document_id, locale, path, file } = document;
  const digest = digestOf(config.limits, path, file);
  await db.orm.update(DocumentText, { document_id, locale }, columnsOf(digest));
  await replaceLinks(db, document, digest.linkedSlugs);
}

export const documentDigests: Rereading = {
  name: 'document digests',
  versions: [MARKDOWN_VERSION, DIGEST_VERSION],
  table: 'documents',
  atOnce: 1,
  async read(tx, ids) {
    for (const { organization_id } of await tx.db.orm.findBy(StoredDocument, { id: In(ids) }))
      await lockOrganization(tx.db, organization_id);
    for (const text of await loadDocuments(tx.db, sql`document.id = ANY(${ids})`)) await redigest(tx, text);
  },
};

/** Under the organization's lock. Its translations, revisions and collections go with it, and no text changes. */
export async function moveDocument(
  context: Context,
  { id, organization_id }: Pick<CurrentDocument, 'id' | 'organization_id'>,
  path: string,
  slug = slugOf(path),
): Promise<void> {
  const { db } = context;
  const others = { organization_id, id: Not(id) };
  if (
    await db.orm.existsBy(StoredDocument, [
      { ...others, path },
      { ...others, slug },
    ])
  )
    throw new Conflict('documents:path_taken', {}, { field: 'to' });

  await db.run(sql`
    INSERT INTO document_moves (former_slug, document_id) SELECT slug, id FROM documents WHERE id = ${id}
    ON CONFLICT DO NOTHING`);
  await handOver(context, id);
  await db.orm.update(StoredDocument, id, { path, slug });
  // A document that states no title is called after its file.
  for (const text of await loadDocuments(db, sql`document.id = ${id}`)) {
    const holder_id = (await twinOf(db, id, text.locale, text.file.bytes))?.holder_id ?? id;
    await db.orm.update(
      DocumentText,
      { document_id: id, locale: text.locale },
      { holder_id, updated_at: () => 'now()' },
    );
    await redigest(context, text);
    await context.emit('document.moved', { organization_id, document_id: id, locale: text.locale });
  }
}
