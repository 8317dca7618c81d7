export { ownOrigins, publicOrigin } from './address.js';
export { listSettings, loadConfig, type Setting } from './load.js';
export type { Config, Limits } from './schema.js';
