import { Conflict, type App, type Context, type Role } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { keepStaffApart } from './names/display-name.js';
import { isSuspended, User } from './user.js';

/**
 * Call it in the transaction that demotes, suspends or deletes a user. The administrators' rows stay
 * locked until that ends, so that two of them cannot each step down counting on the other.
 */
export async function keepAnAdministrator({ db }: App, userId: number): Promise<void> {
  const [first, second] = await db.rows<{ id: number }>(sql`
    SELECT u.id FROM users u WHERE u.role = 'admin' AND u.kind = 'person' AND NOT ${isSuspended}
    ORDER BY u.id FOR NO KEY UPDATE`);
  if (first?.id === userId && !second) throw new Conflict('accounts:last_administrator');
}

/** For an administrator in a browser and for `stoa user` alike. Call it in a transaction. */
export async function changeRole(tx: Context, userId: number, role: Role): Promise<void> {
  if (role !== 'admin') await keepAnAdministrator(tx, userId);
  const member = await tx.db.first<{ role: Role; can_serve: boolean }>(sql`
    SELECT u.role, u.kind = 'person' AND NOT ${isSuspended} AS can_serve FROM users u
    WHERE u.id = ${userId} FOR NO KEY UPDATE`);
  if (!member || member.role === role) return;
  if (role !== 'member' && !member.can_serve) throw new Conflict('admin:members.cannot_serve');
  await tx.db.orm.update(User, userId, { role });
  await recordAudit(tx, 'member.role', { user_id: userId, from: member.role, to: role });
  await keepStaffApart(tx, userId);
  if (role === 'member') await tx.emit('user.left_staff', { user_id: userId });
}
