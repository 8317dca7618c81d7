import { on } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isLogged } from './logged.js';

/** Whoever is or ever was staff stays named in the log. Any other member's name goes with their account. */
export const keepStaffNames = on('user.deleting', async ({ db }, { user_id }) => {
  const former = await db.first(sql`
    SELECT id, username FROM users u WHERE id = ${user_id}
      AND (role <> 'member' OR EXISTS (SELECT FROM audit_entries WHERE user_id = u.id AND action = 'member.role'))`);
  if (!former) return;
  const named = sql`SET former_actor = ${JSON.stringify(former)}`;
  await db.run(sql`UPDATE audit_entries ${named} WHERE actor_id = ${user_id}`);
  await db.run(sql`
    UPDATE activity a ${named} FROM posts p WHERE p.id = a.post_id AND a.actor_id = ${user_id} AND ${isLogged}`);
});
