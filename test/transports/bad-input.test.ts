import { beforeAll, expect, test } from 'vitest';
import { aBug, sharedSite, type Agent, type Person } from '../support/index.js';

const site = sharedSite();
let member: Person;
let agent: Agent;

beforeAll(async () => {
  member = await site.member();
  agent = await member.agent();
});

const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const cursor = (values: unknown) => Buffer.from(JSON.stringify(values)).toString('base64url');

async function* chunked(bytes: number) {
  for (let sent = 0; sent < bytes; sent += 65_536) yield Buffer.alloc(65_536, ' ');
}

test.each([
  ['broken JSON', '{"kind": "bug", ', 400, /not valid JSON/],
  ['bytes that are not UTF-8', Buffer.from('{"kind":"bug","title":"\xb0\xb2"}', 'latin1'), 400, /UTF-8/],
  ['a list for an object', '[]', 400, /object/],
  ['an oversized body', JSON.stringify(aBug({ body: 'x'.repeat(600_000) })), 413, /589824/],
  ['an oversized body of unknown length', chunked(700_000), 413, /589824/],
  ['deep nesting', `{"kind":"bug","title":"t","more":${nested(64)}}`, 400, /64/],
  ['very deep nesting', nested(200_000), 400, /64/],
])('%s is refused by name, and nothing is stored', async (_, body, status, cause) => {
  const writer = await site.member();

  const response = await writer.fetch('/api/v1/posts', {
    method: 'POST',
    body,
    duplex: 'half',
  } as RequestInit);

  expect([response.status, (await response.json()).error.message]).toEqual([
    status,
    expect.stringMatching(cause),
  ]);
  expect((await writer.call('post_my_list')).items).toEqual([]);
});

test('nesting up to the limit, and a byte order mark, are read', async () => {
  const body = `\ufeff{"kind":"bug","title":"Deep but fine","more":${nested(63)}}`;

  expect((await member.fetch('/api/v1/posts', { method: 'POST', body })).status).toBe(200);
});

test.each([
  ['post_detail', { post_id: true }, 'post_id'],
  ['post_detail', { post_id: 1.5 }, 'post_id'],
  ['post_detail', { post_id: 2 ** 31 }, 'post_id'],
  ['post_detail', { post_id: '9'.repeat(30) }, 'post_id'],
  ['post_detail', { post_id: null }, 'post_id'],
  ['comment_list', { post_id: 1, after_id: 2 ** 40 }, 'after_id'],
  ['post_create', aBug({ title: 7 }), 'title'],
  ['post_create', aBug({ body: 'log\0line' }), 'body'],
  ['post_create', aBug({ tags: ['a\0'] }), 'tags'],
  ['post_create', aBug({ tags: [{}] }), 'tags.0'],
  ['post_search', { query: 'a\0b' }, 'query'],
  ['post_list', { limit: 0 }, 'limit'],
  ['post_list', { updated_since: 'yesterday' }, 'updated_since'],
  ['post_list', { updated_since: '2026-02-30' }, 'updated_since'],
  ['post_list', { cursor: 'forged' }, 'cursor'],
  ['post_list', { cursor: cursor(['active', "'; --", 1]) }, 'cursor'],
  ['post_list', { cursor: cursor(['active', '2026-01-01T00:00:00.000Z', 2 ** 31]) }, 'cursor'],
  ['post_list', { cursor: cursor(['top', 0, 1]) }, 'cursor'],
])('%s refuses %j, naming %s', async (tool, args, field) => {
  expect(await agent.refusal(tool, args)).toEqual({
    code: 'VALIDATION_FAILED',
    message: expect.stringContaining(field),
    details: { [field]: expect.any(String) },
  });
});

test('half a surrogate pair is replaced, and other control characters are kept', async () => {
  const { id } = await agent.call('post_create', aBug({ body: 'cut \ud83d here \u001b[31m\r\n' }));

  expect((await agent.call('post_detail', { post_id: id })).body).toBe('cut \ufffd here \u001b[31m\r\n');
});

test('values sent as strings are read as what they stand for', async () => {
  const post = await agent.call('post_create', aBug({ tags: '["ui"]' }));
  await agent.call('post_set_reaction', { post_id: post.id, reaction: 'like', active: 'true' });

  expect(post.tags).toEqual(['ui']);
  expect(
    await agent.call('post_set_reaction', { post_id: String(post.id), reaction: 'like', active: 'false' }),
  ).toMatchObject({
    post_id: post.id,
    like_count: 0,
  });
});

test('optional arguments that are filled in with nothing are left out, but no tags clears the tags', async () => {
  const post = await agent.call('post_create', aBug({ tags: ['ui'], idempotency_key: '' }));

  expect(
    await agent.call('comment_create', { post_id: post.id, body: 'Same.', parent_id: '' }),
  ).toMatchObject({ parent_id: null });
  expect(
    (await agent.call('comment_list', { post_id: post.id, cursor: null, limit: '' })).items,
  ).toHaveLength(1);
  expect(
    await agent.call('post_update', { post_id: post.id, title: '', body: null, tags: '' }),
  ).toMatchObject({ version: 1, tags: ['ui'] });
  expect(await agent.call('post_update', { post_id: post.id, tags: [] })).toMatchObject({
    title: post.title,
    body: post.body,
    tags: [],
  });
});

test('a refusal speaks the language that the caller asks for', async () => {
  const response = await site
    .visitor()
    .fetch('/api/v1/posts/2147483647', { headers: { 'accept-language': 'zh-CN,en;q=0.5' } });

  expect((await response.json()).error.message).toContain('没有这个帖子');
});

test.each([
  '/api/v1/nothing',
  '/api/v1/posts/%E0%A4%A',
  '/posts/%E0%A4%A',
  '/posts/%00',
  '//',
  '/_app/immutable/nothing.js',
])('the address %s is no fault of ours', async (path) => {
  expect((await fetch(site.url + path)).status).toBeLessThan(500);
});
