export { default as sql, bulk, empty, join, raw, Sql } from 'sql-template-tag';
export { all, either, sliceOf, type Slice } from './conditions.js';
export { Database } from './database.js';
export { isDatabaseAway, lostRace, violatedConstraint } from './faults.js';
export type { DatabaseLocation } from './locate.js';
export { sharesSessions } from './pooler.js';
export { prepared, quick } from './prepared.js';
export { knownMigrations, migrate, refuseNewerMigrations } from './migrations.js';
export { openDatabase, type EntityClass } from './open.js';
