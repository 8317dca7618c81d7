import { backgroundContext, type App, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { changePost, Post } from '../../forum/posts/index.js';
import { prepareShare, storeShare } from '../../forum/workflows/index.js';
import { importedPostId } from '../community/recognize.js';
import { ImportRun } from '../community/run.js';
import { asEntry, readBoard, readSampleFile, type SamplePost } from './board.js';
import { addSampleSpaces } from './spaces.js';

const SOURCE = 'sample';

/** Fills a site that has no posts with the sample board, all or nothing. Returns whether it did. */
export async function addSampleContent(app: App): Promise<boolean> {
  const board = await readBoard();
  return backgroundContext(app).transaction(async (tx) => {
    await tx.db.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa sample content'))`);
    if (await tx.db.orm.exists(Post)) return false;
    await new ImportRun(tx, {
      format: SOURCE,
      cast: { kind: 'sample', suffix: SOURCE },
      read: () => board.map(asEntry),
    }).finish();
    const spaces = await addSampleSpaces(tx);
    for (const post of board) await addWhatNoExportHolds(tx, post, spaces.get(post.space ?? ''));
    return true;
  });
}

async function addWhatNoExportHolds(
  tx: Context,
  { id: key, duplicate_of, workflow }: SamplePost,
  space_id?: number,
): Promise<void> {
  const id = await importedPostId(tx, SOURCE, key);
  const original = duplicate_of && (await importedPostId(tx, SOURCE, duplicate_of));
  if (id)
    await changePost(
      tx,
      { id },
      { space_id, duplicate_of: original || undefined },
      { cause: 'import', amend: true },
    );
  if (id && workflow)
    await storeShare(tx, id, prepareShare(tx.config.limits, await readSampleFile(workflow)));
}
