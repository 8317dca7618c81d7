export { backUp } from './back-up.js';
export { checkBackup, restore } from './restore.js';
