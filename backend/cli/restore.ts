import { Command } from 'commander';
import { loadConfig } from '../platform/config/index.js';
import { FileStore } from '../platform/files/index.js';
import { markDatabase } from './right-database.js';
import { withApp, withDatabase } from './with-app.js';

async function run(file: string): Promise<void> {
  const config = loadConfig();
  const { checkBackup, restore } = await import('../platform/backup/index.js');
  const backup = await checkBackup(file);
  await withDatabase(config, (db) => restore(db, new FileStore(config), backup));
  markDatabase(config);

  // Opening the app migrates what an older Stoa stored, and makes the queue that unfinished jobs go back into.
  const { jobs } = await import('../server/app.js');
  await withApp((context) =>
    context.transaction(async ({ enqueue }) => {
      for (const { name, data } of backup.state.jobs) {
        const job = jobs.find((known) => known.name === name);
        if (job) await enqueue(job, data);
      }
    }),
  );
  console.log(`Restored the site as it was at ${backup.manifest.created_at}. Start it with: stoa serve`);
}

export const restoreCommand = new Command('restore')
  .description('load a backup into an empty database, embedded or on a server')
  .argument('<file>')
  .action(run);
