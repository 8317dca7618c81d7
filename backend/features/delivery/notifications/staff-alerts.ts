import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { deliver } from './notify.js';

const QUEUES = {
  reports_waiting: '/moderation',
  held_waiting: '/moderation/held',
  mail_waiting: '/moderation/mail',
};
type StaffAlert = keyof typeof QUEUES;

/** So that reports that arrive together raise one alert, and none slips past one that is just ending. */
const takeTurn = ({ db }: Context, kind: StaffAlert): Promise<number> =>
  db.run(sql`SELECT pg_advisory_xact_lock(hashtext(${kind}))`);

/** A flood of spam is one notification: a moderator is not told again while a recent one is unread. */
export async function alertStaff(tx: Context, kind: StaffAlert): Promise<void> {
  await takeTurn(tx, kind);
  const notYetTold = sql`
    SELECT s.id AS user_id, ${kind}::text AS kind FROM users s WHERE s.role <> 'member' AND NOT EXISTS (
      SELECT FROM notifications
      WHERE user_id = s.id AND read_at IS NULL AND kind = ${kind} AND created_at > now() - interval '12 hours')`;
  await deliver(tx, { path: QUEUES[kind], actor_id: null }, notYetTold);
}

/** Once the query `waiting` finds nothing, whoever did the work, the alert is over and the next one may come. */
export async function endStaffAlert(tx: Context, kind: StaffAlert, waiting: Sql): Promise<void> {
  await takeTurn(tx, kind);
  await tx.db.run(sql`
    UPDATE notifications SET read_at = now()
    WHERE user_id IN (SELECT id FROM users WHERE role <> 'member') AND read_at IS NULL AND kind = ${kind}
      AND NOT EXISTS (${waiting})`);
}
