import { feature, on } from '../../core/index.js';
import { sql } from '../../platform/database/index.js';
import { offerAnswers } from './answers/shown.js';
import { indexDocument, removeDocumentEntries } from './documents/indexing.js';
import { searchManual } from './documents/manual.js';
import { docNavigation } from './documents/navigation.js';
import { giveFeedback, SolvedCount } from './gaps/feedback.js';
import { dismissGap, listGaps } from './gaps/list.js';
import { recordPostsAfterQuestions, SearchMiss } from './gaps/record.js';
import { meaningOf } from './meaning/link.js';
import { meaningStatus, setMeaning } from './meaning/status.js';
import { Mirror } from './meili/lease.js';
import { meilisearchOf } from './meili/link.js';
import { indexChanges } from './posts/indexing.js';
import { previewSearch, searchPosts } from './posts/search.js';
import { storedEntries } from './reindex.js';
import { similarPosts } from './similar/similar.js';
import { startUpkeep, stopUpkeep, sweepSearch } from './upkeep.js';
import { recountOnChange, recountSpace } from './posts/spaces.js';

export { FoundPage, pagesAnswering } from './documents/manual.js';
export { solvedSince } from './gaps/feedback.js';
export { Gap, Miss, readGaps, recentMisses } from './gaps/list.js';
export { closePosts, type Scored } from './similar/close.js';
export { sameMatter, SimilarPost } from './similar/similar.js';
export { documentMatch, documentsLike, searchDocuments, type DocumentHit } from './documents/search.js';
export { rebuildMeilisearch, rebuildTermIndex } from './reindex.js';
export { QUERY_CHARACTERS } from './text/query.js';
export { docNavigation, searchPosts, similarPosts };

export const search = feature({
  operations: [
    searchPosts,
    previewSearch,
    similarPosts,
    searchManual,
    docNavigation,
    offerAnswers,
    giveFeedback,
    listGaps,
    dismissGap,
    meaningStatus,
    setMeaning,
  ],
  entities: [Mirror, SearchMiss, SolvedCount],
  subscribers: [
    recordPostsAfterQuestions,
    recountOnChange,
    on('activity', ({ db }, { changes }) => indexChanges(db, changes)),
    on('document.saved', ({ db }, { document_id, locale }) => indexDocument(db, document_id, locale)),
    on('document.moved', ({ db }, { document_id, locale }) => indexDocument(db, document_id, locale)),
    on('document.handed_over', async ({ db }, { document_id, locale, heir_id }) => {
      await db.run(
        sql`UPDATE search_documents SET document_id = ${heir_id} WHERE document_id = ${document_id} AND locale = ${locale}`,
      );
    }),
    on('document.removed', ({ db }, { document_id }) =>
      removeDocumentEntries(db, sql`entry.document_id = ${document_id}`),
    ),
    on('organization.deleted', ({ db }, { organization_id }) =>
      removeDocumentEntries(
        db,
        sql`entry.document_id IN (SELECT id FROM documents WHERE organization_id = ${organization_id})`,
      ),
    ),
  ],
  jobs: [recountSpace, sweepSearch],
  rereadings: storedEntries,
  start: startUpkeep,
  stop: stopUpkeep,
  readiness: async (context) => ({
    search: (await meilisearchOf(context).isServing()) ? 'meilisearch' : 'postgres',
    meaning: await meaningOf(context).state(),
  }),
});
