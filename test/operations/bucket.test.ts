import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  aBug,
  freePort,
  OwnSite,
  ownSite,
  Person,
  postgresServer,
  startSite,
  unique,
} from '../support/index.js';
import { startRelay } from '../support/relay.js';
import { findSeaweed, startS3 } from '../support/s3.js';
import { createStorage } from '../support/server.js';
import { NO_FAULTS, startWriters } from './writers.js';

async function attach(member: Person, text = unique()) {
  const file = await member.call('attachment_upload', { filename: 'a.log' }, text);
  const post = await member.call('post_create', aBug({ body: file.markdown }));
  return { id: file.id, text, post_id: post.id };
}

const download = (person: Person, { id }) => person.send('attachment_download', { attachment_id: id });
const textOf = async (person: Person, file) => (await download(person, file)).text();
const onDisk = ({ env }, { id }) => existsSync(join(env.STOA_DATA, 'uploads', id.slice(0, 2), id));

describe.runIf(postgresServer && findSeaweed())('uploads in a bucket', () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  beforeAll(async () => void (s3 = await startS3()));
  afterAll(() => s3.remove());

  test('a site moves in while it runs, is backed up, restored into another bucket, and moves out', async () => {
    const [bucket, other] = [await s3.bucket('moving'), await s3.bucket('restored')];
    const site = await startSite();
    const member = await site.member();
    const old = await attach(member);
    await site.stop();
    Object.assign(site.env, bucket.env);
    await site.start();

    const [recent, deleted] = [await attach(member), await attach(member)];
    await member.call('attachment_delete', { attachment_id: deleted.id });
    await expect.poll(bucket.keys).toEqual([recent.id]);
    expect(await textOf(member, old)).toBe(old.text);
    const backup = join(site.env.STOA_DATA, 'backup.tar.gz');
    expect((await site.stoa(['backup', backup])).code).toBe(0);

    const refused = await site.stoa(['uploads', 'move'], { STOA_UPLOADS_S3_SECRET_KEY: 'wrong' });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('SignatureDoesNotMatch') });
    expect((await site.stoa(['uploads', 'move'])).stdout).toContain('Moved 1 files');
    expect([onDisk(site, old), await textOf(member, old)]).toEqual([false, old.text]);

    const target = await createStorage();
    onTestFinished(target.remove);
    const copy = new OwnSite({ ...site.env, ...target.env, ...other.env });
    expect((await copy.stoa(['restore', backup])).code).toBe(0);
    expect(await other.keys()).toEqual([old.id, recent.id].sort());

    expect((await site.stoa(['uploads', 'move', '--to-folder'])).stdout).toContain('Moved 2 files');
    expect([await bucket.keys(), onDisk(site, recent), await textOf(member, recent)]).toEqual([
      [],
      true,
      recent.text,
    ]);
  });

  describe('that is moody', () => {
    let bucket: Awaited<ReturnType<typeof s3.bucket>>, relay: Awaited<ReturnType<typeof startRelay>>;
    let member: Person, file: Awaited<ReturnType<typeof attach>>;
    // First, so that it runs after the site has stopped.
    afterAll(() => relay.close());
    const site = ownSite(async () => {
      bucket = await s3.bucket('moody');
      await bucket.keepVersions();
      relay = await startRelay(bucket.env.STOA_UPLOADS_S3_URL);
      return { env: { ...bucket.env, STOA_UPLOADS_S3_URL: relay.url, STOA_UPLOADS_SILENCE_SECONDS: '2' } };
    });
    beforeAll(async () => void (file = await attach((member = await site.member()))));

    test('a bucket that is busy is asked again', async () => {
      let refusals = 0;
      relay.intercept = (sent) =>
        sent.includes(file.id) && refusals++ < 2
          ? 'HTTP/1.1 503 Slow Down\r\ncontent-length: 0\r\n\r\n'
          : undefined;
      onTestFinished(() => void (relay.intercept = () => undefined));

      // On a busy machine, the store can take over two seconds for a write.
      const patient = { STOA_UPLOADS_SILENCE_SECONDS: '30' };
      const backup = await site.stoa(['backup', join(site.env.STOA_DATA, 'backup')], patient);

      expect(backup).toMatchObject({ code: 0, stderr: '' });
      expect(refusals).toBe(3);
    });

    test('a bucket that is silent is given up, and no old version stays', async () => {
      relay.deaf = true;
      relay.silence();
      expect((await download(member, file)).status).toBe(503);
      relay.deaf = false;
      expect(await textOf(member, file)).toBe(file.text);

      await member.call('attachment_delete', { attachment_id: file.id });
      await expect.poll(bucket.versions).toEqual([]);
    });
  });

  test('an address without its bucket fails the doctor, and a backup still holds the uploads', async () => {
    // The store takes the first part of each name for the bucket's.
    const { env } = await s3.bucket('uploads');
    const site = await startSite({
      env: { ...env, STOA_UPLOADS_S3_URL: new URL(env.STOA_UPLOADS_S3_URL).origin },
    });
    const file = await attach(await site.member());
    const backup = join(site.env.STOA_DATA, 'backup');

    expect((await site.stoa(['backup', backup])).code).toBe(0);
    expect(gunzipSync(readFileSync(backup)).toString()).toContain(file.text);
    expect((await site.stoa(['doctor'])).stdout).toMatch(/fail +uploads .*names no bucket/);
  });

  test('two processes with no shared folder serve one site, and either may be killed under load', async () => {
    const first = await startSite({ env: (await s3.bucket('shared')).env });
    const data = mkdtempSync(join(tmpdir(), 'stoa-second-'));
    const second = new OwnSite({ ...first.env, STOA_DATA: data, PORT: String(await freePort()) });
    onTestFinished(() => second.remove().then(() => rmSync(data, { recursive: true })));
    await second.start();
    const [member, moderator] = [await first.member(), await second.moderator()];
    const writers = await startWriters(first, 4, [first, second]);

    for (const [killed, survivor] of [
      [first, second],
      [second, first],
    ]) {
      const file = await attach(killed.script(await member.token()));
      await writers.progress();
      await killed.stop('SIGKILL');
      expect(await textOf(survivor.visitor(), file)).toBe(file.text);
      await writers.progress();
      await killed.start();

      await moderator.call('post_hide', { post_id: file.post_id });
      expect((await download(survivor.visitor(), file)).status).toBe(404);
    }

    expect((await writers.stopAndCompare()).faults).toEqual(NO_FAULTS);
  });
});
