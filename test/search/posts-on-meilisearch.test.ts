import { describeSearch } from './finding-posts.js';

describeSearch('meilisearch');
