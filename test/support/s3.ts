import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { S3mini } from 's3mini';
import { program } from './programs.js';
import { freePort } from './server.js';

export const findSeaweed = () =>
  program('weed', 'With micromamba: micromamba install -c conda-forge seaweedfs');

const KEYS = { accessKeyId: 'test-access-key', secretAccessKey: 'test-secret-key' };

/** A SeaweedFS of a test's own, which checks signatures. */
export async function startS3() {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-s3-'));
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  writeFileSync(
    join(folder, 's3.json'),
    JSON.stringify({ identities: [{ name: 'stoa', credentials, actions: ['Admin'] }] }),
  );
  const port = await freePort();
  const args = [
    'server',
    '-s3',
    `-s3.port=${port}`,
    '-s3.port.iceberg=0',
    '-s3.config=s3.json',
    '-dir=.',
    '-ip=127.0.0.1',
    '-master.raftHashicorp',
    '-master.volumeSizeLimitMB=16',
    '-volume.max=100',
  ];
  for (const name of ['master.port', 'volume.port', 'filer.port']) args.push(`-${name}=${await freePort()}`);
  for (const name of ['master', 'volume', 'filer', 's3']) args.push(`-${name}.port.grpc=${await freePort()}`);
  const child = spawn('weed', args, { cwd: folder, stdio: 'ignore' });

  return {
    /** A new, empty bucket, and the settings that name it. */
    async bucket(name: string) {
      const endpoint = `http://127.0.0.1:${port}/${name}`;
      const client = new S3mini({ ...KEYS, endpoint, region: 'us-east-1' });
      while (!(await client.createBucket().catch(() => false))) {
        if (child.exitCode !== null) throw new Error('SeaweedFS did not start');
        await sleep(200);
      }
      return {
        env: {
          STOA_UPLOADS_S3_URL: endpoint,
          STOA_UPLOADS_S3_ACCESS_KEY: KEYS.accessKeyId,
          STOA_UPLOADS_S3_SECRET_KEY: KEYS.secretAccessKey,
        },
        keepVersions: () => client.setBucketVersioning('Enabled'),
        versions: () => client.listObjects('/', 'uploads/', undefined, { versions: true }),
        keys: async () => ((await client.listObjects()) ?? []).map(({ Key }) => Key.split('/').at(-1)).sort(),
      };
    },
    async remove() {
      if (child.exitCode === null && child.kill('SIGKILL')) await once(child, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
