export { default as sql, bulk, empty, join, raw, Sql } from 'sql-template-tag';
export { all } from './conditions.js';
export { Database } from './database.js';
export { isDatabaseAway, violatedConstraint } from './faults.js';
export type { DatabaseLocation } from './locate.js';
export { openDatabase, type EntityClass } from './open.js';
