import { feature, on } from '../../core/index.js';
import { ImportedGroup } from './community/groups.js';
import { handOverLinked, handOverProved } from './community/hand-over.js';
import { ImportCursor, ImportedComment, ImportedPost, ImportedReference } from './community/ledger.js';
import { DepartedPerson, noteDeparture } from './community/members.js';
import { followOldAddress, followOldCategory, followOldProfile } from './community/old-address.js';
import { ImportedPerson } from './community/people.js';
import { ImportedSpace } from './community/spaces.js';
import { loadOwnFolder } from './manual/import.js';

export { importOf, importOfForum, importOfRepository, type Format } from './community/formats.js';
export { mergeAccounts } from './community/hand-over.js';
export { isPrivateSpace } from './community/placing.js';
export { Unreadable, type ReadOptions } from './community/records.js';
export { ConsoleReporter } from './community/report.js';
export { ImportRun } from './community/run.js';
export { checkFolder, checkManual } from './manual/check.js';
export { importFolder, type ImportOptions } from './manual/import.js';
export { describeReport, type Report } from './manual/report.js';
export { addSampleContent } from './samples/add.js';

export const moving = feature({
  operations: [followOldAddress, followOldCategory, followOldProfile],
  entities: [
    ImportedPost,
    ImportedComment,
    ImportedReference,
    ImportedPerson,
    ImportCursor,
    ImportedSpace,
    ImportedGroup,
    DepartedPerson,
  ],
  subscribers: [
    on('identity.linked', (tx, { user_id }) => handOverLinked(tx, user_id)),
    on('user.absorbing', handOverProved),
    noteDeparture,
  ],
  start: loadOwnFolder,
});
