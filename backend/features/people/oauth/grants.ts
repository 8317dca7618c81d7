import { Column, Entity, LessThan, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import {
  done,
  fetchPage,
  HOUR,
  id,
  job,
  membersInBrowser,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  time,
  type App,
  type Scope,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isSuspended } from '../accounts/index.js';
import {
  givenSpaceColumns,
  givenSpaces,
  isLive,
  revokeCredentials,
  triageMode,
} from '../credentials/index.js';
import { OAuthRecord } from './records.js';

/** What a credential of the kind `oauth` has besides its row. */
@Entity('oauth_grants')
export class OAuthGrant {
  @PrimaryColumn('int') credential_id!: number;
  @Column('text') client_id!: string;
  @Column('text') resource!: string;
  @Column('text') destination!: string;
}

interface Grant {
  user_id: number;
  client_id: string;
  resource: string;
  scopes: Scope[];
}

/** Read afresh for each code and refresh, so that a revoked grant or a suspended member gets no new token. */
export const findGrant = ({ db }: App, id: number): Promise<Grant | undefined> =>
  db.first(sql`
    SELECT c.user_id, g.client_id, g.resource, c.scopes
    FROM credentials c JOIN oauth_grants g ON g.credential_id = c.id JOIN users u ON u.id = c.user_id
    WHERE c.id = ${id} AND ${isLive} AND NOT ${isSuspended}`);

export const endGrant = (app: App, id: number): Promise<number> =>
  revokeCredentials(app, sql`c.kind = 'oauth' AND c.id = ${id}`);

const ConnectedClient = z.object({
  id: z.int(),
  name: z.string(),
  destination: z.string().describe('Where it had the browser sent.'),
  endpoint: z.string(),
  scopes: z.array(z.string()),
  mode: triageMode.nullable(),
  ...givenSpaces,
  organization: z.string().nullable(),
  collection: z.string().nullable(),
  created_at: time,
  last_used_at: time.nullable(),
});

export const listClients = operation({
  name: 'oauth_client_list',
  summary: 'The clients that you have connected through OAuth, newest first.',
  route: 'GET /oauth/clients',
  access: membersInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(ConnectedClient),
  run: (context, page) =>
    fetchPage<z.input<typeof ConnectedClient>>(context, page, {
      select: sql`
        SELECT c.id, c.name, g.destination, c.endpoint, c.scopes, c.mode, c.created_at, c.last_used_at, ${givenSpaceColumns(context)},
          ${context.lookups.organizationName(sql`c.organization_id`)} AS organization,
          ${context.lookups.collectionName(sql`c.collection_id`)} AS collection
        FROM credentials c JOIN oauth_grants g ON g.credential_id = c.id`,
      where: sql`c.user_id = ${context.actor.user.id} AND ${isLive}`,
      order: orderBy('oauth-clients', 'DESC', { 'c.id': 'int' }),
    }),
});

export const revokeClient = operation({
  name: 'oauth_client_revoke',
  summary: 'Disconnect a client. Its next request is refused, and it cannot refresh.',
  route: 'DELETE /oauth/clients/:id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ id }),
  output: done,
  async run(context, { id }) {
    const own = sql`c.kind = 'oauth' AND c.id = ${id} AND c.user_id = ${context.actor.user.id}`;
    if (!(await revokeCredentials(context, own))) throw new NotFound('oauth:no_client');
    return { ok: true };
  },
});

export const forgetEndedGrants = job({
  name: 'forget-oauth',
  everySeconds: HOUR,
  async run(context) {
    await context.db.orm.delete(OAuthRecord, { expires_at: LessThan(new Date()) });
    // With no code or token left, a grant can never be used again.
    await revokeCredentials(
      context,
      sql`c.kind = 'oauth' AND c.revoked_at IS NULL AND c.created_at < now() - interval '2 hours'
        AND NOT EXISTS (SELECT FROM oauth_records r WHERE r.credential_id = c.id)`,
    );
  },
});
