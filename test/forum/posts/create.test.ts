import { describe, expect, test } from 'vitest';
import { aBug, sharedSite, times, unique } from '../../support/index.js';

const site = sharedSite();

describe.each([1, 2] as const)('through generation %i of the official client', (generation) => {
  test('an agent files a post that others can read', async () => {
    const member = await site.member();
    const agent = await member.agent('full', { generation });

    const post = await agent.call('post_create', aBug({ tags: ['UI', ' ui', '界面'] }));

    expect(post).toMatchObject({
      kind: 'bug',
      status: 'open',
      tags: ['ui', '界面'],
      author: { id: member.id, username: member.username },
      via_agent: true,
      version: 1,
      replayed: false,
      warnings: [],
      url: `${site.url}/posts/${post.id}`,
    });
    expect(await site.visitor().call('post_detail', { post_id: post.id })).toMatchObject({
      title: post.title,
      body: post.body,
    });
  });

  test('each wrong field is named', async () => {
    const agent = await (await site.member()).agent('full', { generation });

    const error = await agent.refusal('post_create', { kind: 'rant', title: ' ', body: 'x'.repeat(60_001) });

    expect(error.code).toBe('VALIDATION_FAILED');
    expect(Object.keys(error.details).sort()).toEqual(['body', 'kind', 'title']);
  });
});

test('twenty identical calls at once make one post', async () => {
  const agent = await (await site.member()).agent();
  const bug = aBug();

  const results = await times(20, () => agent.call('post_create', bug));

  expect(new Set(results.map(({ id }) => id)).size).toBe(1);
  expect(results.filter(({ replayed }) => !replayed)).toHaveLength(1);
  expect((await agent.call('post_my_list')).items).toHaveLength(1);
});

test('a retry that leaves out the tags is the same post, until ten minutes have passed', async () => {
  const member = await site.member();
  const bug = aBug();
  const first = await member.call('post_create', { ...bug, tags: ['ui'] });

  expect(await member.call('post_create', bug)).toMatchObject({ id: first.id, replayed: true, tags: ['ui'] });
  await site.sql(`UPDATE create_receipts SET created_at = now() - interval '11 minutes' WHERE user_id = $1`, [
    member.id,
  ]);
  expect(await member.call('post_create', bug)).toMatchObject({ replayed: false });
});

test('the same text as another kind, or with other tags, is told that it was filed already', async () => {
  const [member, bug] = [await site.member(), aBug()];
  const { id } = await member.call('post_create', bug);

  for (const other of [{ kind: 'question' }, { tags: ['ui'] }])
    expect((await member.call('post_create', { ...bug, ...other })).warnings[0]).toContain(`post #${id},`);
  expect((await member.call('post_create', bug)).warnings).toEqual([]);
  const body = new URLSearchParams({ _form: '#', title: bug.title, body: bug.body, kind: 'question' });
  const page = await member.fetch('/new', { method: 'POST', body, headers: { accept: 'text/html' } });
  expect([page.status, await page.text()]).toEqual([409, expect.stringContaining(`post #${id},`)]);
});

test('a key gives the first post back, and counts per member', async () => {
  const [member, other] = await times(2, () => site.member());
  const bug = aBug({ idempotency_key: unique() });
  const first = await member.call('post_create', bug);

  expect(await member.call('post_create', bug)).toMatchObject({ id: first.id, replayed: true });
  expect(await member.refusal('post_create', { ...bug, body: 'Other text' })).toMatchObject({
    status: 409,
    code: 'CONFLICT',
  });
  expect(await member.call('post_create', { ...bug, idempotency_key: unique() })).toMatchObject({
    replayed: false,
  });
  expect(await other.call('post_create', bug)).toMatchObject({ replayed: false });
});

test('only staff post announcements', async () => {
  const news = aBug({ kind: 'announcement' });

  expect(await (await site.member()).refusal('post_create', news)).toMatchObject({ code: 'FORBIDDEN' });
  expect(await (await site.moderator()).call('post_create', news)).toMatchObject({ kind: 'announcement' });
});

test('a limit counts characters, not UTF-16 units', async () => {
  const member = await site.member();

  expect((await member.call('post_create', aBug({ title: '🚀'.repeat(200) }))).title).toBe('🚀'.repeat(200));
  expect((await member.refusal('post_create', aBug({ title: '🚀'.repeat(201) }))).details.title).toContain(
    '200',
  );
});

test('a live token in a post is revoked, and its author is warned', async () => {
  const member = await site.member();
  const token = await member.token();
  expect(await site.script(token).call('me')).toMatchObject({ id: member.id });

  const post = await member.call('post_create', aBug({ body: `My settings: ${token}` }));

  expect(post.warnings.join(' ')).toContain('revoked');
  expect(await site.script(token).refusal('me')).toMatchObject({ status: 401 });
});

test('a name that is taken is refused, whatever its letter case, and the site goes on', async () => {
  const { username } = await site.member();

  await expect(site.member({ username: username.toUpperCase() })).rejects.toThrow(/409.*taken/);
  expect((await site.member()).id).toBeGreaterThan(0);
});
