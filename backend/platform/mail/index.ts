export type { Letter } from './letter.js';
export { probeMail } from './probe.js';
export { faultOf } from './refusals.js';
export { closeMail, MAIL_RETRIES, sendMail } from './send.js';
export { mailIsOn, senderAddress, siteHost, takesMailIn } from './server.js';
