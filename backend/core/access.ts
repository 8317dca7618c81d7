import {
  hasRole,
  scopeName,
  type Actor,
  type Bearer,
  type Member,
  type Reach,
  type Role,
  type Scope,
} from './actor.js';
import { Forbidden, Unauthenticated } from './errors.js';

/** Who may call an operation, and with which kind of credential. `A` is what is then known of the actor. */
export interface Access<A extends Actor = Actor> {
  /** `public` is open even on a members-only site. `credential` is any session or bearer, service tokens too. */
  who: 'public' | 'visitor' | 'credential' | Role;
  /** The bearer credentials that are let in. With none, the operation is for browser sessions. */
  reach: readonly Reach[];
  /** Any one of these is enough. */
  scopes: readonly Scope[];
  /** What it writes goes to a post, whose space is checked. A credential with a private space writes nothing else. */
  inSpaces?: boolean;
  readonly actor?: A;
}

const browserOnly = { reach: [], scopes: [] };

/** Signing in and the like: open on a members-only site too, and never to a bearer credential. */
export const guests: Access = { who: 'public', ...browserOnly };
/** Public content that only pages need. */
export const readersInBrowser: Access = { who: 'visitor', ...browserOnly };
export const readers: Access = { who: 'visitor', reach: ['forum'], scopes: ['read'] };
export const manualReaders: Access = { who: 'visitor', reach: ['forum'], scopes: ['read', 'docs'] };
/** A member's own things, read. */
export const membersReading: Access<Member> = { who: 'member', reach: ['forum'], scopes: ['read'] };
export const members: Access<Member> = { who: 'member', reach: ['forum'], scopes: ['write'], inSpaces: true };
export const membersInBrowser: Access<Member> = { who: 'member', ...browserOnly };
export const staffInBrowser: Access<Member> = { who: 'moderator', ...browserOnly };
/** Staff in a browser, or through a triage credential. */
export const triagers: Access<Member> = {
  who: 'moderator',
  reach: ['forum'],
  scopes: ['triage'],
  inSpaces: true,
};
export const manualSuggesters: Access<Member> = { ...triagers, who: 'member', inSpaces: false };
export const adminsInBrowser: Access<Member> = { who: 'admin', ...browserOnly };
export const manualMaintainers: Access<Member> = {
  who: 'admin',
  reach: ['forum'],
  scopes: ['write', 'docs'],
};

/** A session, or a knowledge credential with this scope. The organization's own roles are its features' to check. */
export const knowledge = (
  scope: Scope,
  reach: readonly Reach[] = ['organization', 'collection'],
): Access => ({
  who: 'credential',
  reach,
  scopes: [scope],
});

export const withinScope = (access: Access, bearer: Bearer): boolean =>
  access.scopes.some((scope) => bearer.scopes.includes(scope));

/** Tells a valid credential, shown at the wrong door, which door is its own. */
export function wrongDoor(bearer: Bearer): Unauthenticated {
  return bearer.endpoint
    ? new Unauthenticated('errors:wrong_door_oauth', { endpoint: bearer.endpoint })
    : new Unauthenticated(`errors:wrong_door_${bearer.reach}`);
}

function admitBearer(access: Access, bearer: Bearer): void {
  if (access.reach.length === 0) throw new Forbidden('errors:browser_only');
  if (!access.reach.includes(bearer.reach)) throw wrongDoor(bearer);
  if (withinScope(access, bearer)) return;
  throw bearer.reach === 'forum'
    ? new Forbidden('errors:outside_personal_scope', { scope: scopeName(bearer.scopes) })
    : new Forbidden('errors:outside_scope', {
        needed: access.scopes.join(', '),
        held: bearer.scopes.join(', '),
      });
}

export function admit<A extends Actor>(access: Access<A>, actor: Actor): asserts actor is A {
  const { who } = access;
  if (actor.bearer) admitBearer(access, actor.bearer);
  if (who === 'public' || (who === 'visitor' && !actor.shutOut)) return;
  if (!actor.user && !actor.bearer) throw new Unauthenticated('errors:sign_in');
  if (who === 'visitor' || who === 'credential') return;
  if (hasRole(actor.user, who)) return;
  throw new Forbidden(actor.user?.two_step_due ? 'errors:two_step_due' : `errors:needs_${who}`);
}
