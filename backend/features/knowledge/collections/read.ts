import { z } from 'zod';
import {
  countThatFits,
  fetchPage,
  knowledge,
  operation,
  orderBy,
  pageArguments,
  pageOf,
} from '../../../core/index.js';
import type { Context } from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { loadDocuments } from '../../documents/store/index.js';
import { type Collection, optionalOrganization, standingOf, type Standing } from '../organizations/index.js';
import {
  collectionName,
  CollectionStats,
  delivery,
  findNamedCollection,
  presentCollection,
} from './collection.js';
import { selectWithStats, statsOf, visibleCollections, type StatsRow } from './collection.js';

// More than fit in one result, whatever their paths.
const LONGEST_OUTLINE = 15_000;

export const oneCollection = z.object({ org: optionalOrganization, collection: collectionName });

export async function openToRead(
  context: Context,
  input: z.infer<typeof oneCollection>,
): Promise<{ standing: Standing; collection: Collection }> {
  const standing = await standingOf(context, input.org, 'read');
  return { standing, collection: await findNamedCollection(context.db, standing, input.collection) };
}

export const listCollections = operation({
  name: 'collection_list',
  summary: 'The knowledge bases that you can read, each with its size and the URL of its own endpoint.',
  route: 'GET /knowledge-bases',
  access: knowledge('read'),
  effect: 'read',
  input: z.object({ org: optionalOrganization, ...pageArguments }),
  output: pageOf(CollectionStats),
  async run(context, { org, ...page }) {
    const standing = await standingOf(context, org, 'read');
    return fetchPage(context, page, {
      select: selectWithStats(standing),
      where: visibleCollections(standing),
      order: orderBy('collections', 'ASC', { 'collection.slug': 'text' }),
      present: (row: StatsRow) => presentCollection(context, standing, row),
    });
  },
});

export const collectionStats = operation({
  name: 'collection_stats',
  summary: 'How many documents a knowledge base holds, their size in bytes, and when it last changed.',
  route: 'GET /knowledge-bases/:collection',
  access: knowledge('read'),
  effect: 'read',
  input: oneCollection,
  output: CollectionStats,
  async run(context, input) {
    const { standing, collection } = await openToRead(context, input);
    return statsOf(context, standing, collection.id);
  },
});

const named = { path: z.string(), slug: z.string(), title: z.string(), version: z.int() };
const Entry = z.object({ ...named, size: z.int(), delivery, classification: z.string() });
const OutlineEntry = Entry.pick({ path: true, title: true, delivery: true });

const entriesOf = ({ id }: Collection): Sql => sql`
  current_documents document
  JOIN collection_documents entry ON entry.document_id = document.id AND entry.collection_id = ${id}`;

export const listCollectionDocuments = operation({
  name: 'collection_documents',
  summary:
    'The documents of a knowledge base by path, without their text. Use it to see what there is to read.',
  route: 'GET /knowledge-bases/:collection/documents',
  access: knowledge('read'),
  effect: 'read',
  input: oneCollection.extend({ delivery: delivery.optional(), ...pageArguments }),
  output: pageOf(Entry),
  async run(context, input) {
    const { standing, collection } = await openToRead(context, input);
    return fetchPage<z.infer<typeof Entry>>(context, input, {
      select: sql`
        SELECT document.path, document.slug, document.title, document.version, document.size, entry.delivery,
          document.classification
        FROM ${entriesOf(collection)}`,
      where: all(standing.reach, input.delivery && sql`entry.delivery = ${input.delivery}`),
      order: orderBy('entries', 'ASC', { 'document.path': 'text' }),
    });
  },
});

export const collectionOutline = operation({
  name: 'collection_outline',
  summary: "Each document's path, title and delivery, in one result.",
  route: 'GET /knowledge-bases/:collection/outline',
  access: knowledge('read'),
  effect: 'read',
  input: oneCollection,
  output: z.object({
    documents: z.array(OutlineEntry),
    complete: z
      .boolean()
      .describe('False when there are too many: page through the list of documents instead.'),
  }),
  async run(context, input) {
    const { standing, collection } = await openToRead(context, input);
    const rows = await context.db.rows<z.infer<typeof OutlineEntry>>(sql`
      SELECT document.path, document.title, entry.delivery FROM ${entriesOf(collection)}
      WHERE ${standing.reach} ORDER BY document.path LIMIT ${LONGEST_OUTLINE}`);
    const { limits } = context.config;
    const count = countThatFits(
      { ...limits, page_bytes: limits.tool_result_bytes - 2 * LONGEST_OUTLINE },
      rows,
    );
    return { documents: rows.slice(0, count), complete: count === rows.length && count < LONGEST_OUTLINE };
  },
});

export const readCollection = operation({
  name: 'collection_read',
  summary:
    'The full text of the core documents, which the team wants you to know before any task. Call it first. The other documents are read one at a time.',
  route: 'GET /knowledge-bases/:collection/core',
  access: knowledge('read'),
  effect: 'read',
  input: oneCollection,
  output: CollectionStats.pick({ slug: true, name: true, description: true }).extend({
    documents: z.array(z.object({ ...named, markdown: z.string() })),
    reference_count: z.int().describe('How many more documents there are to read on demand.'),
  }),
  async run(context, input) {
    const { standing, collection } = await openToRead(context, input);
    const isCore = sql`document.id IN (
      SELECT document_id FROM collection_documents WHERE collection_id = ${collection.id} AND delivery = 'core')`;
    const documents = await loadDocuments(context.db, all(standing.reach, isCore));
    const { document_count, core_count } = await statsOf(context, standing, collection.id);
    return {
      ...collection,
      documents: documents.map((document) => ({ ...document, markdown: document.file.text })),
      reference_count: document_count - core_count,
    };
  },
});
