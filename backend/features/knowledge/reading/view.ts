import { posix } from 'node:path';
import { z } from 'zod';
import { download, membersInBrowser, operation, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { delivery } from '../collections/index.js';
import {
  digestDocument,
  documentPath,
  findDocument,
  LinkedDocument,
  linksOf,
  namesLinkedFrom,
  renderDocument,
  slugOf,
  type CurrentDocument,
} from '../../documents/store/index.js';
import { organizationSlug as org, standingOf, type Standing } from '../organizations/index.js';
import { documentPagePath, DocumentSummary, withUrl } from './present.js';

/** A link to a document that is missing, or beyond the reader's reach, is shown as plain text. */
async function render(
  { db, config, url, locale }: Context,
  standing: Standing,
  path: string,
  content: string,
): Promise<{ title: string; html: string }> {
  const { title, file } = digestDocument(config.limits, path, content);
  const text = { ...file, title, path, slug: slugOf(path) };
  const linked = await db.rows<Pick<CurrentDocument, 'id' | 'slug' | 'path' | 'hash'>>(sql`
    SELECT id, slug, path, hash FROM current_documents document
    WHERE ${standing.reach} AND slug = ANY(${namesLinkedFrom(text)})`);
  const pages = new Map(
    linked.map(({ id, slug, path, hash }) => {
      async function read(): Promise<{ title: string; body: string }> {
        const { title, file } = await findDocument(db, standing.reach, { id });
        return { title, body: file.body };
      }
      return [slug, { url: documentPagePath(standing, path), hash, read }];
    }),
  );
  return { title, html: await renderDocument({ url, locale }, { page: (name) => pages.get(name) }, text) };
}

const Holder = z.object({ slug: z.string(), name: z.string(), delivery });

export const viewDocument = operation({
  name: 'document_view',
  summary: 'A document as HTML, with its links in both directions and the collections that hold it.',
  route: 'GET /organizations/:org/documents/*path',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ org, path: documentPath }),
  output: DocumentSummary.extend({
    html: z.string(),
    links: z.array(LinkedDocument),
    backlinks: z.array(LinkedDocument),
    collections: z.array(Holder),
  }),
  async run(context, { org, path }) {
    const { db } = context;
    const standing = await standingOf(context, org, 'read');
    const document = await findDocument(db, standing.reach, { path });
    return {
      ...withUrl(context, standing, document),
      ...(await render(context, standing, document.path, document.file.text)),
      ...(await linksOf(db, standing.reach, document)),
      collections: await db.rows<z.infer<typeof Holder>>(sql`
        SELECT slug, name, delivery FROM collection_documents JOIN collections ON collections.id = collection_id
        WHERE document_id = ${document.id} ORDER BY slug`),
    };
  },
});

export const previewDocument = operation({
  name: 'document_preview',
  summary: 'How a document would look with this text. Nothing is saved.',
  route: 'POST /organizations/:org/previews',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({ org, path: documentPath.default('untitled.md'), content: z.string().default('') }),
  output: z.object({ title: z.string(), html: z.string() }),
  run: async (context, { org, path, content }) =>
    render(context, await standingOf(context, org, 'write'), path, content),
});

export const downloadDocument = operation({
  name: 'document_download',
  summary: "A document's file, byte for byte.",
  route: 'GET /organizations/:org/files/*path',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ org, path: documentPath }),
  output: download,
  async run(context, { org, path }) {
    const { reach } = await standingOf(context, org, 'read');
    const { slug, file } = await findDocument(context.db, reach, { path });
    return { type: 'text/markdown; charset=utf-8', filename: `${posix.basename(slug)}.md`, body: file.bytes };
  },
});
