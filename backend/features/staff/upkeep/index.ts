import { feature, forgetOldKeylessReceipts, job, MINUTE } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { forgetEndedWindows } from '../../../platform/rate-limiter.js';
import { forgetEndedSessions } from '../../people/accounts/index.js';

const sweep = job({
  name: 'sweep',
  everySeconds: 5 * MINUTE,
  async run(context) {
    await forgetEndedWindows(context.db);
    await forgetEndedSessions(context);
    await forgetOldKeylessReceipts(context);
    // A PostgreSQL server does this by itself; the embedded database never does.
    if (context.databaseKind === 'embedded') await context.db.run(sql`VACUUM (ANALYZE)`);
    await context.files.removeKept();
  },
});

export const upkeep = feature({ operations: [], jobs: [sweep] });
