import { feature, on } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Credential } from './credential.js';
import { revokeCredentials } from './issue.js';
import { createToken, listTokens, revokeToken, rotatePersonalToken } from './personal-tokens.js';
import { checkForSecrets } from './secret-check.js';

export { bearerActor, hasToken } from './authenticate.js';
export { Credential, isLive } from './credential.js';
export * from './issue.js';
export { revokeLeaked, screenForSecrets, warnings } from './leaks.js';
export * from './spaces.js';
export { modeArgument, modeFor, triageMode } from './triage.js';

export const credentials = feature({
  operations: [createToken, listTokens, rotatePersonalToken, revokeToken, checkForSecrets],
  entities: [Credential],
  subscribers: [
    on('user.reclaimed', (tx, { user_id }) => revokeCredentials(tx, sql`c.user_id = ${user_id}`)),
    on('user.left_staff', (tx, { user_id }) =>
      revokeCredentials(tx, sql`c.user_id = ${user_id} AND c.mode IS NOT NULL`),
    ),
  ],
  personalData: {
    credentials: (userId) => sql`
      SELECT id, kind, name, scopes, mode, endpoint, created_at, expires_at, last_used_at, revoked_at
      FROM credentials WHERE user_id = ${userId}`,
  },
});
