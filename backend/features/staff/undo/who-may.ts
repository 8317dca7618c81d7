import { IsNull, Not } from 'typeorm';
import {
  Conflict,
  Forbidden,
  hasRole,
  isStaffInBrowser,
  NotFound,
  type Context,
  type Member,
} from '../../../core/index.js';
import { Credential } from '../../people/credentials/index.js';
import { findOnRecord } from '../moderation/index.js';
import { Undo } from './undo.js';

type Whose = Pick<Undo, 'user_id' | 'credential_id'>;

/**
 * Staff sweep only those below them, as they suspend. A colleague's runaway token must be stopped while its owner
 * is away, so an equal may undo that.
 */
export async function checkRank(context: Context<Member>, userId: number, isSweep: boolean): Promise<void> {
  const { user } = context.actor;
  const member = await findOnRecord(context, userId);
  if (member.id !== user.id && (isSweep ? hasRole(member, user.role) : !hasRole(user, member.role)))
    throw new Forbidden(isSweep ? 'moderation:outranked' : 'undo:outranked');
}

/** A credential for the forum, revoked or not, as its owner and staff may find it. */
export async function findCredential(context: Context<Member>, id: number): Promise<Credential & Whose> {
  const { db, actor } = context;
  const user_id = isStaffInBrowser(actor) ? Not(IsNull()) : actor.user.id;
  const credential = await db.orm.findOneBy(Credential, { id, user_id, organization_id: IsNull() });
  if (!credential?.user_id) throw new NotFound('undo:no_token');
  await checkRank(context, credential.user_id, false);
  return { ...credential, user_id: credential.user_id, credential_id: id };
}

/** Nobody reverses what was done about them, but an administrator, who has nobody above. */
export const mayReverse = (
  { user }: Member,
  { user_id, actor_id }: Pick<Undo, 'user_id' | 'actor_id'>,
): boolean =>
  user_id === user.id ? actor_id === user.id || hasRole(user, 'admin') : hasRole(user, 'moderator');

export async function checkReversible(context: Context<Member>, id: number): Promise<void> {
  const { db, actor } = context;
  const undo = await db.orm.findOneByOrFail(Undo, { id });
  if (!mayReverse(actor, undo)) throw new Forbidden('undo:by_staff');
  if (undo.actor_id !== actor.user.id) await checkRank(context, undo.user_id, undo.sweep_id !== null);
  if (await db.orm.existsBy(Undo, { reverses_id: id })) throw new Conflict('undo:already_reversed');
}
