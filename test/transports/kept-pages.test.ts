import { expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../support/index.js';

const site = sharedSite();

async function read(path: string, headers = {}) {
  const response = await site.visitor().fetch(path, { headers });
  const nonce = /'nonce-([^']+)'/.exec(response.headers.get('content-security-policy') ?? '')?.[1] ?? '';
  return { status: response.status, nonce, html: await response.text() };
}

test('a visitor who reads a page again gets a new nonce, their own language and nothing stale', async () => {
  const [member, moderator] = [await site.member(), await site.moderator()];
  const tag = unique();
  const { id: post_id, title } = await member.call('post_create', aBug({ tags: [tag] }));
  const [post, board] = [`/posts/${post_id}`, `/?tag=${tag}`];

  const [first, second] = [await read(post), await read(post)];
  expect(second.nonce).not.toBe(first.nonce);
  expect(second.html).toContain(`nonce="${second.nonce}"`);
  expect(second.html.replaceAll(second.nonce, '')).toBe(first.html.replaceAll(first.nonce, ''));
  expect((await read(post, { 'accept-language': 'zh' })).html).toContain('<html lang="zh"');
  expect(await (await moderator.fetch(post)).text()).toContain(moderator.username);
  expect((await read(post)).html).not.toContain(moderator.username);

  await member.call('comment_create', { post_id, body: 'A moment later' });
  expect((await read(post)).html).toContain('A moment later');

  expect((await read(board)).html).toContain(title);
  await moderator.call('post_hide', { post_id });
  expect((await read(post)).status).toBe(404);
  expect((await read(board)).html).not.toContain(title);
});
