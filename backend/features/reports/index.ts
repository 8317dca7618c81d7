import { feature } from '../../core/index.js';
import { reportComment, reportPost } from './create.js';
import { listMyReports, listReports } from './list.js';
import { resolveReport } from './resolve.js';

export { REMARK_CHARACTERS } from './report.js';
export { reportsOn, settleReports } from './resolve.js';
export { listMyReports, reportComment, reportPost };

export const reports = feature({
  operations: [reportPost, reportComment, listMyReports, listReports, resolveReport],
});
