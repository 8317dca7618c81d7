import { feature } from '../../core/index.js';
import { me } from './me.js';
import { register } from './register.js';
import { Session } from './session.js';
import { signIn, signOut } from './sign-in.js';
import { User } from './user.js';

export { me } from './me.js';
export { forgetEndedSessions, sessionActor } from './session.js';
export { setupCode } from './setup.js';
export { actorUserColumns, isSuspended, toActorUser, User, type ActorUserRow } from './user.js';

export const accounts = feature({ operations: [register, signIn, signOut, me], entities: [User, Session] });
