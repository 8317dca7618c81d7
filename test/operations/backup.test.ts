import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { aBug, freePort, OwnSite, ownSite, times, type Person } from '../support/index.js';
import { createStorage, noManual } from '../support/server.js';

// Always embedded. The target is this run's kind of database, so the second run moves a site to a server.
const source = ownSite({ server: '', env: noManual() });
const folder = mkdtempSync(join(tmpdir(), 'stoa-backup-'));
const file = join(folder, 'site.backup');
afterAll(() => rmSync(folder, { recursive: true }));

const LOG = 'line one\n第二行\n';
const BODY = 'Quotes \' " \\ \t {a,b} NULL 数据库 🚀\r\n\u0001';
let member: Person;
let token: string;
let knowledgeKey: string;
let post: { id: number };
let attachment: { url: string };
let acknowledged: number[];

async function emptyTarget() {
  const storage = await createStorage();
  const target = new OwnSite({
    ...noManual(),
    ...storage.env,
    PORT: String(await freePort()),
    STOA_URL: source.url,
  });
  onTestFinished(async () => {
    await target.stop();
    await storage.remove();
  }, 60_000);
  return target;
}

async function addKnowledge() {
  const { slug: org } = await member.call('organization_create', { name: 'Operations' });
  const { slug } = await member.call('collection_create', { org, name: 'Runbook' });
  for (const content of ['# Restart\n\nFirst.\n', '\ufeff# Restart\r\n\r\n第二版\r\n']) {
    await member.call('document_write', { org, path: 'restart.md', content });
  }
  await member.call('collection_document_put', { org, slug, path: 'restart.md', delivery: 'core' });
  return (await member.call('connection_key_create', { org, slug, name: 'agent' })).token;
}

beforeAll(async () => {
  member = await source.member();
  token = await member.token();
  attachment = await member.call('attachment_upload', { filename: 'server.log' }, LOG);
  post = await member.call(
    'post_create',
    aBug({ body: `${BODY} [log](${attachment.url})`, tags: ['备份', 'a,"b"'] }),
  );
  await member.call('post_support', { post_id: post.id });
  await member.call('comment_create', { post_id: post.id, body: BODY });
  knowledgeKey = await addKnowledge();

  const written: number[] = [];
  let writing = true;
  const writers = times(3, async () => {
    const writer = await source.member();
    while (writing) {
      const { id } = await writer.call('post_create', aBug());
      await writer.call('comment_create', { post_id: id, body: 'Seen here too.' });
      written.push(id);
    }
  });
  await vi.waitUntil(() => written.length > 5, 60_000);
  acknowledged = [...written];
  const backup = await source.stoa(['backup', file]);
  writing = false;
  await writers;
  expect(backup).toMatchObject({ code: 0, stderr: '' });
});

test('a backup taken under load restores to the same site', async () => {
  const target = await emptyTarget();
  expect(statSync(file).mode & 0o077).toBe(0);

  expect(await target.stoa(['restore', file])).toMatchObject({ code: 0, stderr: '' });
  await target.start();

  const [before, after] = [source.script(token), target.script(token)];
  for (const read of ['post_detail', 'comment_list']) {
    expect(await after.call(read, { post_id: post.id })).toEqual(
      await before.call(read, { post_id: post.id }),
    );
  }
  expect((await after.call('post_list', { tag: '备份' })).items).toMatchObject([
    { id: post.id, support_count: 1 },
  ]);
  for (const id of acknowledged)
    expect(await after.call('post_detail', { post_id: id })).toMatchObject({ comment_count: 1 });
  expect(await (await after.fetch(new URL(attachment.url, target.url).pathname)).text()).toBe(LOG);
  expect((await after.call('post_search', { query: '数据库' })).items).toMatchObject([{ id: post.id }]);

  const [original, copy] = await Promise.all(
    [source, target].map((site) => site.agent('/mcp/collection', knowledgeKey)),
  );
  expect(await copy.call('read_document', { path: 'restart.md' })).toEqual(
    await original.call('read_document', { path: 'restart.md' }),
  );
  expect(await copy.call('verify_history')).toEqual(await original.call('verify_history'));

  expect((await after.call('post_create', aBug())).id).toBeGreaterThan(Math.max(...acknowledged));
  expect(await after.call('post_support', { post_id: post.id, supported: false })).toMatchObject({
    support_count: 0,
  });
  expect((await target.stoa(['doctor'])).stdout).toContain('every count equals its rows');
});

test('a target that is not empty is refused, and stays as it was', async () => {
  const later = await member.call('post_create', aBug());

  const { code, stderr } = await source.stoa(['restore', file]);

  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('not empty') });
  expect(await member.call('post_detail', { post_id: later.id })).toMatchObject({ id: later.id });
});

test.each([
  [
    'one byte changed',
    (bytes: Buffer) => bytes.map((byte, index) => (index === bytes.length >> 1 ? byte ^ 1 : byte)),
  ],
  ['its end cut off', (bytes: Buffer) => bytes.subarray(0, -4)],
  ['no content', () => Buffer.alloc(0)],
  ['other content', () => Buffer.from('not a backup')],
])('a backup with %s is refused before anything changes', async (_, damage) => {
  const target = await emptyTarget();
  const damaged = join(folder, 'damaged.backup');
  writeFileSync(damaged, damage(readFileSync(file)));

  const { code, stderr } = await target.stoa(['restore', damaged]);

  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('is damaged') });
  expect(readdirSync(target.env.STOA_DATA ?? '')).toEqual([]);
});

test('a folder that holds no site is not backed up as if it did', async () => {
  const empty = await emptyTarget();

  expect(await empty.stoa(['backup', join(folder, 'nothing.backup')])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no site'),
  });
  expect(existsSync(join(folder, 'nothing.backup'))).toBe(false);
});
