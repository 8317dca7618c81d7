import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { onChange } from '../../site/activity/index.js';
import { reportComment, reportPost } from './create.js';
import { listMyReports, listReports } from './list.js';
import { StoredReport } from './report.js';
import { reportsOn, resolveReport, settleReports } from './resolve.js';

export { REMARK_CHARACTERS } from './report.js';
export { noteToReporters, reportsOn, settleReports } from './resolve.js';
export { undoReports } from './undo.js';
export { listMyReports, reportComment, reportPost };

export const reports = feature({
  operations: [reportPost, reportComment, listMyReports, listReports, resolveReport],
  entities: [StoredReport],
  subscribers: [
    onChange(['post.deleted', 'comment.deleted'], (tx, place) => settleReports(tx, reportsOn(place))),
  ],
  personalData: {
    reports: (userId) => sql`
      SELECT id, post_id, comment_id, reason, details, outcome, created_at FROM reports WHERE reporter_id = ${userId}`,
  },
});
