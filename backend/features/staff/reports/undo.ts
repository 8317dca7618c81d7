import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { placeOf, type Place } from '../../forum/comments/index.js';
import { alertStaff } from '../../delivery/notifications/index.js';
import { endReportsAlert } from './resolve.js';

/** Takes the pending reports that meet `which` out of the queue, telling nobody, or with `restores` puts them back. */
export async function undoReports(
  tx: Context,
  { id, restores, dry_run }: { id: number; restores: boolean; dry_run: boolean },
  which: Sql,
): Promise<Place[]> {
  const reports = await tx.db.rows<Place & { id: number }>(sql`
    SELECT id, post_id, comment_id FROM reports r WHERE ${which} AND outcome = ${restores ? 'dismissed' : 'pending'}
      AND NOT EXISTS (SELECT FROM posts WHERE id = r.post_id AND r.comment_id IS NULL AND deleted_at IS NOT NULL)
      AND NOT EXISTS (SELECT FROM comments WHERE id = r.comment_id AND deleted_at IS NOT NULL)
    ORDER BY id ${dry_run ? sql`` : sql`FOR NO KEY UPDATE OF r`}`);
  if (!dry_run && reports.length > 0) {
    const outcome = restores
      ? sql`('pending', NULL, NULL)`
      : sql`('dismissed', ${tx.actor.user?.id ?? null}, now())`;
    await tx.db.run(sql`
      UPDATE reports SET (outcome, resolver_id, resolved_at) = ${outcome}, undo_id = ${id}
      WHERE id = ANY(${reports.map((report) => report.id)})`);
    await (restores ? alertStaff(tx, 'reports_waiting') : endReportsAlert(tx));
  }
  return reports.map(placeOf);
}
