import { expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();

test('a suspension stops sessions, tokens and signing in at once, and ends when lifted or run out', async () => {
  const [member, moderator] = [await site.member(), await site.moderator()];
  const script = site.script(await member.token());
  const user_id = member.id;
  const signIn = () =>
    site.visitor().send('auth_login', { login: member.username, password: member.password });
  const statuses = async () =>
    (await Promise.all([member.send('me'), script.send('me'), signIn()])).map(({ status }) => status);

  expect(await moderator.call('member_suspend', { user_id })).toMatchObject({
    suspended: true,
    suspended_until: null,
  });
  expect(await statuses()).toEqual([401, 401, 403]);
  await moderator.call('member_reinstate', { user_id });
  expect(await statuses()).toEqual([200, 200, 200]);

  await moderator.call('member_suspend', { user_id, days: 1, reason: 'Cool off.' });
  expect(
    (await moderator.call('member_list', { query: member.username.toUpperCase(), suspended: true })).items,
  ).toMatchObject([{ id: user_id, email: null }]);
  await site.sql(`UPDATE users SET suspended_until = suspended_until - interval '1 day' WHERE id = $1`, [
    user_id,
  ]);
  expect(await statuses()).toEqual([200, 200, 200]);
});

test('only someone of a higher role suspends', async () => {
  const [moderator, colleague, admin] = [await site.moderator(), await site.moderator(), await site.admin()];
  for (const [by, whom] of [
    [moderator, colleague],
    [moderator, admin],
    [admin, admin],
  ])
    expect((await by.refusal('member_suspend', { user_id: whom.id })).code).toBe('FORBIDDEN');
  expect((await admin.call('member_suspend', { user_id: colleague.id })).suspended).toBe(true);
});

async function aSpammer() {
  const [member, moderator] = [await site.member(), await site.moderator()];
  const agent = await member.agent();
  const tag = unique();
  const thread = await moderator.call('post_create', aBug());
  const post = (by, title: string) => by.call('post_create', aBug({ title, tags: [tag] }));
  const posts = {
    own: await post(member, 'own'),
    bad: await post(member, 'bad'),
    agents: await post(agent, 'agents'),
  };
  await agent.call('comment_create', { post_id: thread.id, body: 'Buy now.' });
  await moderator.call('post_hide', { post_id: posts.bad.id });

  async function onShow() {
    const titles = (await site.visitor().call('post_list', { tag })).items.map(({ title }) => title).sort();
    return [...titles, (await site.visitor().call('post_detail', { post_id: thread.id })).comment_count];
  }
  const { tokens } = await moderator.call('member_record', { user_id: member.id });
  return { user_id: member.id, moderator, posts, onShow, tokens };
}

test('all that a member wrote is hidden in one step, whose undoing leaves other decisions standing', async () => {
  const { user_id, moderator, posts, onShow } = await aSpammer();

  const sweep = await moderator.call('sweep_create', { user_id });
  expect(sweep).toMatchObject({ post_count: 2, comment_count: 1 });
  expect(await onShow()).toEqual([0]);

  await moderator.call('post_hide', { post_id: posts.agents.id });
  await moderator.call('sweep_undo', { sweep_id: sweep.id });
  expect(await onShow()).toEqual(['own', 1]);
  expect((await moderator.refusal('sweep_undo', { sweep_id: sweep.id })).code).toBe('CONFLICT');
});

test("one token's writing is swept by itself, and stays hidden while any sweep covers it", async () => {
  const { user_id, moderator, onShow, tokens } = await aSpammer();
  expect(tokens).toMatchObject([{ post_count: 1, comment_count: 1 }]);
  const credential_id = tokens[0].id;
  expect(
    (await moderator.refusal('sweep_create', { user_id: moderator.id, credential_id })).details,
  ).toHaveProperty('credential_id');

  const ofToken = await moderator.call('sweep_create', { user_id, credential_id });
  expect(await onShow()).toEqual(['own', 0]);
  const ofMember = await moderator.call('sweep_create', { user_id });

  await moderator.call('sweep_undo', { sweep_id: ofToken.id });
  expect(await onShow()).toEqual([0]);
  await moderator.call('sweep_undo', { sweep_id: ofMember.id });
  expect(await onShow()).toEqual(['agents', 'own', 1]);
});

test('the queues give a hidden post’s author the reason', async () => {
  const [member, moderator] = [await site.member(), await site.moderator()];
  for (const path of ['/moderation', '/moderation/held']) {
    const { id } = await member.call('post_create', aBug());
    await moderator.fetch(`${path}?/hide`, {
      method: 'POST',
      body: new URLSearchParams({ post_id: id, reason: path }),
      headers: { accept: 'text/html' },
    });
    expect((await member.call('notification_list')).items[0]).toMatchObject({
      kind: 'post_hidden',
      excerpt: path,
    });
  }
});

test("a new account's links are nofollow, until it is two weeks old", async () => {
  const member = await site.member();
  const { id } = await member.call('post_create', aBug({ body: '[a shop](https://shop.example/)' }));
  const link = async () =>
    /<a [^>]*shop\.example[^>]*>/.exec(await (await site.visitor().fetch(`/posts/${id}`)).text())?.[0];

  expect(await link()).toContain('nofollow');
  await site.sql(`UPDATE users SET created_at = now() - interval '15 days' WHERE id = $1`, [member.id]);
  expect(await link()).not.toContain('nofollow');
});

test('hiding it all twice is undone in one step, covers the profile, and never reaches an administrator', async () => {
  const [spammer, moderator, admin] = [await site.member(), await site.moderator(), await site.admin()];
  const [user_id, username] = [spammer.id, spammer.username];
  await spammer.call('account_update', { bio: 'Buy now.' });
  const sweeps = [];
  for (let count = 0; count < 2; count++) {
    await spammer.call('post_create', aBug());
    sweeps.push(await moderator.call('sweep_create', { user_id }));
  }
  expect(await admin.call('profile_view', { username })).toMatchObject({ bio: '', post_count: 0 });

  await moderator.call('sweep_undo', { sweep_id: sweeps[1].id });
  expect(await admin.call('profile_view', { username })).toMatchObject({ bio: 'Buy now.', post_count: 2 });
  await moderator.call('member_clear_profile', { user_id });
  expect((await admin.call('profile_view', { username })).bio).toBe('');
  for (const measure of ['sweep_create', 'member_clear_profile'])
    expect((await moderator.refusal(measure, { user_id: admin.id })).code).toBe('FORBIDDEN');
});
