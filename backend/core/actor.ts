import type { Locale } from '../platform/i18n.js';

export const ROLES = ['member', 'moderator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export type Scope = 'read' | 'write' | 'approve' | 'docs' | 'triage';

/** Whether a triage credential's changes wait for staff, or are made at once. */
export const TRIAGE_MODES = ['suggest', 'apply'] as const;
export type TriageMode = (typeof TRIAGE_MODES)[number];

/** What a bearer credential opens: the forum and manual, one organization, or one collection. */
export type Reach = 'forum' | 'organization' | 'collection';

export interface ActorUser {
  id: number;
  username: string;
  avatar_key: string | null;
  role: Role;
  /** Staff who must first set up two-step sign-in. Until then their `role` is member. */
  two_step_due: boolean;
  locale: Locale | null;
  email_verified: boolean;
  created_at: Date;
}

export interface Bearer {
  /** Stays the same across rotation and refresh. */
  id: number;
  kind: 'personal' | 'organization' | 'connection' | 'oauth';
  reach: Reach;
  scopes: Scope[];
  /** Set with the scope `triage`. */
  mode: TriageMode | null;
  organization_id: number | null;
  collection_id: number | null;
  classifications: string[];
  /** The private space that it was given. It then writes only there. */
  space_id: number | null;
  /** For OAuth: the path of the one endpoint that it was issued for. */
  endpoint: string | null;
  expires_at: Date | null;
}

/** A visitor has no user or bearer, and a session only between the two steps of signing in. A service token has a bearer and no user. */
export interface Actor {
  user: ActorUser | null;
  sessionId: number | null;
  bearer: Bearer | null;
  /** A visitor of a members-only site. */
  shutOut: boolean;
  /** For Administration's preview: nobody in particular, who is in these groups. */
  groupIds?: number[];
}

export interface Member extends Actor {
  user: ActorUser;
}

export const visitor: Actor = { user: null, sessionId: null, bearer: null, shutOut: false };

export const hasRole = (user: Pick<ActorUser, 'role'> | null, role: Role): boolean =>
  user !== null && ROLES.indexOf(user.role) >= ROLES.indexOf(role);

/** What only staff may see, and every power of theirs but triage, is never lent to a bearer credential. */
export const isStaffInBrowser = (actor: Actor): boolean => !actor.bearer && hasRole(actor.user, 'moderator');

/** The names under which a forum credential's scopes are chosen. */
export const SCOPE_NAMES = ['full', 'read', 'docs', 'triage'] as const;

export function scopeName(scopes: Scope[]): (typeof SCOPE_NAMES)[number] {
  if (scopes.includes('triage')) return 'triage';
  return scopes.includes('write') ? 'full' : scopes.includes('docs') ? 'docs' : 'read';
}
