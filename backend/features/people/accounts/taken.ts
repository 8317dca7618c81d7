import { Conflict, type App } from '../../../core/index.js';
import { sql, violatedConstraint } from '../../../platform/database/index.js';
import { refuseLookalike } from './lookalikes.js';

/** A clash with another account's name or address, as the field's own refusal. */
export function refuseTaken(error: unknown): never {
  const field = { users_username: 'username', users_email: 'email' }[violatedConstraint(error) ?? ''];
  throw field ? new Conflict(`accounts:${field}_taken`, {}, { field }) : error;
}

/** Also refuses a look-alike. Call it after the name is written, as the write waits for a namesake's deletion that is under way. */
export async function refuseFormerName(app: App, username: string): Promise<void> {
  if (await app.db.first(sql`SELECT FROM deleted_members WHERE lower(username) = lower(${username})`))
    throw new Conflict('accounts:username_taken', {}, { field: 'username' });
  await refuseLookalike(app, username);
}
