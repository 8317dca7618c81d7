import { createHash } from 'node:crypto';
import { z } from 'zod';
import { sql, type Database } from '../../../platform/database/index.js';
import { revisionContent, type DocumentReach } from './current.js';

export const HASH_FORMAT = 1;

// A revision can be half a megabyte.
const REVISIONS_AT_ONCE = 32;

export const chainHash = (format: number, previousHash: string, content: Buffer): string =>
  createHash('sha256').update(`${format}\n${previousHash}\n`).update(content).digest('hex');

const BrokenLink = z.object({
  path: z.string(),
  slug: z.string(),
  version: z.int(),
  reason: z.enum(['altered', 'missing']),
});

export const HistoryCheck = z.object({
  ok: z.boolean(),
  documents: z.int().describe('How many documents were checked.'),
  revisions: z.int().describe('How many revisions were found whole.'),
  broken: BrokenLink.nullable().describe('The first revision that is not as it was written.'),
});
export type HistoryCheck = z.infer<typeof HistoryCheck>;

interface Link {
  id: number;
  locale: string;
  path: string;
  slug: string;
  current_version: number;
  current_hash: string;
  version: number;
  hash_format: number;
  hash: string | null;
  content: Buffer | null;
}

/** Recomputes the chain of each document in reach, and stops at the first broken link. */
export async function verifyHistory(
  db: Database,
  reach: DocumentReach,
  signal?: AbortSignal,
): Promise<HistoryCheck> {
  const counts = { documents: 0, revisions: 0 };
  let previousHash = '';
  for await (const link of linksInOrder(db, reach, signal)) {
    if (link.version === 1) [previousHash, counts.documents] = ['', counts.documents + 1];
    const hash = link.content && chainHash(link.hash_format, previousHash, link.content);
    if (
      !hash ||
      hash !== link.hash ||
      (link.version === link.current_version && hash !== link.current_hash)
    ) {
      const { path, slug, version } = link;
      return { ok: false, ...counts, broken: { path, slug, version, reason: hash ? 'altered' : 'missing' } };
    }
    previousHash = hash;
    counts.revisions++;
  }
  return { ok: true, ...counts, broken: null };
}

/** One row for each version that there should be, so that a deleted revision shows. */
async function* linksInOrder(db: Database, reach: DocumentReach, signal?: AbortSignal): AsyncGenerator<Link> {
  let last: Pick<Link, 'id' | 'locale' | 'version'> | undefined = { id: 0, locale: '', version: 0 };
  while (last) {
    signal?.throwIfAborted();
    const links: Link[] = await db.rows<Link>(sql`
      SELECT expected.*, revision.hash_format, revision.hash, ${revisionContent('revision')} AS content
      FROM (
        SELECT document.id, document.locale, document.path, document.slug,
          document.version AS current_version, document.hash AS current_hash, step AS version
        FROM (
          SELECT * FROM current_documents document
          WHERE (${reach}) AND (document.id, document.locale) >= (${last.id}, ${last.locale})
          ORDER BY document.id, document.locale LIMIT ${REVISIONS_AT_ONCE + 1}
        ) document, generate_series(1, document.version) step
        WHERE (document.id, document.locale, step) > (${last.id}, ${last.locale}, ${last.version})
        ORDER BY document.id, document.locale, step LIMIT ${REVISIONS_AT_ONCE}
      ) expected
      LEFT JOIN document_revisions revision
        ON (revision.document_id, revision.locale, revision.version) = (expected.id, expected.locale, expected.version)
      ORDER BY expected.id, expected.locale, expected.version`);
    yield* links;
    last = links[REVISIONS_AT_ONCE - 1];
  }
}
