export { FileStore } from './store.js';
export { BucketAway } from './bucket-requests.js';
