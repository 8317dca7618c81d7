import { beforeAll, expect, test } from 'vitest';
import { settled } from '../../delivery/notifications/inbox.js';
import { aBug, sharedSite, times, type Person } from '../../support/index.js';

const site = sharedSite();
let a: Person, b: Person, c: Person, moderator: Person;
beforeAll(async () => {
  [a, b, c] = await times(3, () => site.member());
  moderator = await site.moderator();
});

async function supportedBy(...supporters: Person[]) {
  const { id } = await moderator.call('post_create', aBug());
  for (const supporter of supporters) await supporter.call('post_support', { post_id: id });
  return id;
}

async function supportersOf(post_id: number) {
  const seen = await Promise.all([a, b, c].map((person) => person.call('post_detail', { post_id })));
  const supporters = ['a', 'b', 'c'].filter((_, index) => seen[index].reactions.includes('support')).join('');
  expect(seen[0].support_count).toBe(supporters.length);
  return supporters;
}

const merge = (post_id: number, original_id: number) =>
  moderator.call('post_merge', { post_id, original_id });
const unmerge = (post_id: number) => moderator.call('post_unmerge', { post_id });

test('supporters {a, b} merged into {b, c} are three, and undoing it gives both posts back as they were', async () => {
  const [duplicate, original] = [await supportedBy(a, b), await supportedBy(b, c)];
  await moderator.call('post_moderate', { post_id: duplicate, status: 'planned' });

  expect(await merge(duplicate, original)).toMatchObject({
    status: 'duplicate',
    duplicate_of: original,
    support_count: 0,
  });
  expect(await supportersOf(original)).toBe('abc');
  expect(await c.call('post_support', { post_id: duplicate })).toMatchObject({
    post_id: original,
    support_count: 3,
  });

  expect(await unmerge(duplicate)).toMatchObject({ status: 'planned', duplicate_of: null });
  expect([await supportersOf(duplicate), await supportersOf(original)]).toEqual(['ab', 'bc']);
});

test('undoing a merge respects what members did meanwhile', async () => {
  const [duplicate, original] = [await supportedBy(a, b), await supportedBy()];
  await merge(duplicate, original);
  await a.call('post_support', { post_id: original, supported: false });
  await b.call('post_support', { post_id: original, supported: false });
  await b.call('post_support', { post_id: original });
  await c.call('post_support', { post_id: original });

  await unmerge(duplicate);
  expect([await supportersOf(duplicate), await supportersOf(original)]).toEqual(['b', 'bc']);
});

test('a supporter of two duplicates stays with the original until both merges are undone', async () => {
  const [first, second, original] = [await supportedBy(a, b), await supportedBy(a), await supportedBy(c)];
  await merge(first, original);
  await merge(second, original);

  await unmerge(first);
  expect(await supportersOf(original)).toBe('ac');
  await unmerge(second);
  expect([await supportersOf(first), await supportersOf(second), await supportersOf(original)]).toEqual([
    'ab',
    'a',
    'c',
  ]);
});

test('a chain of merges is undone from its end', async () => {
  const [first, second, third] = [await supportedBy(a), await supportedBy(b), await supportedBy(c)];
  await merge(first, second);
  await merge(second, third);
  expect(await supportersOf(third)).toBe('abc');

  expect((await moderator.refusal('post_unmerge', { post_id: first })).message).toContain(`#${second}`);
  await unmerge(second);
  await unmerge(first);
  expect([await supportersOf(first), await supportersOf(second), await supportersOf(third)]).toEqual([
    'a',
    'b',
    'c',
  ]);
});

test('two posts merged into each other at once make no loop', async () => {
  const ids = [await supportedBy(a), await supportedBy(b)];
  const answers = await times(2, (turn) =>
    moderator.send('post_merge', { post_id: ids[turn], original_id: ids[1 - turn] }),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
});

test('a post is not merged into itself or a hidden post, and only a merge makes a duplicate', async () => {
  const [post_id, original_id] = [await supportedBy(), await supportedBy()];
  await moderator.call('post_hide', { post_id: original_id });

  for (const id of [post_id, original_id])
    expect((await moderator.refusal('post_merge', { post_id, original_id: id })).details).toHaveProperty(
      'original_id',
    );
  expect((await moderator.refusal('post_moderate', { post_id, status: 'duplicate' })).details).toHaveProperty(
    'status',
  );

  await moderator.call('post_restore', { post_id: original_id });
  await merge(post_id, original_id);
  expect((await moderator.refusal('post_moderate', { post_id, status: 'open' })).code).toBe('CONFLICT');
});

test('a duplicate leaves the pins, and those who followed it hear of the original', async () => {
  const [duplicate, original] = [await supportedBy(), await supportedBy()];
  const [follower, commenter] = await times(2, () => site.member());
  await follower.call('post_follow', { post_id: duplicate });
  await commenter.call('comment_create', { post_id: duplicate, body: 'The same here.' });
  await moderator.call('post_moderate', { post_id: duplicate, pinned: true });

  const typo = await moderator.refusal('post_merge', { post_id: duplicate, original_id: 'abc' });
  expect(typo.details).toEqual({ original_id: 'Give the number of a post, such as 12.' });
  expect((await merge(duplicate, original)).pinned).toBe(false);
  await moderator.call('post_moderate', { post_id: original, status: 'resolved' });
  await settled(site);
  for (const person of [follower, commenter])
    expect((await person.call('notification_list')).items).toContainEqual(
      expect.objectContaining({ kind: 'status', post_id: original }),
    );
});

test.each([
  ['deleted', (post_id) => moderator.call('post_delete', { post_id })],
  ['hidden', (post_id) => moderator.call('post_hide', { post_id })],
  ['made confidential', (post_id) => moderator.call('post_moderate', { post_id, confidential: true })],
])(
  'a duplicate reopens with its supporters when its original is %s, also within a chain',
  async (_, close) => {
    const [first, second, third] = [await supportedBy(a), await supportedBy(b), await supportedBy(c)];
    const [duplicate, original] = [await supportedBy(a, b), await supportedBy(c)];
    await merge(first, second);
    await merge(second, third);
    await merge(duplicate, original);

    await close(second);
    await close(original);
    for (const post_id of [first, duplicate])
      expect(await a.call('post_detail', { post_id })).toMatchObject({
        status: 'open',
        duplicate_of: null,
        triaged: false,
      });
    expect(await Promise.all([first, third, duplicate].map(supportersOf))).toEqual(['a', 'bc', 'ab']);
  },
);

test('a sweep of an original reopens its duplicates', async () => {
  const spammer = await site.member();
  const [duplicate, original] = [await supportedBy(a), await spammer.call('post_create', aBug())];
  await merge(duplicate, original.id);
  await moderator.call('sweep_create', { user_id: spammer.id });
  expect(await a.call('post_detail', { post_id: duplicate })).toMatchObject({
    status: 'open',
    support_count: 1,
  });
});
