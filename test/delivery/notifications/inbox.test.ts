import { expect, test } from 'vitest';
import { aBug, ownSite, times, unique } from '../../support/index.js';
import { inboxOf, settled } from './inbox.js';

const site = ownSite();

test('authors, commenters, supporters and those who chose to are told of a comment, each once', async () => {
  const people = await times(7, () => site.member());
  const [author, commenter, supporter, follower, leaver, liker, writer] = people;
  const { id: post_id, title } = await author.call('post_create', aBug());
  await commenter.call('comment_create', { post_id, body: 'First.' });
  for (const person of [supporter, leaver]) await person.call('post_support', { post_id });
  await follower.call('post_follow', { post_id });
  await leaver.call('post_follow', { post_id, following: false });
  await liker.call('post_set_reaction', { post_id, reaction: 'like', active: true });
  const states = await Promise.all(people.map((person) => person.call('post_following', { post_id })));
  expect(states.map(({ following }) => following)).toEqual([true, true, true, true, false, false, false]);

  const comment = await (
    await writer.agent()
  ).call('comment_create', { post_id, body: `**Try** it, @${follower.username}` });
  await settled(site);

  expect(await Promise.all(people.map(inboxOf))).toEqual([
    ['reply', 'reply'],
    ['comment'],
    ['comment'],
    ['mention'],
    [],
    [],
    [],
  ]);
  expect((await supporter.call('notification_list')).items).toMatchObject([
    {
      headline: `${writer.username} commented`,
      title,
      excerpt: `Try it, @${follower.username}`,
      url: comment.url,
      read: false,
    },
  ]);
});

test('a reply to your comment reaches you after you have unfollowed the post', async () => {
  const [author, commenter] = await times(2, () => site.member());
  const { id: post_id } = await author.call('post_create', aBug());
  const { id: parent_id } = await commenter.call('comment_create', { post_id, body: 'Which version?' });
  await commenter.call('post_follow', { post_id, following: false });
  await author.call('comment_create', { post_id, body: 'In general.' });
  await author.call('comment_create', { post_id, parent_id, body: 'Version 2.' });
  await settled(site);
  expect((await commenter.call('notification_list')).items).toMatchObject([
    { kind: 'reply', excerpt: 'Version 2.' },
  ]);
});

test('a mention counts outside code, in any letter case, in Chinese, and once when an edit adds it', async () => {
  const [author, named, inCode, added] = await times(4, () => site.member());
  const chinese = await site.member({ username: `小明${unique()}` });
  const body = `@${named.username.toUpperCase()} @${chinese.username} @${author.username}\n\n\`\`\`\n@${inCode.username}\n\`\`\`\n\`@${inCode.username}\``;
  const { id: post_id } = await author.call('post_create', aBug({ body }));
  await author.call('post_update', { post_id, body: `${body} @${added.username}` });
  await author.call('post_update', { post_id, title: 'Once more' });
  await settled(site);
  expect(await Promise.all([named, chinese, added, inCode, author].map(inboxOf))).toEqual([
    ['mention'],
    ['mention'],
    ['mention'],
    [],
    [],
  ]);
});

test('names that are joined by a slash or run on into Chinese are told, and a quoted one is not', async () => {
  const [author, ana, ben, cy, quoted] = await times(5, () => site.member());
  const body = `> @${quoted.username} look\n\ncc @${ana.username}/@${ben.username} 请@${cy.username}看看 一下`;
  await author.call('post_create', aBug({ body }));
  await settled(site);
  expect(await Promise.all([ana, ben, cy, quoted].map(inboxOf))).toEqual([
    ['mention'],
    ['mention'],
    ['mention'],
    [],
  ]);
});

test('a status, a merge and an accepted answer reach the followers', async () => {
  const [author, helper, supporter] = await times(3, () => site.member());
  const moderator = await site.moderator();
  const { id: post_id } = await author.call('post_create', aBug());
  const { id: comment_id } = await helper.call('comment_create', { post_id, body: 'Restart it.' });
  await supporter.call('post_support', { post_id });
  await author.call('post_accept_answer', { post_id, comment_id });
  await moderator.call('post_merge', {
    post_id,
    original_id: (await moderator.call('post_create', aBug())).id,
  });
  await settled(site);

  expect(await Promise.all([author, helper, supporter].map(inboxOf))).toEqual([
    ['reply', 'status'],
    ['your_answer', 'status'],
    ['answer', 'status'],
  ]);
  const inChinese = await supporter.fetch('/api/v1/me/notifications', {
    headers: { 'accept-language': 'zh-CN' },
  });
  expect((await inChinese.json()).items[0].headline).toMatch(/^已标记为 #\d+ 的重复帖/);
});

test('what is hidden leaves every inbox and count, and returns when it is restored', async () => {
  const [author, writer] = await times(2, () => site.member());
  const moderator = await site.moderator();
  const { id: post_id } = await author.call('post_create', aBug());
  const { id: comment_id } = await writer.call('comment_create', { post_id, body: 'Rude.' });
  await settled(site);
  const [{ id: notification_id }] = (await author.call('notification_list')).items;

  await moderator.call('comment_hide', { comment_id });
  expect([await inboxOf(author), await author.call('notification_count')]).toEqual([[], { unread: 0 }]);
  expect((await author.refusal('notification_read', { notification_id })).code).toBe('NOT_FOUND');
  await moderator.call('comment_restore', { comment_id });
  expect([await inboxOf(author), await author.call('notification_count')]).toEqual([
    ['reply'],
    { unread: 1 },
  ]);
});

test('notifications are read one by one, with their thread, or up to the last one seen', async () => {
  const [author, writer] = await times(2, () => site.member());
  const { id: post_id } = await author.call('post_create', aBug());
  for (const body of ['1', '2', '3', '4']) await writer.call('comment_create', { post_id, body });
  await settled(site);
  const [, third, second, first] = (await author.call('notification_list')).items;
  const unread = async () =>
    (await author.call('notification_list', { unread: true })).items.map(({ excerpt }) => excerpt).join('');

  expect((await writer.refusal('notification_read', { notification_id: second.id })).code).toBe('NOT_FOUND');
  expect(await author.call('notification_read', { notification_id: second.id })).toEqual({ url: second.url });
  expect(await unread()).toBe('431');
  await author.call('post_mark_read', { post_id, comment_id: first.comment_id });
  expect(await unread()).toBe('43');
  await author.call('notification_read_all', { up_to_id: third.id });
  expect(await unread()).toBe('4');
});

test('a comment reaches 3,000 followers, and no account that cannot sign in', async () => {
  const author = await site.member();
  const { id: post_id } = await author.call('post_create', aBug());
  const prefix = unique();
  await site.sql(
    `WITH crowd AS (
      INSERT INTO users (username, kind) SELECT $2 || n, CASE WHEN n > 3000 THEN 'imported' ELSE 'person' END
      FROM generate_series(1, 3010) n RETURNING id)
    INSERT INTO post_reactions (post_id, user_id, reaction) SELECT $1, id, 'support' FROM crowd`,
    [post_id, prefix],
  );
  await author.call('comment_create', { post_id, body: 'Fixed.' });
  await settled(site);
  expect(await site.sql('SELECT count(*)::int FROM notifications WHERE post_id = $1', [post_id])).toEqual([
    { count: 3000 },
  ]);
});

test('what was read stays read when its writer edits a mention in', async () => {
  const [author, writer] = [await site.member(), await site.member()];
  const { id: post_id } = await author.call('post_create', aBug());
  const { id: comment_id } = await writer.call('comment_create', { post_id, body: 'Seen it too.' });
  await settled(site);
  await author.call('notification_read_all');
  await writer.call('comment_update', { comment_id, body: `Seen it too, @${author.username}.` });
  await settled(site);
  expect((await author.call('notification_list')).items).toMatchObject([{ kind: 'mention', read: true }]);
});
