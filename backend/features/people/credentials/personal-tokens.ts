import { z } from 'zod';
import {
  done,
  fetchPage,
  filledText,
  Forbidden,
  hasRole,
  id,
  Invalid,
  membersInBrowser,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  SCOPE_NAMES,
  scopeName,
  time,
  type Member,
  type Scope,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { requireTwoStepIfDue } from '../accounts/index.js';
import { type Credential } from './credential.js';
import { IssuedToken, issueToken, lifetimeDays, revokeCredentials, rotateToken } from './issue.js';
import { modeArgument, modeFor, triageMode } from './triage.js';
import { givenSpaceColumns, givenSpaces, spacesArgument, spaceToGive } from './spaces.js';

const scope = z.enum(SCOPE_NAMES);
const mode = triageMode.nullable();
const SCOPES: Record<z.infer<typeof scope>, Scope[]> = {
  full: ['read', 'write'],
  read: ['read'],
  docs: ['docs'],
  triage: ['triage'],
};

const ownedBy = ({ user }: Member): Sql => sql`c.kind = 'personal' AND c.user_id = ${user.id}`;

export const createToken = operation({
  name: 'token_create',
  summary: 'Create a personal token for an agent. The token is shown this once.',
  route: 'POST /tokens',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({
    name: filledText(100),
    scope,
    mode: modeArgument,
    spaces: spacesArgument,
    days: lifetimeDays.default(90),
  }),
  output: IssuedToken.extend({ scope, mode }),
  async run(context, { name, scope, mode, spaces, days }) {
    requireTwoStepIfDue(context.actor);
    const { user } = context.actor;
    if (scope === 'docs' && !hasRole(user, 'admin')) throw new Forbidden('tokens:docs_needs_admin');
    const scopes = SCOPES[scope];
    if (scope === 'docs' && spaces.length > 0) throw new Invalid('spaces', 'spaces:token_for_docs');
    const space_id = await spaceToGive(context, spaces);
    const issued = await issueToken(
      context,
      {
        kind: 'personal',
        user_id: user.id,
        name,
        scopes,
        space_id,
        mode: modeFor(context.actor, scopes, mode),
      },
      days,
    );
    return { ...issued, scope };
  },
});

export const listTokens = operation({
  name: 'token_list',
  summary: 'Your personal tokens that are not revoked, newest first.',
  route: 'GET /tokens',
  access: membersInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(
    z.object({
      id: z.int(),
      name: z.string(),
      scope,
      mode,
      ...givenSpaces,
      created_at: time,
      expires_at: time.nullable(),
      last_used_at: time.nullable(),
    }),
  ),
  run: (context, page) =>
    fetchPage(context, page, {
      select: sql`SELECT c.*, ${givenSpaceColumns(context)} FROM credentials c`,
      where: sql`${ownedBy(context.actor)} AND c.revoked_at IS NULL`,
      order: orderBy('tokens', 'DESC', { 'c.id': 'int' }),
      present: (token: Credential & { spaces: string[]; confined: boolean }) => ({
        ...token,
        scope: scopeName(token.scopes),
      }),
    }),
});

export const rotatePersonalToken = operation({
  name: 'token_rotate',
  summary: 'Replace a personal token with a new one of the same scope and expiry. The old one stops at once.',
  route: 'POST /tokens/:id/rotate',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ id }),
  output: IssuedToken.extend({ scope, mode }),
  async run(context, { id }) {
    requireTwoStepIfDue(context.actor);
    const issued = await rotateToken(context, sql`${ownedBy(context.actor)} AND c.id = ${id}`);
    return { ...issued, scope: scopeName(issued.scopes) };
  },
});

export const revokeToken = operation({
  name: 'token_revoke',
  summary: 'Revoke a personal token. Its next request is refused.',
  route: 'DELETE /tokens/:id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ id }),
  output: done,
  async run(context, { id }) {
    const found = await revokeCredentials(context, sql`${ownedBy(context.actor)} AND c.id = ${id}`);
    if (!found) throw new NotFound('tokens:not_found');
    return { ok: true };
  },
});
