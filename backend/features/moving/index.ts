import { feature, on } from '../../core/index.js';
import { handOverLinked, handOverProved } from './community/hand-over.js';
import { ImportCursor, ImportedComment, ImportedPost, ImportedReference } from './community/ledger.js';
import { followOldAddress } from './community/old-address.js';
import { ImportedPerson } from './community/people.js';
import { loadOwnFolder } from './manual/import.js';

export { importOf, importOfRepository, type Format } from './community/formats.js';
export { mergeAccounts } from './community/hand-over.js';
export { Unreadable, type ReadOptions } from './community/records.js';
export { ConsoleReporter } from './community/report.js';
export { ImportRun } from './community/run.js';
export { checkFolder, checkManual } from './manual/check.js';
export { importFolder, type ImportOptions } from './manual/import.js';
export { describeReport, type Report } from './manual/report.js';
export { addSampleContent } from './samples/add.js';

export const moving = feature({
  operations: [followOldAddress],
  entities: [ImportedPost, ImportedComment, ImportedReference, ImportedPerson, ImportCursor],
  subscribers: [
    on('identity.linked', (tx, { user_id }) => handOverLinked(tx, user_id)),
    on('user.absorbing', handOverProved),
  ],
  start: loadOwnFolder,
});
