import { expect, test } from 'vitest';
import { settled } from '../delivery/notifications/inbox.js';
import { aBug, sharedSite, type Person } from '../support/index.js';

const site = sharedSite();
const PICTURE = { accept: 'image/avif,image/webp,*/*;q=0.8' };
const linkOn = (path: string) => ({ accept: 'text/html,*/*;q=0.8', referer: site.origin + path });

const spentBy = async ({ id }: Person) =>
  Object.fromEntries(
    (await site.sql('SELECT key, points FROM rate_limits WHERE key LIKE $1', [`%:${id}`])).map(
      ({ key, points }) => [key.replace(/:\d+$/, ''), points],
    ),
  );

async function aReaderWithNews() {
  const [reader, writer] = [await site.member(), await site.member()];
  const { id: post_id } = await reader.call('post_create', aBug());
  await writer.call('comment_create', { post_id, body: 'Seen it too.' });
  await settled(site);
  const unread = async () => (await reader.call('notification_count')).unread;
  const [{ id }] = (await reader.call('notification_list')).items;
  return { reader, unread, post: `/posts/${post_id}`, notification: `/notifications/${id}` };
}

test('a picture in a post spends and changes nothing but the allowance for pictures', async () => {
  const { reader, unread, post, notification } = await aReaderWithNews();
  const file = await reader.call('attachment_upload', { filename: 'a.log' }, 'words');
  const before = await spentBy(reader);
  const paths = [
    '/api/v1/account/export',
    notification,
    post,
    '/?lang=zh',
    '/search?q=x',
    '/oauth/authorize',
  ];
  for (const path of paths)
    for (const headers of [PICTURE, { 'sec-fetch-dest': 'image' }]) {
      const { status, headers: answer } = await reader.fetch(path, { headers });
      expect([path, status, answer.getSetCookie()]).toEqual([path, 406, []]);
    }
  expect((await reader.fetch(`/api/v1/attachments/${file.id}`, { headers: PICTURE })).status).toBe(200);
  expect(await spentBy(reader)).toEqual({ ...before, picture: 1 });
  expect(await unread()).toBe(1);
});

test('a link in a post leads to the page that offers the export or the notification', async () => {
  const { reader, unread, post, notification } = await aReaderWithNews();
  const follow = async (path: string, from: string) =>
    (await reader.fetch(path, { headers: linkOn(from) })).headers.get('location');
  expect(await follow('/api/v1/account/export', post)).toBe('/account/data');
  expect(await follow(notification, post)).toBe('/notifications');
  expect([(await spentBy(reader)).export, await unread()]).toEqual([undefined, 1]);

  expect(await follow('/api/v1/account/export', '/account/data')).toBeNull();
  expect(await follow(notification, '/notifications?unread=true')).toContain(post);
  expect([(await spentBy(reader)).export, await unread()]).toEqual([1, 0]);
});
