// Import this with `import()`: its libraries are of no use to a site that takes no mail.
export { automationOf, failedRecipients } from './automatic.js';
export { connectMailbox, probeMailbox } from './mailbox.js';
export { readMessage, type MailFile, type Message } from './message.js';
export { vouchFor, type Envelope } from './vouch.js';
export { readWords } from './words-thread.js';
