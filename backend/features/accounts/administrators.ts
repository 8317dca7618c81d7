import { Conflict, type App } from '../../core/index.js';
import { sql } from '../../platform/database/index.js';
import { isSuspended } from './user.js';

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
