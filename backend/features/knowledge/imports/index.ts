import { feature } from '../../../core/index.js';
import { importFile, receiveFile, startImport, uploadImport } from './files.js';
import { ImportDraft, ImportJob } from './job.js';
import { queues } from './run.js';
import { getImport, listImports } from './status.js';
import { ingestSource, recommendKnowledge, suggestUpdate } from './texts.js';
import { eraseEditions, releaseFiles, sweepImports } from './upkeep.js';

export { getImport, importFile, ingestSource, recommendKnowledge, startImport, suggestUpdate };

export const imports = feature({
  operations: [
    recommendKnowledge,
    ingestSource,
    suggestUpdate,
    importFile,
    receiveFile,
    startImport,
    getImport,
    uploadImport,
    listImports,
  ],
  entities: [ImportJob, ImportDraft],
  jobs: [...Object.values(queues), sweepImports],
  subscribers: [...releaseFiles, eraseEditions],
});
