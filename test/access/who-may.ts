import delivery from './rooms/delivery.js';
import documents from './rooms/documents.js';
import forum from './rooms/forum.js';
import knowledge from './rooms/knowledge.js';
import moving from './rooms/moving.js';
import people from './rooms/people.js';
import search from './rooms/search.js';
import site from './rooms/site.js';
import staff from './rooms/staff.js';

/**
 * The tokens are an administrator's, so that only the token holds them back. `suggest` and `apply` are
 * for triage, and `knowledge` is an organization's, to read.
 */
export const CALLERS = [
  'visitor',
  'member',
  'moderator',
  'admin',
  'read',
  'docs',
  'full',
  'suggest',
  'apply',
  'knowledge',
] as const;

/** What each caller gets, in that order: let in, or the status of the refusal. Each room sorts its operations into these. */
const ANSWERS = {
  // Joining, and what is open on any site. Browsers only.
  anyBrowser: 'yes yes yes yes 403 403 403 403 403 403',
  // Reading the forum
  forumReaders: 'yes yes yes yes yes 403 yes yes yes 401',
  // Reading the manual
  manualReaders: 'yes yes yes yes yes yes yes yes yes 401',
  // Reading one's own things
  membersReading: '401 yes yes yes yes 403 yes yes yes 401',
  // Writing on the forum
  membersWriting: '401 yes yes yes 403 403 yes yes yes 401',
  // Accounts, credentials, deleting and running an organization: never through a token
  membersInBrowser: '401 yes yes yes 403 403 403 403 403 403',
  // Moderating
  staff: '401 403 yes yes 403 403 403 403 403 403',
  // Triaging
  triagers: '401 403 yes yes 403 403 403 yes yes 401',
  // Suggesting an edit of the manual
  manualSuggesters: '401 yes yes yes 403 403 403 yes yes 401',
  // Administering
  admins: '401 403 403 yes 403 403 403 403 403 403',
  // Maintaining the manual
  manualMaintainers: '401 403 403 yes 403 yes yes yes yes 401',
  // Reading knowledge. A personal token is at the wrong door.
  knowledgeReaders: '401 yes yes yes 401 401 401 401 401 yes',
  // Proposing and approving knowledge
  knowledgeWriters: '401 yes yes yes 401 401 401 401 401 403',
  // The upload address is its own credential
  uploadAddress: 'yes yes yes yes 401 401 401 401 401 403',
};

export const WHO_MAY = new Map(
  [delivery, documents, forum, knowledge, moving, people, search, site, staff]
    .flatMap(Object.entries)
    .flatMap(([group, operations]) =>
      operations
        .trim()
        .split(/\s+/)
        .map((name) => [name, ANSWERS[group]]),
    ),
);
