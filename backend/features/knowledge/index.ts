import { feature } from '../../core/index.js';
import { getConcept, listConcepts } from './concepts.js';
import { readDocument, readDocumentMeta, verifyDocuments } from './documents.js';
import { searchCollection, searchKnowledge } from './search.js';

export { documentPagePath } from './present.js';
export { collectionResources } from './resources.js';
export {
  getConcept,
  listConcepts,
  readDocument,
  readDocumentMeta,
  searchCollection,
  searchKnowledge,
  verifyDocuments,
};

export const knowledgeReading = feature({
  operations: [
    searchKnowledge,
    searchCollection,
    listConcepts,
    getConcept,
    readDocument,
    readDocumentMeta,
    verifyDocuments,
  ],
});
