import { Command } from 'commander';
import { version } from '../platform/package-root.js';
import { backupCommand } from './backup.js';
import { bridgeCommand } from './bridge.js';
import { doctorCommand } from './doctor.js';
import { docsCommand } from './docs.js';
import { restoreCommand } from './restore.js';
import { reindexCommand } from './reindex.js';
import { importCommand } from './import.js';
import { languagesCommand } from './languages.js';
import { mailCommand } from './mail.js';
import { serveCommand } from './serve.js';
import { uploadsCommand } from './uploads.js';
import { userCommand } from './user.js';

// A command imports what it needs when it runs, so that none of them pays for the others.
export const program = new Command('stoa')
  .description('A forum, manual and knowledge base for people and their agents')
  .version(version)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(doctorCommand)
  .addCommand(docsCommand)
  .addCommand(reindexCommand)
  .addCommand(importCommand)
  .addCommand(languagesCommand)
  .addCommand(mailCommand)
  .addCommand(bridgeCommand)
  .addCommand(uploadsCommand)
  .addCommand(userCommand)
  .addCommand(serveCommand);
