import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command } from 'commander';
import { loadConfig } from '../platform/config/index.js';
import { FileStore } from '../platform/files/index.js';
import { OperatorError } from '../platform/operator-error.js';
import { requireSite } from './right-database.js';
import { withDatabase } from './with-app.js';

/** The first signal lets the backup clear up after itself. A second ends it at once. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => controller.abort(new OperatorError('Interrupted. No backup was written.')));
  return controller.signal;
}

async function run(file: string, { allowMissingFiles }: { allowMissingFiles?: boolean }): Promise<void> {
  const config = loadConfig();
  requireSite(config);
  if (!existsSync(dirname(file))) throw new OperatorError(`There is no folder ${dirname(file)}.`);
  if (existsSync(file) && !statSync(file).isFile())
    throw new OperatorError(`${file} is not a file. Name one.`);
  const { backUp } = await import('../platform/backup/index.js');
  const { namedUploads } = await import('../server/named-uploads.js');
  const missing = await withDatabase(config, (db) =>
    backUp(db, new FileStore(config), { file, namedUploads, allowMissingFiles, signal: interruption() }),
  );
  if (missing.length > 0) console.log(`These uploads are missing: ${missing.join(', ')}`);
  console.log(`Wrote ${file} (${statSync(file).size.toLocaleString('en')} bytes).`);
}

export const backupCommand = new Command('backup')
  .description('write the database and the uploads to one file, also while the site runs')
  .argument('<file>')
  .option('--allow-missing-files', 'write it even if some uploads cannot be found')
  .action(run);
