import { Unauthenticated, type Actor, type App, type Bearer } from '../../../core/index.js';
import { quick, sql, type Sql } from '../../../platform/database/index.js';
import { hashSecret } from '../../../platform/secret-store.js';
import { actorUserColumns, toActorUser, type ActorUserRow } from '../accounts/index.js';
import { isLive } from './credential.js';

type Row = Omit<Bearer, 'reach'> & { stale: boolean } & (ActorUserRow | { user_id: null; suspended: false });

// Written at most once a minute, so that a read does not become a synced write.
const useIsStale = sql`coalesce(c.last_used_at < now() - interval '1 minute', TRUE)`;

export const hasToken = (token: string): Sql => sql`c.token_hash = ${hashSecret(token)}`;

/** Reads the credential, its account and its role afresh. `which` is a condition over `credentials c`. */
export async function bearerActor({ db }: App, which: Sql, held = sql`c.scopes`): Promise<Actor> {
  const row = await db.first<Row>(
    quick(sql`
    SELECT c.id, c.kind, ${held} AS scopes, c.mode, c.organization_id, c.collection_id, c.classifications, c.endpoint, c.expires_at,
      c.space_id, ${useIsStale} AS stale, ${actorUserColumns}
    FROM credentials c LEFT JOIN users u ON u.id = c.user_id WHERE (${which}) AND ${isLive}`),
  );
  if (!row) throw new Unauthenticated('tokens:invalid');
  if (row.suspended) throw new Unauthenticated('accounts:suspended');
  if (row.mode && row.user_id !== null && row.role === 'member') throw new Unauthenticated('tokens:invalid');
  if (row.stale)
    await db.run(sql`UPDATE credentials c SET last_used_at = now() WHERE c.id = ${row.id} AND ${useIsStale}`);

  const { id, kind, scopes, mode, organization_id, collection_id, classifications, endpoint, expires_at } =
    row;
  const reach = collection_id ? 'collection' : organization_id ? 'organization' : 'forum';
  return {
    user: row.user_id === null ? null : toActorUser(row),
    sessionId: null,
    bearer: {
      id,
      kind,
      reach,
      // Triage comes with all that a full token may do.
      scopes: scopes.includes('triage') ? ['read', 'write', 'triage'] : scopes,
      mode,
      organization_id,
      collection_id,
      classifications,
      space_id: row.space_id,
      endpoint,
      expires_at,
    },
    shutOut: false,
  };
}
