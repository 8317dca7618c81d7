import { z } from 'zod';
import {
  fetchPage,
  membersInBrowser,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  time,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { CLASSIFICATIONS, documentPath, type DocumentReach } from '../../documents/store/index.js';
import { organizationSlug as org, standingOf } from '../organizations/index.js';

const BRANCHES_PER_FOLDER = 100;

const Entry = z.object({
  path: z.string(),
  name: z.string(),
  kind: z.enum(['folder', 'document']),
  documents: z.int().describe('How many a folder holds, at any depth.'),
  title: z.string().nullable(),
  classification: z.enum(CLASSIFICATIONS).nullable(),
  updated_at: time,
});
type Entry = z.input<typeof Entry>;

/** What is directly in a folder. `prefix` is empty or ends in a slash. A folder exists only by documents in reach. */
const entriesIn = (prefix: Sql, reach: DocumentReach): Sql => sql`
  SELECT ${prefix} || name AS path, name, (NOT nested)::int AS place, CASE WHEN nested THEN 'folder' ELSE 'document' END AS kind,
    count(*) AS documents, min(title) FILTER (WHERE NOT nested) AS title,
    min(classification) FILTER (WHERE NOT nested) AS classification, max(updated_at) AS updated_at
  FROM current_documents document, substr(document.path, length(${prefix}) + 1) rest,
    LATERAL (SELECT split_part(rest, '/', 1) AS name, strpos(rest, '/') > 0 AS nested) part
  WHERE ${reach} AND starts_with(document.path, ${prefix}) GROUP BY name, nested`;

export const listFolder = operation({
  name: 'document_folder',
  summary: 'What is directly in a folder: its folders, then its documents.',
  route: 'GET /organizations/:org/documents',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ org, folder: documentPath.optional().describe('Left out, the top.'), ...pageArguments }),
  output: pageOf(Entry),
  async run(context, { org, folder, ...page }) {
    const { reach } = await standingOf(context, org, 'read');
    return fetchPage<Entry>(context, page, {
      select: sql`SELECT * FROM (${entriesIn(sql`${folder ? `${folder}/` : ''}::text`, reach)}) entry`,
      order: orderBy('folder', 'ASC', { 'entry.place': 'int', 'entry.name': 'text' }),
    });
  },
});

export const documentTree = operation({
  name: 'document_tree',
  summary: `The tree of documents, unfolded along one path. It gives at most ${BRANCHES_PER_FOLDER} entries of a folder.`,
  route: 'GET /organizations/:org/tree',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({ org, path: documentPath.optional().describe('A document or a folder.') }),
  output: z.object({
    entries: z.array(
      Entry.pick({ path: true, name: true, kind: true, title: true }).extend({
        parent: z.string().describe('Empty at the top.'),
        siblings: z.int().describe('How many entries its folder has in all.'),
      }),
    ),
  }),
  async run(context, { org, path }) {
    const { reach } = await standingOf(context, org, 'read');
    const parts = path?.split('/') ?? [];
    const prefixes = ['', ...parts.map((_, depth) => `${parts.slice(0, depth + 1).join('/')}/`)];
    const entries = await context.db.rows<Entry & { parent: string; siblings: number }>(sql`
      SELECT rtrim(prefix, '/') AS parent, entry.* FROM unnest(${prefixes}::text[]) prefix, LATERAL (
        SELECT *, count(*) OVER () AS siblings FROM (${entriesIn(sql`prefix`, reach)}) every
        ORDER BY starts_with(${`${path ?? ''}/`}, path || '/') DESC, place, name LIMIT ${BRANCHES_PER_FOLDER}
      ) entry ORDER BY place, name`);
    return { entries };
  },
});
