import { z } from 'zod';
import { done, Invalid, membersInBrowser, operation, type App } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { documentPath, findDocument, hasKey, normalizePath } from '../../documents/store/index.js';
import { organizationSlug as org, withinOrganization } from '../organizations/index.js';
import {
  CollectionEntry,
  collectionSlug as slug,
  delivery,
  findCollection,
  type Delivery,
} from './collection.js';
import { checkCoreBudgets } from './budget.js';

/** `which` is a condition over `current_documents document`. Those already there keep their delivery. */
function addAsReferences({ db }: App, collectionId: number, which: Sql): Promise<number> {
  return db.run(sql`
    INSERT INTO collection_documents (collection_id, document_id, delivery)
    SELECT collection.id, document.id, 'reference'
    FROM collections collection JOIN current_documents document USING (organization_id)
    WHERE collection.id = ${collectionId} AND ${which} ON CONFLICT DO NOTHING`);
}

/** For a new document that came through a connection. Nothing happens if the collection has gone. */
export async function addToCollection(app: App, collectionId: number, documentId: number): Promise<void> {
  await addAsReferences(app, collectionId, sql`document.id = ${documentId}`);
}

export const putCollectionDocument = operation({
  name: 'collection_document_put',
  summary: 'Add a document to a collection, or change its delivery.',
  route: 'PUT /organizations/:org/collections/:slug/documents/*path',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({ org, slug, path: documentPath, delivery: delivery.optional() }),
  output: z.object({ path: z.string(), slug: z.string(), delivery }),
  run: (outer, { org, slug, path, delivery = null }) =>
    withinOrganization(outer, org, 'manage', async (context, standing) => {
      const collection = await findCollection(context.db, standing, slug);
      const document = await findDocument(context.db, standing.reach, { path });
      const entry = await context.db.one<{ delivery: Delivery }>(sql`
        INSERT INTO collection_documents AS entry (collection_id, document_id, delivery)
        VALUES (${collection.id}, ${document.id}, ${delivery ?? 'reference'})
        ON CONFLICT (collection_id, document_id) DO UPDATE SET delivery = coalesce(${delivery}, entry.delivery)
        RETURNING delivery`);
      if (delivery === 'core') await checkCoreBudgets(context, sql`collection.id = ${collection.id}`);
      return { ...document, ...entry };
    }),
});

export const addCollectionDocuments = operation({
  name: 'collection_documents_add',
  summary: 'Add a document, or all that are now in a folder, to a collection as references.',
  route: 'POST /organizations/:org/collections/:slug/documents',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({
    org,
    slug,
    path: z.string().min(1).max(300).describe('A document or a folder. With / it adds every document.'),
  }),
  output: z.object({ added: z.int() }),
  run: (outer, { org, slug, path }) =>
    withinOrganization(outer, org, 'manage', async (context, standing) => {
      const { id } = await findCollection(context.db, standing, slug);
      const which = sql`${standing.reach} AND ${atOrUnder(path)}`;
      if (!(await context.db.run(sql`SELECT FROM current_documents document WHERE ${which} LIMIT 1`)))
        throw new Invalid('path', 'organizations:nothing_at_path');
      return { added: await addAsReferences(context, id, which) };
    }),
});

function atOrUnder(written: string): Sql {
  const path = normalizePath(written);
  if (path === '') return sql`TRUE`;
  const inFolder = sql`starts_with(document.path, ${path.replace(/\/?$/, '/')})`;
  return sql`(${hasKey({ path })} OR ${inFolder})`;
}

export const removeCollectionDocument = operation({
  name: 'collection_document_remove',
  summary: 'Take a document out of a collection. It stays in the organization.',
  route: 'DELETE /organizations/:org/collections/:slug/documents/*path',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ org, slug, path: documentPath }),
  output: done,
  run: (outer, { org, slug, path }) =>
    withinOrganization(outer, org, 'manage', async ({ db }, standing) => {
      const collection = await findCollection(db, standing, slug);
      const document = await findDocument(db, standing.reach, { path });
      await db.orm.delete(CollectionEntry, { collection_id: collection.id, document_id: document.id });
      return { ok: true };
    }),
});
