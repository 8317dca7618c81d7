import { Command } from 'commander';
import { loadConfig } from '../platform/config/index.js';
import { messageOf } from '../platform/operator-error.js';
import type { Finding } from '../server/checkup/finding.js';
import { refuseForgottenServer } from './right-database.js';
import { withDatabase } from './with-app.js';

async function run(): Promise<void> {
  const config = loadConfig();
  refuseForgottenServer(config);
  const [{ checkSurroundings }, { administratorAddress, checkDatabase, hasDatabase }] = await Promise.all([
    import('../server/checkup/surroundings.js'),
    import('../server/checkup/database.js'),
  ]);
  let recipient: string | undefined;
  const stored: Finding[] = hasDatabase(config)
    ? await withDatabase(config, async (db) => {
        // A database that was never migrated has no accounts to ask.
        recipient = await administratorAddress(db).catch(() => undefined);
        return checkDatabase(db, config);
      }).catch((error: unknown) => [['fail', 'database', messageOf(error)]])
    : [['warn', 'database', `There is none in ${config.server.data} yet. The first start makes it.`]];

  const findings = [...(await checkSurroundings(config, recipient)), ...stored];
  for (const [verdict, subject, text] of findings)
    console.log(`${verdict.padEnd(5)} ${subject.padEnd(11)} ${text}`);
  if (findings.some(([verdict]) => verdict === 'fail')) process.exitCode = 1;
}

export const doctorCommand = new Command('doctor')
  .description('check the settings, the services and the data, and change nothing')
  .action(run);
