import type { Feature } from '../core/index.js';
import { accounts } from '../features/accounts/index.js';
import { administration } from '../features/administration/index.js';
import { attachments } from '../features/attachments/index.js';
import { board } from '../features/board/index.js';
import { audit } from '../features/audit/index.js';
import { comments } from '../features/comments/index.js';
import { credentials } from '../features/credentials/index.js';
import { feeds } from '../features/feeds/index.js';
import { collections } from '../features/collections/index.js';
import { knowledgeReading } from '../features/knowledge/index.js';
import { history } from '../features/history/index.js';
import { imports } from '../features/imports/index.js';
import { manual } from '../features/manual/index.js';
import { moderation } from '../features/moderation/index.js';
import { notifications } from '../features/notifications/index.js';
import { organizations } from '../features/organizations/index.js';
import { oauth } from '../features/oauth/index.js';
import { outsideSignIn } from '../features/outside-sign-in/index.js';
import { posts } from '../features/posts/index.js';
import { profiles } from '../features/profiles/index.js';
import { proposals } from '../features/proposals/index.js';
import { reactions } from '../features/reactions/index.js';
import { reports } from '../features/reports/index.js';
import { search } from '../features/search/index.js';
import { secretCheck } from '../features/secret-check/index.js';
import { site } from '../features/site/index.js';
import { tags } from '../features/tags/index.js';
import { threads } from '../features/threads/index.js';
import { tokens } from '../features/tokens/index.js';
import { upkeep } from '../features/upkeep/index.js';
import { reference } from '../transports/reference/index.js';
import { webhooks } from '../features/webhooks/index.js';
import { workflows } from '../features/workflows/index.js';
import type { SiteBridge } from '../transports/site/bridge.js';

/** Features start, and their subscribers hear an event, in this order. */
const all = [
  // People
  site,
  accounts,
  credentials,
  tokens,
  outsideSignIn,
  oauth,

  // The forum
  posts,
  comments,
  reactions,
  threads,
  board,
  profiles,
  feeds,
  workflows,
  attachments,
  secretCheck,
  history,
  notifications,
  reports,
  moderation,
  audit,

  // Documents
  manual,
  reference,

  // Search
  search,

  // Knowledge bases
  organizations,
  collections,
  knowledgeReading,
  proposals,
  imports,

  // Running the site
  administration,
  tags,
  webhooks,
  upkeep,
];

export const features: readonly Feature[] = all;

export type Operations = (typeof all)[number]['operations'][number];

/** The type of `platform.req.stoa`. */
export type Stoa = SiteBridge<Operations>;
