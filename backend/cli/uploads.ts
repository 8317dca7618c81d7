import { Command } from 'commander';
import { loadConfig } from '../platform/config/index.js';
import { messageOf, OperatorError } from '../platform/operator-error.js';

async function move({ toFolder }: { toFolder?: boolean }): Promise<void> {
  const { FileStore } = await import('../platform/files/index.js');
  const files = new FileStore(loadConfig());
  const { folder, bucket } = files;
  if (!bucket) throw new OperatorError('Name the bucket first, in STOA_UPLOADS_S3_URL.');
  let [count, bytes] = [0, 0];
  try {
    await bucket.check();
    for await (const size of toFolder ? files.moveAll(bucket, folder) : files.moveAll(folder, bucket))
      [count, bytes] = [count + 1, bytes + size];
  } catch (error) {
    throw new OperatorError(
      `Stopped after ${count} files: ${messageOf(error)}\nNothing is lost. Run it again to go on.`,
    );
  }
  console.log(
    `Moved ${count} files (${bytes.toLocaleString('en')} bytes) to the ${toFolder ? 'folder' : 'bucket'}.`,
  );
}

export const uploadsCommand = new Command('uploads')
  .description('look after uploaded files')
  .addCommand(
    new Command('move')
      .description('move the uploads in STOA_DATA to the bucket, also while the site runs')
      .option('--to-folder', 'move them from the bucket back to STOA_DATA')
      .action(move),
  );
