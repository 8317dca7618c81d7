import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  aBug,
  freePort,
  ownSite,
  postgresServer,
  program,
  spawnStoa,
  type Person,
} from '../support/index.js';
import { startRelay } from '../support/relay.js';
import { query } from '../support/server.js';

describe.runIf(postgresServer)('a site on a PostgreSQL server', () => {
  let relay: Awaited<ReturnType<typeof startRelay>>;
  // First, so that it runs after the site has stopped.
  afterAll(() => relay.close());
  const site = ownSite({ env: { STOA_DATABASE_SILENCE_SECONDS: '2' } });
  const inData = (...names: string[]) => join(site.env.STOA_DATA, ...names);
  const pathOf = ({ id }) => inData('uploads', id.slice(0, 2), id);
  const upload = () => admin.call('attachment_upload', { filename: 'a.log' }, 'A log');
  const kept = () => readdirSync(inData('uploads/kept-for-backup')).sort();
  let admin: Person, direct: string;

  beforeAll(async () => {
    await site.stop();
    relay = await startRelay((direct = site.env.DATABASE_URL));
    site.env.DATABASE_URL = relay.url;
    admin = await (await site.start()).admin();
  });

  async function holdLock(table: string) {
    const client = new pg.Client(direct);
    await client.connect();
    await client.query(`BEGIN; LOCK ${table}`);
    onTestFinished(() => client.end());
    return () => client.query('COMMIT');
  }

  test('a command without its settings makes no second database', async () => {
    writeFileSync(inData('posts.csv'), 'title\nA post\n');
    const commands = [
      ['import', 'csv', inData('posts.csv')],
      ['backup', inData('b')],
    ];
    const results = [];
    for (const command of commands) results.push(await site.stoa(command, { DATABASE_URL: '' }));
    const refused = { code: 1, stderr: expect.stringContaining('DATABASE_URL is not set') };
    expect(results).toMatchObject([refused, refused]);
    expect(await site.stoa(['serve'], { DATABASE_URL: '' })).toMatchObject(refused);
    const elsewhere = await site.stoa(commands[0], { DATABASE_URL: '', STOA_DATA: inData('data') });

    expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining('no site') });
    expect(readdirSync(inData()).filter((name) => ['database', 'data', 'b'].includes(name))).toEqual([]);
  });

  test('a backup that cannot find an upload is refused, unless that is allowed', async () => {
    const file = await upload();
    renameSync(pathOf(file), inData('aside'));
    onTestFinished(() => renameSync(inData('aside'), pathOf(file)));

    expect(await site.stoa(['backup', inData('short')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("1 of the site's 1 uploads"),
    });
    expect(existsSync(inData('short'))).toBe(false);
    expect(await site.stoa(['backup', inData('short'), '--allow-missing-files'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(file.id),
    });
  });

  test.runIf(existsSync('/dev/full'))('a backup onto a full disk says so, and leaves nothing', async () => {
    symlinkSync('/dev/full', inData('full.part'));

    const { code, stderr } = await site.stoa(['backup', inData('full')]);

    expect({ code, stderr, left: readdirSync(inData()).filter((name) => name.startsWith('full')) }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^The disk is full.*\n$/),
      left: [],
    });
    expect(kept()).toEqual([]);
  });

  test('an interrupted backup keeps no deleted file', async () => {
    const file = await upload();
    const release = await holdLock('webhooks');
    const backup = spawnStoa(['backup', inData('stopped')], site.env);
    await expect.poll(kept).toEqual(['running']);
    await admin.call('attachment_delete', { attachment_id: file.id });
    await expect.poll(kept).toEqual([file.id, 'running']);

    backup.child.kill('SIGINT');
    await expect.poll(() => existsSync(inData('stopped.part'))).toBe(false);
    await release();
    expect([await backup.exited, backup.stderr, kept()]).toEqual([
      1,
      expect.stringMatching(/^Interrupted/),
      [],
    ]);
  });

  test('a backup that was killed keeps no file that is deleted later', async () => {
    const later = await upload();
    mkdirSync(inData('uploads/kept-for-backup'), { recursive: true });
    writeFileSync(inData('uploads/kept-for-backup/running'), new Date(Date.now() - 120_000).toISOString());
    await admin.call('attachment_delete', { attachment_id: later.id });
    await expect.poll(() => existsSync(pathOf(later))).toBe(false);
    expect(kept()).toEqual(['running']);
  });

  test('a statement that takes long is waited for, and a connection that goes silent is given up', async () => {
    const release = await holdLock('webhooks');
    const slow = admin.call('webhook_list');
    const waitedLong = `SELECT FROM pg_stat_activity WHERE datname = current_database()
      AND wait_event_type = 'Lock' AND query_start < now() - interval '2.5 seconds'`;
    await expect.poll(() => site.sql(waitedLong)).toHaveLength(1);
    await release();
    expect((await slow).items).toEqual([]);

    const post = await admin.call('post_create', aBug());
    const sessions = () =>
      query(
        { connectionString: direct },
        `SELECT pid, query FROM pg_stat_activity WHERE datname = current_database()`,
      );
    const listener = async () => (await sessions()).find(({ query }) => /^(LISTEN|$)/.test(query))?.pid;
    const before = await listener();
    // The transaction then holds the post's lock.
    relay.intercept = (sent) => void (sent.includes('Lost') && relay.silence());
    const edit = (title: string) =>
      admin.send('post_update', { post_id: post.id, title, base_version: post.version });
    const lost = await edit('Lost');
    relay.intercept = () => undefined;

    expect(lost.status).toBe(503);
    await expect.poll(async () => (await edit('Saved')).status).toBe(200);
    await expect.poll(listener).toSatisfy((pid) => pid !== undefined && pid !== before);
  });

  const signIn = (headers = {}) =>
    fetch(`${site.url}/api/v1/auth/login`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ login: admin.username, password: admin.password }),
    }).then((response) => response.headers.get('set-cookie'));

  test('behind a proxy that it was not told of, the operator is told', async () => {
    await signIn();
    const before = await admin.call('site_settings');

    await signIn({ 'x-forwarded-proto': 'https' });

    expect(await (await admin.fetch('/admin')).text()).toMatch(/role="status"[^]{0,400}STOA_URL is not set/);
    expect((await site.stoa(['doctor'])).stdout).toMatch(
      /warn +proxy .*STOA_URL[^]*warn +proxy .*STOA_TRUST_PROXY/,
    );
    expect(before.proxy_faults).toEqual([]);
  });

  test('behind a proxy that it was not told of, cookies are Secure', async () => {
    expect(await signIn()).not.toMatch(/secure/i);
    expect(await signIn({ 'x-forwarded-proto': 'https' })).toMatch(/; secure/i);
  });

  const pgbouncer = program('pgbouncer', 'On Debian: apt-get install pgbouncer');

  test.runIf(pgbouncer)('the doctor passes PgBouncer only in session mode', async () => {
    const { hostname, port, username, password, pathname } = new URL(direct);
    const server = `host=${hostname} port=${port} dbname=${pathname.slice(1)} user=${username}`;
    const modes = ['session', 'transaction'];
    const listen = await freePort();
    const settings = [
      '[databases]',
      ...modes.map((mode) => `${mode} = ${server} ${password && `password=${password}`} pool_mode=${mode}`),
      `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${listen}\nunix_socket_dir =\nauth_type = any`,
      // It refuses to run as root.
      process.getuid?.() === 0 ? 'user = nobody' : '',
    ];
    writeFileSync(inData('pgbouncer.ini'), settings.join('\n'));
    const pooler = spawn(pgbouncer, [inData('pgbouncer.ini')], { stdio: 'ignore' });
    onTestFinished(() => void pooler.kill('SIGKILL'));
    const urlOf = (mode: string) => `postgres://stoa@127.0.0.1:${listen}/${mode}`;
    await expect.poll(() => query({ connectionString: urlOf('session') }, 'SELECT 1')).toHaveLength(1);

    const [session, transaction] = await Promise.all(
      modes.map((mode) => site.stoa(['doctor'], { DATABASE_URL: urlOf(mode) })),
    );

    expect(session.code).toBe(0);
    expect(transaction).toMatchObject({ code: 1, stdout: expect.stringMatching(/fail .*pool_mode/) });
  });

  test('when the disk is full, a writer is told so, reading goes on, and the site is not ready', async () => {
    await site.sql(`
      CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
      CREATE TRIGGER full_disk BEFORE INSERT ON posts EXECUTE FUNCTION full_disk()`);
    expect((await admin.fetch('/readyz')).status).toBe(200);

    expect(await admin.refusal('post_create', aBug())).toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('disk is full'),
    });

    expect([(await admin.send('post_list')).status, (await admin.fetch('/readyz')).status]).toEqual([
      200, 503,
    ]);
  });
});
