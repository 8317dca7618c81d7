import { feature } from '../../core/index.js';
import { Credential } from './credential.js';

export { bearerActor, hasToken } from './authenticate.js';
export { Credential, isLive } from './credential.js';
export {
  IssuedToken,
  issueToken,
  lifetimeDays,
  revokeCredentials,
  rotateToken,
  TOKEN_PREFIX,
} from './issue.js';
export { screenForSecrets, warnings } from './leaks.js';

export const credentials = feature({ operations: [], entities: [Credential] });
