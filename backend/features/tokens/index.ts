import { feature } from '../../core/index.js';
import { createToken, listTokens, revokeToken, rotatePersonalToken } from './personal-tokens.js';

export const tokens = feature({ operations: [createToken, listTokens, rotatePersonalToken, revokeToken] });
