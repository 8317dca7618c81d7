import { sql, type Database } from '../database/index.js';
import type { FileStore } from '../files/index.js';
import { OperatorError } from '../operator-error.js';
import { version } from '../package-root.js';
import { FORMAT, writeArchive, type AddEntry, type Manifest } from './archive.js';
import { readState } from './state.js';
import { dumpTable, listTables } from './tables.js';

async function addSnapshot(db: Database, add: AddEntry): Promise<void> {
  await db.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
  const tables = await listTables(db);
  if (tables.length === 0)
    throw new OperatorError('This database holds no site. Check STOA_DATA and DATABASE_URL.');
  const migrations = await db.rows<{ name: string }>(sql`SELECT name FROM migrations ORDER BY id`);
  const manifest: Manifest = {
    format: FORMAT,
    stoa: version,
    created_at: new Date().toISOString(),
    migrations: migrations.map(({ name }) => name),
  };
  await add('manifest.json', JSON.stringify(manifest));
  await add('state.json', JSON.stringify(await readState(db)));
  for (const table of tables) {
    let part = 0;
    for await (const batch of dumpTable(db, table)) await add(`rows/${table.name}/${++part}.json`, batch);
  }
}

interface Job {
  file: string;
  namedUploads: (snapshot: Database) => Promise<string[]>;
  allowMissingFiles?: boolean;
  signal: AbortSignal;
}

/**
 * One snapshot of the database, then the uploads. A file is stored before its row, so each that it names must be
 * there. Gives those that were not, if that is allowed.
 */
export async function backUp(db: Database, files: FileStore, job: Job): Promise<string[]> {
  const missing: string[] = [];
  await files.keepingAll(() =>
    writeArchive(job.file, job.signal, async (add) => {
      const named = new Set(
        await db.transaction(async (snapshot) => {
          await addSnapshot(snapshot, add);
          return job.namedUploads(snapshot);
        }),
      );
      for (const key of new Set([...named, ...(await files.keys())])) {
        const content = await files.contentOf(key);
        if (content) await add(`uploads/${key}`, content);
        else if (named.has(key)) missing.push(key);
      }
      if (missing.length > 0 && !job.allowMissingFiles) {
        throw new OperatorError(
          `${missing.length} of the site's ${named.size} uploads cannot be found, so no backup was written. ` +
            'Check STOA_DATA and STOA_UPLOADS_S3_URL.\nIf they are lost for good, add --allow-missing-files.',
        );
      }
    }),
  );
  return missing;
}
