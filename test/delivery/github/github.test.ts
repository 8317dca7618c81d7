import { beforeAll, expect, test } from 'vitest';
import { aBug, sharedSite, times, unique, type Person } from '../../support/index.js';
import { inboxOf, settled } from '../notifications/inbox.js';
import { aRepository } from './repository.js';

const site = sharedSite();
let admin: Person, secret: string;
beforeAll(async () => {
  admin = await site.admin();
  ({ secret } = await admin.call('github_connect'));
});

const aPost = async (fields = {}) => (await site.member()).call('post_create', aBug(fields));

async function threadOf({ id }: { id: number }, reader = site.visitor()) {
  const { post, history } = await reader.call('thread_view', { post_id: id });
  return { status: post.status, links: history.flatMap(({ code }) => code ?? []), history };
}

test('a pull request is linked when it opens and resolves the post when it merges, once', async () => {
  const [github, author] = [aRepository(site, secret), await site.member()];
  const post = await author.call('post_create', aBug());
  const body = `Some words.\r\n\r\nFixes ${post.url}.`;
  const openAgain = await github.pull('opened', { body });
  const name = `${github.repository.full_name}#1`;
  expect(await threadOf(post)).toMatchObject({
    status: 'open',
    links: [{ name, title: 'Mend the export', state: 'open' }],
  });

  const mergeAgain = await github.pull('closed', { body, merged: true });
  expect(await threadOf(post)).toMatchObject({
    status: 'resolved',
    history: [{ code: { state: 'merged' } }, { type: 'post.status', to: 'resolved', by_github: true }],
  });
  await settled(site);
  expect(await inboxOf(author)).toEqual(['status']);

  await admin.call('post_moderate', { post_id: post.id, status: 'open' });
  const reopened = await threadOf(post);
  await Promise.all([mergeAgain(), mergeAgain(), openAgain()]);
  expect(await threadOf(post)).toEqual(reopened);
});

test('nothing but a merge into the default branch changes a status', async () => {
  const [github, post] = [aRepository(site, secret), await aPost()];
  const body = `Fixes ${post.url}`;
  await github.pull('closed', { number: 1, body });
  await github.pull('closed', { number: 2, body, merged: true, into: 'main' });
  await github.pull('closed', { number: 3, body: null, merged: true });
  await github.pull('edited', { number: 3, body, merged: true });
  await github.push('topic', { abcdef0123: `Mend it\n\n${body}` });
  await github.send('issue_comment', { comment: { body } });
  const before = await threadOf(post);
  expect([before.status, ...before.links.map(({ state }) => state)]).toEqual([
    'open',
    'closed',
    'merged',
    'merged',
    'open',
  ]);

  await github.push('trunk', { abcdef0123: `Mend it\n\n    ${body}` });
  const { status, links } = await threadOf(post);
  expect([status, links.length]).toEqual(['resolved', 4]);
  expect(links[3]).toMatchObject({
    kind: 'commit',
    name: `${github.repository.full_name}@abcdef0`,
    title: 'Mend it',
    state: 'merged',
  });
});

test('only a text that says that it fixes the post resolves it', async () => {
  const github = aRepository(site, secret);
  const wordings = {
    'fixes: URL?comment=1#comment-1': 'resolved',
    '**Closes** [the crash](URL)': 'resolved',
    '修复了：URL。': 'resolved',
    'See URL': 'open',
    'This does not fix URL': 'open',
    'Adds prefixes URL': 'open',
    'Revert "Fixes URL"': 'open',
    'Write `Fixes URL` to close it': 'open',
    '```\nFixes URL\n```': 'open',
    '<!-- Fixes URL -->': 'open',
    'Fixes URLx': 'open',
    'Fixes https://elsewhere.example/posts/ID': 'open',
  };
  const found = await Promise.all(
    Object.keys(wordings).map(async (wording, number) => {
      const post = await admin.call('post_create', aBug());
      await github.pull('closed', {
        number,
        merged: true,
        body: wording.replace('URL', post.url).replace('ID', post.id),
      });
      return [wording, (await threadOf(post)).status];
    }),
  );
  expect(Object.fromEntries(found)).toEqual(wordings);
});

test("a squash's hidden and reverted words, and a fork's or a mirror's push, resolve nothing", async () => {
  const [github, mirror] = [aRepository(site, secret), aRepository(site, secret)];
  const post = await aPost();
  const fix = `Fixes ${post.url}`;
  await github.push('trunk', {
    a1: `Tidy (#3)\n\n<!-- For example:\n${fix} -->`,
    a2: `Tidy (#4)\n\n* Revert "${fix}"\n\n* revert: ${fix}\n\n* > ${fix}`,
  });
  await aRepository(site, secret, { fork: true }).push('trunk', { a3: fix });
  expect(await threadOf(post)).toMatchObject({ status: 'open', links: [{ title: 'Tidy (#4)' }] });

  await github.push('trunk', { a3: `Tidy (#5)\n\n* ${fix}` });
  expect((await threadOf(post)).status).toBe('resolved');
  await admin.call('post_moderate', { post_id: post.id, status: 'open' });
  await mirror.push('trunk', { a3: `Tidy (#5)\n\n* ${fix}` });
  expect((await threadOf(post)).status).toBe('open');
});

test('a commit that was amended, squashed or abandoned leaves the thread', async () => {
  const [github, post] = [aRepository(site, secret), await aPost()];
  const shown = async () =>
    (await threadOf(post)).links.map(({ name, state }) => `${name.split('@')[1]} ${state}`);
  const message = `Mend it\n\nSee ${post.url}`;
  const pushAgain = await github.push('topic', { a1: message, a2: 'Format' });
  await github.push('other', { b1: `Try\n\n${post.url}` });
  await github.push('topic', { a3: message, a4: 'Format' }, { forced: true, before: 'a2' });
  await pushAgain();
  expect(await shown()).toEqual(['b1 open', 'a3 open']);

  await github.push('trunk', { a5: `Mend the export (#1)\n\n* ${message}` });
  expect(await shown()).toEqual(['b1 open', 'a5 merged']);
  await github.push('other', {}, { deleted: true });
  expect(await shown()).toEqual(['a5 merged']);
});

test("a stranger's title shows only once it is merged, and as it then was", async () => {
  const [github, post] = [aRepository(site, secret), await aPost()];
  const titles = async () => (await threadOf(post)).links.map(({ title }) => title);
  const stranger = { body: post.url, author_association: 'CONTRIBUTOR' };
  await github.pull('opened', { ...stranger, title: 'Buy now' });
  await github.pull('opened', { number: 2, body: post.url, author_association: 'MEMBER' });
  expect(await titles()).toEqual([null, 'Mend the export']);
  await github.pull('closed', { ...stranger, title: 'Mend it', merged: true });
  await github.pull('edited', { ...stranger, title: 'Buy now', merged: true });
  expect(await titles()).toEqual(['Mend it', 'Mend the export']);
});

test('a link goes with the address, and a duplicate or a missing post stops nothing', async () => {
  const github = aRepository(site, secret);
  const [mistaken, duplicate, meant] = await times(3, () => aPost());
  await admin.call('triage_apply', { changes: [{ post_id: duplicate.id, duplicate_of: mistaken.id }] });
  const openAgain = await github.pull('opened', { body: `Fixes ${mistaken.url}` });
  const urls = [
    duplicate.url,
    `${site.origin}/posts/2000000000`,
    `${site.origin}/posts/99999999999`,
    meant.url,
  ];
  await github.pull('closed', { merged: true, body: urls.map((url) => `- Fixes ${url}`).join('\n') });
  await openAgain();

  expect(await Promise.all([mistaken, duplicate, meant].map((post) => threadOf(post)))).toMatchObject([
    { status: 'open', links: [] },
    { status: 'duplicate', links: [{ state: 'merged' }] },
    { status: 'resolved', links: [{ state: 'merged' }] },
  ]);
});

test("a private repository's text is never shown, also where it was public before", async () => {
  const [github, post, title] = [aRepository(site, secret), await aPost(), unique()];
  const page = async (reader: Person) => (await reader.fetch(`/posts/${post.id}`)).text();
  const openAgain = await github.pull('opened', { title, body: post.url });
  expect(await page(site.visitor())).toContain(title);

  github.repository.private = true;
  await github.send('repository', { action: 'privatized' });
  await openAgain();
  await github.push('trunk', { abcdef0123: `${title}\n\nFixes ${post.url}` });

  const [forVisitors, forStaff] = [await page(site.visitor()), await page(admin)];
  expect(forVisitors).toContain('linked a commit in a private repository');
  expect(forVisitors).not.toContain(github.repository.full_name);
  expect(forStaff).toContain(`${github.repository.full_name}#1`);
  expect(forVisitors + forStaff).not.toContain(title);
  expect((await threadOf(post)).status).toBe('resolved');
});

test('a delivery needs the secret that is set now, and may come as a form', async () => {
  const ping = JSON.stringify({ zen: '简单 & plain' });
  const statusOf = async (key: string, body = ping, headers = {}) =>
    (await aRepository(site, key).post('ping', body, headers)).status;
  expect(await statusOf(secret)).toBe(200);
  expect(
    await statusOf(secret, String(new URLSearchParams({ payload: ping })), {
      'content-type': 'application/x-www-form-urlencoded',
    }),
  ).toBe(200);
  expect(await statusOf(secret, ping, { 'x-hub-signature-256': '' })).toBe(400);
  expect(await statusOf(secret, '{')).toBe(400);
  expect(await statusOf('another')).toBe(401);
  expect(await admin.call('github_connection')).toMatchObject({
    connected: true,
    heard_at: expect.any(String),
  });

  const chosen = 'one of our own choosing';
  await admin.call('github_connect', { secret: chosen });
  expect([await statusOf(secret), await statusOf(chosen)]).toEqual([401, 200]);
  await admin.call('github_disconnect');
  expect([await statusOf(chosen), await statusOf('')]).toEqual([401, 401]);
});
