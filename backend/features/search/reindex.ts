import { setTimeout as sleep } from 'node:timers/promises';
import { markUnread, rereadBatch, type App, type Context, type Rereading } from '../../core/index.js';
import { sql } from '../../platform/database/index.js';
import { MARKDOWN_VERSION } from '../../platform/markdown/index.js';
import { OperatorError } from '../../platform/operator-error.js';
import { documentDigests } from '../documents/store/index.js';
import { REMEDIES_VERSION } from './answers/settle.js';
import { indexDocuments, removeOrphanedDocumentEntries } from './documents/indexing.js';
import { forgetSpace } from './meaning/store.js';
import { meilisearchOf } from './meili/link.js';
import { abandonMirror } from './meili/mirror.js';
import { PASSAGES_VERSION } from './passages/indexing.js';
import { indexAgain, removeOrphanedEntries } from './posts/indexing.js';
import { foldTermChanges } from './terms/counts.js';
import { STEMS_VERSIONS } from './text/stems.js';
import { WORDS_VERSION } from './text/words.js';
import { MARKS_VERSION } from './terms/entries.js';

const TEXTS_PER_REPORT = 1000;

const VERSIONS = {
  posts: [MARKDOWN_VERSION, MARKS_VERSION],
  documents: [...documentDigests.versions, PASSAGES_VERSION],
  comments: [MARKDOWN_VERSION, MARKS_VERSION, REMEDIES_VERSION],
};

export const storedEntries = (['posts', 'documents', 'comments'] as const).map((table): Rereading => ({
  name: `search entries of ${table}`,
  versions: [WORDS_VERSION, ...STEMS_VERSIONS, ...VERSIONS[table]],
  table,
  atOnce: table === 'documents' ? 1 : 100,
  read: ({ db }, ids) => (table === 'documents' ? indexDocuments(db, ids) : indexAgain(db, table, ids)),
}));

/** Each batch replaces its entries in one transaction, so every text can be found throughout. */
export async function rebuildTermIndex(
  app: Context,
  progress: (what: string, done: number) => void,
): Promise<void> {
  const { db } = app;
  await markUnread(app, storedEntries, true);
  for (const entries of storedEntries) {
    let done = 0;
    for (let count; (count = await rereadBatch(app, entries));) {
      if ((done += count) % TEXTS_PER_REPORT > 0) continue;
      await foldTermChanges(app);
      progress(entries.table, done);
    }
    progress(entries.table, done);
  }
  await forgetSpace(db);
  await removeOrphanedEntries(db);
  await removeOrphanedDocumentEntries(db);
  await foldTermChanges(app);
  await db.run(sql`ANALYZE search_entries, search_documents, search_passages, search_terms`);
}

/** Fills a new index, by this process or a server's, while PostgreSQL answers. False if the site has none. */
export async function rebuildMeilisearch(app: App): Promise<boolean> {
  const meilisearch = meilisearchOf(app);
  await abandonMirror(app.db);
  await meilisearch.open();
  if (!meilisearch.wanted) return false;
  while (!meilisearch.isCurrent) {
    if (await meilisearch.catchUp()) continue;
    if (meilisearch.complaint) {
      throw new OperatorError(
        `Meilisearch cannot be used: ${meilisearch.complaint}\nThe site rebuilds its index when it is back.`,
      );
    }
    await sleep(200);
  }
  return true;
}
