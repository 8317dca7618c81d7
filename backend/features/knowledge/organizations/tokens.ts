import { z } from 'zod';
import {
  author,
  authorWithId,
  done,
  fetchPage,
  id,
  Invalid,
  membersInBrowser,
  NotFound,
} from '../../../core/index.js';
import { operation, orderBy, pageArguments, pageOf, time, type Member } from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { IssuedToken, issueToken, revokeCredentials, rotateToken } from '../../people/credentials/index.js';
import { checkGrant } from './grant.js';
import { withinOrganization } from './membership.js';
import { displayName } from './organization.js';
import { classifications, scopes } from './roles.js';
import { organizationSlug as org, requireThat, standingOf, type Standing } from './standing.js';

export const daysToLive = z.int().min(1).max(3650).optional().describe('Left out, it does not expire.');

export const IssuedCredential = IssuedToken.extend({
  scopes: z.array(z.string()),
  classifications: z.array(z.string()),
});

export const createOrganizationToken = operation({
  name: 'organization_token_create',
  summary: "Create a token for an organization's knowledge. The token is shown this once.",
  route: 'POST /organizations/:org/tokens',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({
    org,
    name: displayName,
    scopes: scopes.min(1).describe('None implies another.'),
    classifications: classifications.min(1),
    days: daysToLive,
    service: z.boolean().default(false).describe('It belongs to the organization, not to you. Owners only.'),
  }),
  output: IssuedCredential,
  run: (outer, { name, days, service, ...choice }) =>
    withinOrganization(outer, choice.org, null, async (context, standing) => {
      if (service) requireThat(standing, 'manage');
      if (service && choice.scopes.includes('approve'))
        throw new Invalid('scopes', 'organizations:service_approves');
      const grant = await checkGrant(context, choice);
      const user_id = service ? null : context.actor.user.id;
      return issueToken(context, { kind: 'organization', user_id, name, ...grant }, days);
    }),
});

const KINDS = ['organization', 'connection', 'oauth'] as const;

const ListedCredential = z.object({
  id: z.int(),
  kind: z.enum(KINDS),
  name: z.string(),
  person: author.describe('Null for a service token.'),
  collection: z.string().nullable(),
  endpoint: z.string().nullable(),
  scopes,
  classifications,
  can_rotate: z.boolean(),
  created_at: time,
  expires_at: time.nullable(),
  last_used_at: time.nullable(),
});
type Row = z.input<typeof ListedCredential>;

/** Over `credentials c`. An owner oversees all of the organization's, and anybody else their own. */
const overseenBy = ({ user }: Member, { organization, manages }: Standing): Sql =>
  all(sql`c.organization_id = ${organization.id}`, !manages && sql`c.user_id = ${user.id}`);

/** Rotating shows the new token, so rotating another person's would be a way to act in their name. */
const heldBy = ({ user }: Member): Sql => sql`coalesce(c.user_id = ${user.id}, TRUE)`;

export const listOrganizationTokens = operation({
  name: 'organization_token_list',
  summary:
    'Tokens, connection keys and connected clients that are not revoked: all for an owner, else your own.',
  route: 'GET /organizations/:org/tokens',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({
    org,
    kind: z.enum(KINDS).optional(),
    collection: z.string().min(1).max(100).optional(),
    ...pageArguments,
  }),
  output: pageOf(ListedCredential),
  run: async (context, { org, kind, collection, ...page }) =>
    fetchPage<Row>(context, page, {
      select: sql`
        SELECT c.*, ${authorWithId('c.user_id')} AS person, bound.slug AS collection,
          c.kind <> 'oauth' AND ${heldBy(context.actor)} AND coalesce(c.expires_at > now(), TRUE) AS can_rotate
        FROM credentials c LEFT JOIN collections bound ON bound.id = c.collection_id`,
      where: all(
        overseenBy(context.actor, await standingOf(context, org, null)),
        sql`c.revoked_at IS NULL`,
        kind && sql`c.kind = ${kind}`,
        collection && sql`bound.slug = ${collection}`,
      ),
      order: orderBy('tokens', 'DESC', { 'c.id': 'int' }),
    }),
});

export const rotateOrganizationToken = operation({
  name: 'organization_token_rotate',
  summary: 'Replace a token or key of your own, or a service token. The old one stops at once.',
  route: 'POST /organizations/:org/tokens/:id/rotate',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ org, id }),
  output: IssuedCredential,
  async run(context, { org, id }) {
    const overseen = overseenBy(context.actor, await standingOf(context, org, null));
    return rotateToken(context, all(overseen, heldBy(context.actor), sql`c.id = ${id}`));
  },
});

export const revokeOrganizationToken = operation({
  name: 'organization_token_revoke',
  summary: 'Revoke a token, a connection key or a connected client. Its next request is refused.',
  route: 'DELETE /organizations/:org/tokens/:id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ org, id }),
  output: done,
  async run(context, { org, id }) {
    const overseen = overseenBy(context.actor, await standingOf(context, org, null));
    if (!(await revokeCredentials(context, all(overseen, sql`c.id = ${id}`))))
      throw new NotFound('tokens:not_found');
    return { ok: true };
  },
});
