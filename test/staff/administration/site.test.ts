import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { aBug, ownSite, times, type Person } from '../../support/index.js';

const site = ownSite();
let admin: Person;
beforeAll(async () => void (admin = await site.admin()));

test('the charts count people against agents, and time the first answer by somebody else', async () => {
  const member = await site.member();
  const agent = await member.agent();
  const [answered, waiting, hidden] = [
    await member.call('post_create', aBug()),
    await agent.call('post_create', aBug()),
    await member.call('post_create', aBug()),
  ];
  await admin.call('post_hide', { post_id: hidden.id });
  const own = await agent.call('comment_create', { post_id: answered.id, body: 'Anybody?' });
  const answer = await admin.call('comment_create', { post_id: answered.id, body: 'Here.' });
  const at = (table: string, id: number, hour: number) =>
    site.sql(
      `UPDATE ${table} SET created_at = date_trunc('day', now(), 'UTC') - make_interval(hours => 72 - $2) WHERE id = $1`,
      [id, hour],
    );
  await Promise.all([
    at('posts', answered.id, 1),
    at('posts', waiting.id, 25),
    at('comments', own.id, 2),
    at('comments', answer.id, 4),
  ]);

  const { total, periods } = await admin.call('site_statistics');
  const firstDay = {
    posts_by_people: 1,
    comments_by_people: 1,
    comments_by_agents: 1,
    answered: 1,
    median_seconds_to_answer: 3 * 3600,
  };
  expect(total).toEqual({ ...firstDay, posts_by_agents: 1 });
  expect(periods).toHaveLength(30);
  expect(periods.filter((day) => day.posts_by_people + day.posts_by_agents > 0)).toMatchObject([
    {
      ...firstDay,
      posts_by_agents: 0,
      start: new Date(Date.parse(periods.at(-1).start) - 3 * 86_400_000).toISOString().slice(0, 10),
    },
    { posts_by_agents: 1, median_seconds_to_answer: null },
  ]);
  expect(await admin.call('site_statistics', { days: 91 })).toMatchObject({
    period_days: 7,
    total,
    periods: { length: 13 },
  });
});

test('settings change one by one, for the next visitor, and are logged', async () => {
  const moderator = await site.moderator();
  expect((await moderator.refusal('site_update', { name: 'Mine' })).code).toBe('FORBIDDEN');
  expect((await admin.refusal('site_update', { accent: 'red;}' })).details).toHaveProperty('accent');

  await admin.call('site_update', { name: ' <b>Acme</b> ', description: 'Help.', accent: '#AA3300' });
  expect(await admin.call('site_update', { description: '' })).toMatchObject({
    name: '<b>Acme</b>',
    description: '',
    accent: '#aa3300',
    mail_on: false,
  });
  const board = await (await site.visitor().fetch('/')).text();
  expect(board).toContain('&lt;b>Acme');
  expect((await moderator.call('audit_list', { action: 'site.settings' })).items[0].details).toEqual({
    description: '',
  });
});

test('a members-only site offers no feed, and gives a visitor no description', async () => {
  const description = 'Where we plan the merger';
  const offered = async (person: Person, path: string) => {
    const page = await (await person.fetch(path)).text();
    const info = await person.call('site_info');
    return [page.includes('feed.xml'), page.includes(description), info.description === description];
  };
  await admin.call('site_update', { description, members_only: false });
  expect(await offered(site.visitor(), '/login')).toEqual([true, true, true]);
  await admin.call('site_update', { members_only: true });
  expect(await offered(site.visitor(), '/login')).toEqual([false, false, false]);
  for (const path of ['/', '/changelog']) expect(await offered(admin, path)).toEqual([false, true, true]);
  await admin.call('site_update', { description: '', members_only: false, registration: 'open' });
});

test('members only shuts strangers out until registration is opened on purpose, and invitations are logged', async () => {
  await admin.call('site_update', { members_only: true, registration: 'open' });
  expect((await site.visitor().refusal('post_list')).code).toBe('UNAUTHENTICATED');
  await expect(site.member()).rejects.toThrow('403');

  const [used, revoked] = [
    await admin.call('site_invitation_create'),
    await admin.call('site_invitation_create'),
  ];
  await admin.call('site_invitation_revoke', { id: revoked.id });
  const guest = await site.member({ invitation: new URL(used.url).searchParams.get('invitation') });
  expect((await admin.call('audit_list', { limit: 4 })).items).toMatchObject([
    { action: 'invitation.use', actor: { id: guest.id }, member: { id: admin.id } },
    { action: 'invitation.revoke', details: { invitation: String(revoked.id) } },
    { action: 'invitation.create' },
    { action: 'invitation.create', actor: { id: admin.id }, details: { invitation: String(used.id) } },
  ]);

  await admin.call('site_update', { members_only: true, registration: 'open' });
  await (await site.member()).call('post_list');
  await admin.call('site_update', { members_only: false });
});

test('an administrator is told that no mail server is set', async () => {
  expect(await (await admin.fetch('/admin')).text()).toContain('No mail server is set');
});

test('a logo is drawn anew, small and without its metadata', async () => {
  const photo = await sharp({ create: { width: 1200, height: 600, channels: 3, background: 'teal' } })
    .withExif({ IFD0: { Artist: 'A private name' } })
    .jpeg()
    .toBuffer();
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
  for (const file of [svg, photo.subarray(0, 300), ''])
    expect((await admin.refusal('site_logo_upload', {}, file)).details).toHaveProperty('file');

  const { logo_url } = await admin.call('site_logo_upload', {}, photo);
  const served = await site.visitor().fetch(logo_url);
  const { format, width, height, exif } = await sharp(await served.arrayBuffer()).metadata();
  expect([served.headers.get('content-type'), format, width, height, exif]).toEqual([
    'image/png',
    'png',
    256,
    128,
    undefined,
  ]);

  expect((await admin.call('site_logo_remove')).logo_url).toBeNull();
  expect((await site.visitor().fetch(logo_url)).status).toBe(404);
});

test('tags are described, merged and removed, and their public list gives no hidden post away', async () => {
  const tagged = (...tags: string[]) => admin.call('post_create', aBug({ tags }));
  const [both, one, hidden] = [
    await tagged('gui', 'export', 'ui'),
    await tagged('gui'),
    await tagged('gui', 'unannounced'),
  ];
  await admin.call('post_hide', { post_id: hidden.id });
  await admin.call('tag_describe', { name: 'ＧＵＩ', description: 'What is on screen' });
  const listed = async (recent: boolean) =>
    (await site.visitor().call('tag_list', { recent })).items.map(({ name }) => name);
  const tagsOf = async ({ id }) => (await admin.call('post_detail', { post_id: id })).tags;
  expect([await listed(false), await listed(true)]).toEqual([['gui'], ['gui', 'export', 'ui']]);

  expect(await admin.call('tag_rename', { name: 'gui', new_name: 'UI' })).toEqual({ post_count: 3 });
  expect([await tagsOf(both), await tagsOf(one)]).toEqual([['ui', 'export'], ['ui']]);
  expect((await site.visitor().call('post_list', { tag: 'ui' })).items).toHaveLength(2);
  const page = await admin.call('tag_usage_list', { limit: 2 });
  expect(page.items).toMatchObject([
    { name: 'export', offered: false },
    { name: 'ui', description: 'What is on screen', post_count: 3 },
  ]);
  expect((await admin.call('tag_usage_list', { cursor: page.next_cursor })).items).toMatchObject([
    { name: 'unannounced' },
  ]);

  await admin.call('tag_remove', { name: 'ui' });
  expect([await tagsOf(both), await listed(true)]).toEqual([['export'], ['export']]);
  expect((await admin.refusal('tag_remove', { name: 'ui' })).code).toBe('NOT_FOUND');
});

test('a role counts from the next request, and one administrator always remains', async () => {
  expect((await admin.refusal('member_set_role', { user_id: admin.id, role: 'moderator' })).code).toBe(
    'CONFLICT',
  );
  const others = await times(5, () => site.member());
  await admin.call('member_suspend', { user_id: others[0].id });
  expect((await admin.refusal('member_set_role', { user_id: others[0].id, role: 'admin' })).code).toBe(
    'CONFLICT',
  );
  await admin.call('member_reinstate', { user_id: others[0].id });
  for (const { id } of others) await admin.call('member_set_role', { user_id: id, role: 'admin' });

  const admins = [admin, ...others];
  const answers = await Promise.all(
    admins.map((each) => each.send('member_set_role', { user_id: each.id, role: 'member' })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 409]);
  const reach = await Promise.all(admins.map((each) => each.send('site_settings')));
  expect(reach.map(({ ok }) => ok)).toEqual(answers.map(({ ok }) => !ok));
});
