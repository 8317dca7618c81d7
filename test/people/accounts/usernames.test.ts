import { expect, test, vi } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();
const applying = (username: string) => ({
  username,
  email: `${unique()}@example.com`,
  password: 'a long test password',
});
const refusal = (username: string) => site.visitor().refusal('auth_register', applying(username));

test.each([
  ['jürgen', 'JU\u0308RGEN', '@ju\u0308rgen, danke'],
  ['さくら', 'さくら', '@さくらさん、ありがとう'],
  ['サクラ', 'ｻｸﾗ', '@サクラ どうぞ'],
  ['Ольга', 'ольга', 'Спасибо, @ольга!'],
  ['अनुराधा', 'अनुराधा', '@अनुराधा धन्यवाद'],
  ['ليلى', 'ليلى', 'شكرا @ليلى'],
])('%s registers, signs in, has a profile and is mentioned', async (username, typed, body) => {
  const member = await site.member({ username });
  await site.visitor().call('auth_login', { login: typed, password: member.password });
  const profile = await site.visitor().fetch(`/u/${encodeURIComponent(typed)}`);
  expect(await profile.text()).toContain(`/u/${encodeURIComponent(username)}"`);

  const { id } = await (await site.member()).call('post_create', aBug({ body }));
  const [, link] =
    /class="mention" href="(.*?)"/.exec(await (await site.visitor().fetch(`/posts/${id}`)).text()) ?? [];
  expect((await member.fetch(link)).status).toBe(200);
  await vi.waitFor(async () => expect((await member.call('notification_count')).unread).toBe(1), 8000);
});

test("a name that looks like a member's is refused, also once they have left", async () => {
  const end = unique();
  const paul = await site.member({ username: `paul-m${end}` });
  await site.member({ username: `カー${end}` });
  for (const name of ['pаul-m', 'PauI-m', 'РАUL-M', 'pau1-m', 'paul-rn', 'pᵃul-m', '力ー'])
    expect(await refusal(name + end), name).toMatchObject({
      code: 'CONFLICT',
      details: { field: 'username' },
    });
  await site.member({ username: `pául-m${end}` });

  await paul.call('account_delete', { current_password: paul.password });
  expect((await refusal(`pаul-m${end}`)).message).toContain('looks too much like');
});

test('of two names that look alike and are sent at once, one is taken', async () => {
  const end = unique();
  const answers = await Promise.all(
    ['cop', 'сор'].map((name) => site.visitor().send('auth_register', applying(name + end))),
  );
  expect(answers.map(({ status }) => status).filter((status) => status === 409)).toHaveLength(1);
});

test.each([
  'ada\u3164',
  'ad\u200da',
  '\u202eada',
  'ada\ufe0f',
  'adaꓸgithub',
  'a\u0301\u0301\u0301da',
  '🙂🙂',
  'a b',
])('%j is no username', async (name) => expect((await refusal(name)).details).toHaveProperty('username'));
