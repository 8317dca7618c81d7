import {
  RateLimited,
  requestWindows,
  spend,
  Unauthenticated,
  visitor,
  type Actor,
  type App,
  type Caller,
} from '../../core/index.js';
import { sessionActor } from '../../features/people/accounts/index.js';
import { bearerActor, hasToken, TOKEN_PREFIX } from '../../features/people/credentials/index.js';
import { accessTokenActor } from '../../features/people/oauth/index.js';
import { siteSettings } from '../../features/site/settings/index.js';
import type { WindowState } from '../../platform/rate-limiter.js';
import { addressOf, callerOf, SESSION_COOKIE, type Exchange } from './exchange.js';
import { wantsPicture } from './planted.js';

export type Identify = (app: App, http: Exchange) => Promise<Actor>;

export const byBearer: Identify = async (app, http) => {
  const header = http.get('authorization');
  const token = /^Bearer +(\S+) *$/i.exec(header)?.[1];
  if (!token) throw new Unauthenticated(header ? 'tokens:malformed' : 'tokens:missing');
  return token.startsWith(TOKEN_PREFIX) ? bearerActor(app, hasToken(token)) : accessTokenActor(app, token);
};

/** Whatever credential the request has. */
export const asVisitor: Identify = async (app, http) => {
  http.state.settings = await siteSettings(app);
  return { ...visitor, shutOut: http.state.settings.members_only };
};

export const byCookie: Identify = async (app, http) => {
  const token = http.cookies.get(SESSION_COOKIE);
  const actor = token ? await sessionActor(app, token) : visitor;
  return actor.user ? actor : { ...actor, shutOut: (await asVisitor(app, http)).shutOut };
};

export function tellBudget(http: Exchange, { limit, used, seconds, secondsLeft }: WindowState): void {
  http.set('RateLimit-Policy', `"requests";q=${limit};w=${seconds}`);
  http.set('RateLimit', `"requests";r=${Math.max(0, limit - used)};t=${secondsLeft}`);
}

export async function spendRequests(
  app: App,
  http: Exchange,
  actor: Actor,
  { background = false, points = 1 } = {},
): Promise<void> {
  // A post full of pictures must not use up what a page needs to work.
  const kind = wantsPicture(http) ? 'picture' : background ? 'background' : 'page';
  try {
    const [tightest] = await spend(app, requestWindows(app.config, actor, addressOf(http), kind), points);
    if (actor.bearer && tightest) tellBudget(http, tightest);
  } catch (error) {
    if (error instanceof RateLimited) tellBudget(http, error.window);
    throw error;
  }
}

/** Finds out who calls, and counts the request. A bad credential counts against its address, never a valid one. */
export async function authenticate(
  app: App,
  http: Exchange,
  identify: Identify,
  background = false,
): Promise<Caller> {
  const actor = await identify(app, http).catch(async (error: unknown) => {
    if (error instanceof Unauthenticated) await spendRequests(app, http, visitor);
    throw error;
  });
  http.state.actor = actor;
  await spendRequests(app, http, actor, { background });
  return callerOf(app, http, actor, () => identify(app, http));
}
