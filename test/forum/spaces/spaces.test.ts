import { beforeAll, expect, test } from 'vitest';
import { aBug, ownSite, type Person } from '../../support/index.js';
import { aPrivateSpace, aSlug } from './support.js';

// The shared site keeps to one space, as a small site does.
const site = ownSite();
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
  await admin.call('participant_add', { post_id, name: group });
  expect((await insider.call('post_list', { confidential: true })).items).toMatchObject([{ id: post_id }]);
  await admin.call('participant_remove', { post_id, name: group });
  await insider.refusal('post_detail', { post_id });
  expect(await insider.refusal('post_create', aBug({ participants: [outsider.username] }))).toMatchObject({
    code: 'FORBIDDEN',
  });
});
