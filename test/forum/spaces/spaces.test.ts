import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inboxOf, settled } from '../../delivery/notifications/inbox.js';
import { startGoogle } from '../../people/accounts/providers.js';
import { aClient } from '../../people/oauth/flow.js';
import { aBug, ownSite, type Person } from '../../support/index.js';
import { aPrivateSpace, aSlug } from './support.js';

// The shared site keeps to one space, as a small site does.
const provider = await startGoogle();
afterAll(provider.stop);
const site = ownSite({ env: provider.env });
let admin: Person;
let outsider: Person;

beforeAll(async () => {
  [admin, outsider] = [await site.admin(), await site.member()];
});

const move = async (post_id: number, change: object) =>
  (await admin.call('triage_apply', { changes: [{ post_id, ...change }] })).results[0];

test('a post that names no space is in general', async () => {
  expect(await outsider.call('post_create', aBug())).toMatchObject({ space: 'general' });
  expect((await outsider.call('me')).spaces).toMatchObject([{ slug: 'general', can_post: true }]);
});

test('a private space is there for its group, and answers others like one that never was', async () => {
  const { group, space, insider } = await aPrivateSpace(admin);
  const { id: post_id } = await insider.call('post_create', aBug({ space }));
  expect((await insider.call('post_list', { space })).items).toMatchObject([{ id: post_id, space }]);

  await admin.call('group_member_remove', { slug: group, username: insider.username });
  for (const person of [outsider, insider]) {
    expect(await person.refusal('post_create', aBug({ space }))).toEqual(
      await person.refusal('post_create', aBug({ space: 'never' })),
    );
    expect(await person.refusal('post_detail', { post_id })).toMatchObject({ code: 'NOT_FOUND' });
  }
});

test('a child is never readable by more people than its parent', async () => {
  const { group, space, insider } = await aPrivateSpace(admin);
  const child = { slug: aSlug('child'), name: 'Child', parent: space };
  expect((await admin.refusal('space_create', { ...child, readers: ['members'] })).details).toHaveProperty(
    'readers',
  );
  expect(await admin.call('space_create', child)).toMatchObject({ readers: [group], private: true });
  expect((await admin.refusal('space_update', { slug: space, readers: ['staff'] })).message).toContain(
    'Child',
  );
  expect(
    (await admin.refusal('space_create', { slug: aSlug('third'), name: 'Third', parent: child.slug }))
      .details,
  ).toHaveProperty('parent');

  const { id } = await insider.call('post_create', aBug({ space: child.slug }));
  expect((await insider.call('post_list', { space })).items).toMatchObject([{ id }]);
});

test('a move, a merge or new readers that show anything to more people need publish', async () => {
  const { space, insider } = await aPrivateSpace(admin);
  const [moved, merged] = [
    await insider.call('post_create', aBug({ space })),
    await insider.call('post_create', aBug({ space })),
  ];
  await move(moved.id, { milestone: aSlug('secret') });

  expect(JSON.stringify(await move(moved.id, { space: 'general' }))).toContain('Everyone');
  await outsider.refusal('post_detail', { post_id: moved.id });
  await move(moved.id, { space: 'general', publish: true });
  expect(await outsider.call('post_detail', { post_id: moved.id })).toMatchObject({
    space: 'general',
    milestone: null,
  });

  const merge = { post_id: merged.id, original_id: moved.id };
  expect(await admin.refusal('post_merge', merge)).toMatchObject({ details: { publish_to: ['everyone'] } });
  await admin.call('post_merge', { ...merge, publish: true });

  const wider = { slug: space, readers: ['members'] };
  expect(await admin.refusal('space_update', wider)).toMatchObject({ details: { publish_to: ['members'] } });
  await admin.call('space_update', { ...wider, publish: true });
  await outsider.call('post_detail', { post_id: merged.id });
  await site.visitor().refusal('post_detail', { post_id: merged.id });
});

test('deleting a space asks where its posts go', async () => {
  const { space, insider } = await aPrivateSpace(admin);
  const { id: post_id } = await insider.call('post_create', aBug({ space }));
  expect((await admin.refusal('space_delete', { slug: space })).details).toHaveProperty('move_to');
  expect((await admin.refusal('space_delete', { slug: space, move_to: 'general' })).details).toHaveProperty(
    'publish_to',
  );
  await admin.call('space_delete', { slug: space, move_to: 'general', publish: true });
  expect(await outsider.call('post_detail', { post_id })).toMatchObject({ space: 'general' });
  expect(await admin.refusal('space_delete', { slug: 'general' })).toMatchObject({ code: 'CONFLICT' });
});

test('a space says who posts and replies, which kinds it takes, and whether it tracks', async () => {
  const space = aSlug('news');
  await admin.call('space_create', {
    slug: space,
    name: 'News',
    writers: ['staff'],
    kinds: ['discussion'],
    tracking: false,
  });
  const talk = aBug({ space, kind: 'discussion' });
  expect(await outsider.refusal('post_create', talk)).toMatchObject({ code: 'FORBIDDEN' });
  expect((await admin.refusal('post_create', aBug({ space }))).details).toHaveProperty('kind');
  const { id: post_id } = await admin.call('post_create', talk);

  expect((await outsider.refusal('post_support', { post_id })).message).toContain('conversation');
  expect((await admin.refusal('post_moderate', { post_id, status: 'planned' })).message).toContain(
    'conversation',
  );
  expect((await admin.call('triage_queue', { space })).items).toEqual([]);
  await outsider.call('comment_create', { post_id, body: 'Good news' });
  await admin.call('space_update', { slug: space, repliers: ['staff'] });
  expect(await outsider.refusal('comment_create', { post_id, body: 'More' })).toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('participants read a confidential post in a browser, until they are removed', async () => {
  const { group, insider } = await aPrivateSpace(admin);
  const { id: post_id, confidential } = await admin.call(
    'post_create',
    aBug({ participants: [outsider.username] }),
  );
  expect(confidential).toBe(true);
  await outsider.call('comment_create', { post_id, body: 'Here is my order number' });
  await site.script(await outsider.token('full')).refusal('post_detail', { post_id });

  await insider.refusal('post_detail', { post_id });
  expect((await admin.refusal('participant_add', { post_id, name: group, kind: 'member' })).message).toBe(
    `There is no member ${group}.`,
  );
  await admin.call('participant_add', { post_id, name: group });
  expect((await insider.call('post_list', { confidential: true })).items).toMatchObject([{ id: post_id }]);
  await admin.call('participant_remove', { post_id, name: group });
  await insider.refusal('post_detail', { post_id });
  expect(await insider.refusal('post_create', aBug({ participants: [outsider.username] }))).toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('a post that is published brings no word of the space that it came from', async () => {
  const { space, insider } = await aPrivateSpace(admin);
  const { id: post_id } = await insider.call(
    'post_create',
    aBug({ space, title: 'Codename heron', tags: ['heron'] }),
  );
  await move(post_id, { milestone: 'heron 1' });
  await move(post_id, { title: 'Export fails', remove_tags: ['heron'] });
  await move(post_id, { space: 'general', publish: true });

  const told = async (person: Person) => JSON.stringify(await person.call('thread_view', { post_id }));
  expect(await told(outsider)).not.toMatch(new RegExp(`heron|${space}`));
  expect(await told(insider)).toContain(space);
  expect((await move(post_id, { milestone: 'heron 1' })).error.details).toHaveProperty('milestone');
});

test('a space has its own board in every order, its search, changelog and feed, and keeps its former slug', async () => {
  const [space, child, renamed] = [aSlug('notes'), aSlug('notes-ios'), aSlug('notebook')];
  await admin.call('space_create', { slug: space, name: 'Notes', translations: { zh: { name: '笔记' } } });
  await admin.call('space_create', { slug: child, name: 'iOS', parent: space });
  const ids: number[] = [];
  for (const slug of [space, child, 'general', child, space, space]) {
    const { id } = await outsider.call(
      'post_create',
      aBug({ space: slug, body: 'The kingfisher icon is gone.' }),
    );
    if (slug !== 'general') ids.push(id);
    await move(id, { milestone: 'Spring', status: 'resolved' });
  }
  await admin.call('milestone_release', { name: 'Spring' });
  await admin.call('space_update', { slug: space, new_slug: renamed });

  for (const sort of ['oldest', 'new', 'top']) {
    const listed: number[] = [];
    for (let cursor; cursor !== null;) {
      const page = await outsider.call('post_list', { space, sort, limit: 2, cursor });
      listed.push(...page.items.map(({ id }) => id));
      cursor = page.next_cursor;
    }
    expect(listed).toEqual(sort === 'oldest' ? ids : ids.toReversed());
  }
  expect(await outsider.call('post_search', { query: 'kingfisher', space })).toMatchObject({ total: 5 });
  expect((await outsider.call('changelog_list', { space: child })).items).toMatchObject([
    { name: 'Spring', resolved_count: 2 },
  ]);
  expect((await (await outsider.fetch(`/feed.xml?space=${child}`)).text()).match(/<entry>/g)).toHaveLength(2);
  expect((await outsider.fetch(`/s/${space}?kind=bug`)).headers.get('location')).toBe(
    `/s/${renamed}?kind=bug`,
  );
  expect(await (await site.visitor().fetch(`/s/${renamed}?lang=zh`)).text()).toContain('笔记');
  for (const operation of ['post_list', 'post_search', 'changelog_list', 'roadmap_view'])
    expect(await outsider.refusal(operation, { space: 'never', query: 'icon' })).toMatchObject({
      code: 'NOT_FOUND',
    });
});

test('a moved post is found by its comments in its new space', async () => {
  const { space, insider } = await aPrivateSpace(admin);
  const { id: post_id } = await insider.call('post_create', aBug());
  await outsider.call('comment_create', { post_id, body: 'It only happens with a nightjar.' });
  await move(post_id, { space });
  expect(await insider.call('post_search', { query: 'nightjar', space })).toMatchObject({ total: 1 });
  expect(await outsider.call('post_search', { query: 'nightjar' })).toMatchObject({ total: 0 });
});

describe('a group', () => {
  const reads = async (person: Person, space: string) =>
    (await person.call('me')).spaces.some(({ slug }) => slug === space);

  test('is joined by an invitation, and by a verified address in its domain', async () => {
    const { group, space } = await aPrivateSpace(admin);
    const { url } = await admin.call('site_invitation_create', { groups: [group] });
    expect(
      await reads(await site.member({ invitation: new URL(url).searchParams.get('invitation') }), space),
    ).toBe(true);

    await admin.call('group_update', { slug: group, domains: ['@Customer.example'] });
    const [customer, lookalike] = [
      await site.member({ email: 'ada@customer.example' }),
      await site.member({ email: 'eve@notcustomer.example' }),
    ];
    expect(await reads(customer, space)).toBe(false);
    await site.sql('UPDATE users SET email_verified_at = now() WHERE id = ANY($1)', [
      [customer.id, lookalike.id],
    ]);
    expect([await reads(customer, space), await reads(lookalike, space)]).toEqual([true, false]);
    expect(
      (await admin.refusal('group_member_remove', { slug: group, username: customer.username })).message,
    ).toContain('domain');
  });

  test('follows the provider’s claim at each sign-in, which makes nobody staff', async () => {
    const { group, space } = await aPrivateSpace(admin);
    async function signIn(groups?: string[]) {
      provider.claims.groups = groups;
      const browser = site.visitor();
      const { url, flow } = await browser.call('outside_start', { provider: 'oidc' });
      const query = `?code=sample&state=${new URL(url).searchParams.get('state')}`;
      const { outcome } = await browser.call('outside_finish', { provider: 'oidc', flow, query });
      if (outcome === 'newcomer')
        await browser.call('outside_register', { flow, username: 'ada', email: 'ada@example.com' });
      return browser;
    }
    const first = await signIn([group.toUpperCase(), 'staff']);
    expect([await reads(first, space), (await first.call('me')).role]).toEqual([true, 'member']);
    await signIn();
    expect(await reads(first, space)).toBe(false);
    await admin.call('group_update', { slug: group, claim: '/Customers/Beta' });
    expect([
      await reads(await signIn([group]), space),
      await reads(await signIn(['/Customers/Beta']), space),
    ]).toEqual([false, true]);
  });

  test('is known to others only as a badge, and is mentioned only by staff and its members', async () => {
    const { group, insider } = await aPrivateSpace(admin);
    const known = async () => (await outsider.call('group_list')).items.some(({ slug }) => slug === group);
    const { id: post_id } = await outsider.call('post_create', aBug({ body: `@${group} @members` }));
    await settled(site);
    expect([await known(), await inboxOf(insider)]).toEqual([false, []]);

    await admin.call('comment_create', { post_id, body: `Please look, @${group}.` });
    await admin.call('group_update', { slug: group, badge: true });
    await settled(site);
    expect([await known(), await inboxOf(insider)]).toEqual([true, ['mention']]);
    expect(await outsider.call('profile_view', { username: insider.username })).toMatchObject({
      badges: ['Testers'],
    });
  });

  test('is previewed by administrators as a member of it sees the site', async () => {
    const { group, space, insider } = await aPrivateSpace(admin);
    await insider.call('post_create', aBug({ space }));
    const seen = await admin.call('group_view', { group });
    expect(seen.spaces.map(({ slug }) => slug)).toEqual(
      (await insider.call('me')).spaces.map(({ slug }) => slug),
    );
    expect(seen.posts[0]).toMatchObject({ space });
    expect(JSON.stringify(await admin.call('group_view', { group: 'members' }))).not.toContain(space);
  });
});

describe('an agent', () => {
  const tokenFor = async (owner: Person, spaces: string[], more = {}) =>
    site.script((await owner.call('token_create', { name: 'agent', scope: 'full', spaces, ...more })).token);

  test('that was given a private space reads what is public, and writes only there', async () => {
    const { group, space, insider } = await aPrivateSpace(admin);
    const child = aSlug('child');
    await admin.call('space_create', { slug: child, name: 'Child', parent: space });
    const { id: post_id } = await insider.call('post_create', aBug());
    const { id: comment_id } = await insider.call('comment_create', { post_id, body: 'Public' });
    const agent = await tokenFor(insider, [space]);

    await agent.call('post_detail', { post_id });
    const own = await agent.call('post_create', aBug({ space: child }));
    await agent.call('comment_create', { post_id: own.id, body: 'Inside' });
    expect(
      (await agent.call('me')).spaces.filter(({ can_post }) => can_post).map(({ slug }) => slug),
    ).toEqual([space, child]);
    const outward = {
      post_create: aBug(),
      post_update: { post_id, body: 'Secret' },
      comment_create: { post_id, body: 'Secret' },
      comment_update: { comment_id, body: 'Secret' },
      post_report: { post_id, reason: 'other', details: 'Secret' },
      comment_report: { comment_id, reason: 'other', details: 'Secret' },
      post_support: { post_id },
      comment_set_like: { comment_id, liked: true },
      watch_set: { subject: 'tag', name: 'secret' },
    };
    for (const [operation, args] of Object.entries(outward))
      expect((await agent.refusal(operation, args)).message, operation).toContain('writes only there');

    await admin.call('group_member_remove', { slug: group, username: insider.username });
    expect(await agent.refusal('post_detail', { post_id: own.id })).toMatchObject({ code: 'NOT_FOUND' });
    await agent.refusal('post_create', aBug());
    expect((await insider.call('token_list')).items).toMatchObject([{ spaces: [], confined: true }]);
  });

  test('is given one space at most, and none that its owner cannot read', async () => {
    const [one, other] = [await aPrivateSpace(admin), await aPrivateSpace(admin)];
    const refusal = (owner: Person, spaces: string[]) =>
      owner.refusal('token_create', { name: 'agent', scope: 'full', spaces });
    expect((await refusal(admin, [one.space, other.space])).message).toContain('one private space');
    expect(await refusal(one.insider, [other.space])).toEqual(await refusal(one.insider, ['never']));
  });

  test('for triage cannot publish, merge outward, or write in the manual', async () => {
    const { space, insider } = await aPrivateSpace(admin);
    const [open, closed] = [
      await insider.call('post_create', aBug()),
      await insider.call('post_create', aBug({ space })),
    ];
    for (const mode of ['suggest', 'apply']) {
      const agent = await tokenFor(admin, [space], { scope: 'triage', mode });
      const changes = [
        { post_id: closed.id, space: 'general', publish: true },
        { post_id: closed.id, space: 'general' },
        { post_id: closed.id, duplicate_of: open.id },
        { post_id: open.id, title: 'Secret' },
        { post_id: closed.id, priority: 'high' },
      ];
      const { results } = await agent.call('post_triage', { changes });
      expect(results.map(({ error }) => error?.code)).toEqual([...Array(4).fill('FORBIDDEN'), undefined]);
      for (const operation of ['doc_upsert', 'doc_suggest'])
        expect(
          (await agent.refusal(operation, { slug: 'start/faq', locale: 'en', body: 'Secret' })).message,
        ).toContain('writes only there');
    }
  });

  test('that was not given the space cannot publish its owner’s file from there', async () => {
    const { space, insider } = await aPrivateSpace(admin);
    const { id: attachment_id, markdown: body } = await insider.call(
      'attachment_upload',
      { filename: 'a.log' },
      'Secret',
    );
    await insider.call('post_create', aBug({ space, body }));
    await (await tokenFor(insider, [])).call('post_create', aBug({ body }));
    expect((await outsider.send('attachment_download', { attachment_id })).status).toBe(404);
    expect((await insider.send('attachment_download', { attachment_id })).status).toBe(200);
  });

  test('gets a private space through OAuth only if the consent names it', async () => {
    const { space, insider } = await aPrivateSpace(admin);
    const { id: post_id } = await insider.call('post_create', aBug({ space }));
    const agentWith = async (choice: object) =>
      site.agent('/mcp', (await (await aClient(site)).tokens(insider, {}, choice)).access_token);
    expect(await (await agentWith({})).refusal('post_detail', { post_id })).toMatchObject({
      code: 'NOT_FOUND',
    });
    const given = await agentWith({ spaces: [space] });
    expect(await given.call('post_detail', { post_id })).toMatchObject({ space });
    expect(await given.refusal('post_create', aBug())).toMatchObject({ code: 'FORBIDDEN' });
  });
});
