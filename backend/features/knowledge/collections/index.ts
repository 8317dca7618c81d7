import { feature } from '../../../core/index.js';
import { keepCoreBudgets } from './budget.js';
import { CollectionEntry } from './collection.js';
import { createCollection, createKnowledgeBase } from './create.js';
import { addCollectionDocuments, putCollectionDocument, removeCollectionDocument } from './entries.js';
import { exportCollection } from './export.js';
import { createConnectionKey, deleteCollection, updateCollection } from './manage.js';
import {
  collectionOutline,
  collectionStats,
  listCollectionDocuments,
  listCollections,
  readCollection,
} from './read.js';
import { collectionUsage, keepUsage } from './usage.js';

export { delivery } from './collection.js';
export { createKnowledgeBase } from './create.js';
export { visitCollection } from './door.js';
export { addToCollection } from './entries.js';
export * from './read.js';

export const collections = feature({
  operations: [
    createCollection,
    updateCollection,
    deleteCollection,
    createConnectionKey,
    putCollectionDocument,
    addCollectionDocuments,
    removeCollectionDocument,
    collectionUsage,
    exportCollection,
    createKnowledgeBase,
    listCollections,
    collectionStats,
    listCollectionDocuments,
    collectionOutline,
    readCollection,
  ],
  entities: [CollectionEntry],
  subscribers: keepCoreBudgets,
  jobs: [keepUsage],
});
