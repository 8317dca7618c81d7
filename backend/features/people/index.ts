import { accounts } from './accounts/index.js';
import { credentials } from './credentials/index.js';
import { groups } from './groups/index.js';
import { oauth } from './oauth/index.js';
import { outsideSignIn } from './outside-sign-in/index.js';

export const people = [accounts, groups, credentials, outsideSignIn, oauth];
