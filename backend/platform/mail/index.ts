export type { Letter } from './letter.js';
export { mailIsOn, sendMail } from './send.js';
