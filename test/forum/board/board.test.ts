import { describe, expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();
const idsOf = (page) => page.items.map(({ id }) => id);

async function board(kinds = ['bug', 'feature', 'question']) {
  const [author, reader, moderator] = await Promise.all([site.member(), site.member(), site.moderator()]);
  const tag = unique();
  const ids = [];
  for (const kind of kinds) ids.push((await author.call('post_create', aBug({ kind, tags: [tag] }))).id);
  const view = (person, filters = {}) => person.call('board_view', { tag, ...filters });
  return { author, reader, moderator, tag, ids, view };
}

test('the board filters, sorts and pages, with pinned posts first by activity', async () => {
  const { reader, moderator, ids, view } = await board();
  const [bug, feature, question] = ids;
  await reader.call('post_support', { post_id: feature });
  await reader.call('comment_create', { post_id: question, body: 'Me too.' });
  await moderator.call('post_moderate', { post_id: bug, pinned: true });

  expect(idsOf(await view(reader))).toEqual([bug, question, feature]);
  expect(idsOf(await view(reader, { sort: 'top' }))).toEqual([feature, question, bug]);
  expect(idsOf(await view(reader, { kind: 'question' }))).toEqual([question]);
  expect(idsOf(await view(reader, { sort: 'new', unanswered: true }))).toEqual([feature, bug]);
  const { next_cursor: cursor } = await view(reader, { sort: 'new', limit: 2 });
  expect(idsOf(await view(reader, { sort: 'new', cursor }))).toEqual([bug]);
});

test('a member’s own views need a member', async () => {
  const { author, reader, ids, view } = await board();
  await reader.call('post_set_reaction', { post_id: ids[0], reaction: 'star', active: true });
  await reader.call('post_support', { post_id: ids[1] });

  expect(idsOf(await view(reader, { mine: 'star' }))).toEqual([ids[0]]);
  expect((await view(reader, { mine: 'support' })).items).toMatchObject([{ id: ids[1], supported: true }]);
  expect(idsOf(await view(reader, { mine: 'posts' }))).toEqual([]);
  expect(idsOf(await view(author, { mine: 'posts' }))).toHaveLength(3);
  expect((await site.visitor().fetch('/?mine=star')).headers.get('location')).toBe(
    '/login?next=%2F%3Fmine%3Dstar',
  );
});

test('a post is unread until it is opened, and again when someone else adds a visible comment', async () => {
  const { author, reader, moderator, ids, view } = await board(['bug']);
  const [post_id] = ids;
  const marks = async (person) => {
    const [{ unopened, first_unread_id }] = (await view(person)).items;
    return [unopened, first_unread_id];
  };
  expect(await marks(reader)).toEqual([true, null]);
  expect(await marks(author)).toEqual([false, null]);
  expect(await marks(await site.member())).toEqual([false, null]);

  await reader.fetch(`/posts/${post_id}`);
  const own = await reader.call('comment_create', { post_id, body: 'Mine.' });
  expect(await marks(reader)).toEqual([false, null]);
  expect(await marks(author)).toEqual([false, own.id]);

  const hidden = await author.call('comment_create', { post_id, body: 'Rude.' });
  const reply = await author.call('comment_create', { post_id, body: 'Thanks.' });
  await moderator.call('comment_hide', { comment_id: hidden.id });
  expect(await marks(reader)).toEqual([false, reply.id]);

  await reader.fetch(`/posts/${post_id}`);
  await reader.call('post_mark_read', { post_id, comment_id: own.id });
  expect(await marks(reader)).toEqual([false, null]);
});

test('Unread holds what is news, and marking all read spares what came after the page was opened', async () => {
  const { author, reader, tag, ids, view } = await board();
  const [bug, feature, question] = ids;
  const unread = async () => idsOf(await view(reader, { mine: 'unread', sort: 'oldest' }));
  await reader.fetch(`/posts/${bug}`);
  await reader.fetch(`/posts/${feature}`);
  await author.call('comment_create', { post_id: bug, body: 'Early.' });
  expect(await unread()).toEqual([bug, question]);

  const { created_at: until } = await author.call('comment_create', {
    post_id: question,
    body: 'Early too.',
  });
  const late = await author.call('post_create', aBug({ tags: [tag] }));
  await author.call('comment_create', { post_id: feature, body: 'Late.' });
  await reader.call('board_mark_read', { until });
  expect(await unread()).toEqual([feature, late.id]);

  await reader.call('board_mark_read', { until: '2999-01-01' });
  await reader.call('board_mark_read', { until });
  expect(await unread()).toEqual([]);
  expect((await view(reader)).items.filter((post) => post.unopened || post.first_unread_id)).toEqual([]);
  const reply = await author.call('comment_create', { post_id: question, body: 'News.' });
  expect((await view(reader, { mine: 'unread' })).items).toMatchObject([
    { id: question, first_unread_id: reply.id },
  ]);
});

test('Following lists just the posts whose own button says so', async () => {
  const { reader, moderator, ids, view } = await board(Array(7).fill('bug'));
  const [commented, supported, chosen, left, duplicate, original] = ids;
  for (const post_id of [commented, left, duplicate])
    await reader.call('comment_create', { post_id, body: 'Me too.' });
  await reader.call('post_support', { post_id: supported });
  await reader.call('post_follow', { post_id: chosen });
  await reader.call('post_follow', { post_id: left, following: false });
  await moderator.call('post_merge', { post_id: duplicate, original_id: original });

  const listed = idsOf(await view(reader, { mine: 'following', sort: 'oldest' }));
  expect(listed).toEqual([commented, supported, chosen, duplicate, original]);
  for (const post_id of ids)
    expect((await reader.call('post_following', { post_id })).following).toBe(listed.includes(post_id));
});

test('a row says who wrote last, of those whom the reader may see', async () => {
  const { author, reader, moderator, ids, view } = await board(['bug']);
  const [post_id] = ids;
  const last = async () => (await view(site.visitor())).items[0].last_reply;
  expect(await last()).toBeNull();
  await (await reader.agent()).call('comment_create', { post_id, body: 'First.' });
  const { id: comment_id } = await author.call('comment_create', { post_id, body: 'Rude.' });
  expect(await last()).toMatchObject({ author: { id: author.id }, via_agent: false });
  await moderator.call('comment_hide', { comment_id });
  expect(await last()).toMatchObject({ author: { id: reader.id }, via_agent: true });
});

test('the roadmap shows work by status, and no answered question', async () => {
  const { reader, moderator, tag, ids } = await board(['feature', 'feature', 'bug', 'question', 'bug']);
  for (const [index, status] of ['planned', 'planned', 'resolved', 'resolved'].entries())
    await moderator.call('post_moderate', { post_id: ids[index], status });
  await reader.call('post_support', { post_id: ids[0] });

  const { columns } = await site.visitor().call('roadmap_view', { tag });
  expect(columns.map((column) => [column.status, idsOf(column)])).toEqual([
    ['planned', [ids[0], ids[1]]],
    ['in_progress', []],
    ['resolved', [ids[2]]],
  ]);
});

describe('a profile', () => {
  test('stops counting at 1,000, and says so', async () => {
    const author = await site.member();
    const { id } = await author.call('post_create', aBug());
    await site.sql(
      `INSERT INTO comments (post_id, author_id, body) SELECT $1, $2, 'Note' FROM generate_series(1, 1001)`,
      [id, author.id],
    );
    const profile = await author.call('profile_view', { username: author.username });
    expect(profile).toMatchObject({ post_count: 1, comment_count: 1000 });
    expect(await (await author.fetch(`/u/${author.username}`)).text()).toContain('1,000+');
  });

  test('counts and lists only what is public, whoever looks', async () => {
    const { author, reader, moderator, ids } = await board();
    const comments = [];
    for (const post_id of [ids[0], ids[0], ids[1]])
      comments.push(await author.call('comment_create', { post_id, body: `**Note** ${comments.length}` }));
    await author.call('post_accept_answer', { post_id: ids[0], comment_id: comments[0].id });
    const asked = { username: author.username.toUpperCase() };
    expect(await reader.call('profile_view', asked)).toMatchObject({ post_count: 3, comment_count: 3 });

    await moderator.call('post_hide', { post_id: ids[1] });
    await moderator.call('comment_hide', { comment_id: comments[1].id });
    for (const person of [site.visitor(), author, moderator]) {
      const profile = await person.call('profile_view', asked);
      expect(profile).toMatchObject({ post_count: 2, comment_count: 1, answer_count: 1 });
      expect(JSON.stringify(profile)).not.toContain(author.email);
      expect(idsOf(await person.call('profile_posts', asked))).toEqual([ids[0], ids[2]]);
      expect((await person.call('profile_comments', asked)).items).toMatchObject([{ opening: 'Note 0' }]);
    }
  });

  test('has a page under a Chinese name, and none under an unknown one', async () => {
    const { username } = await site.member({ username: unique('张三') });
    expect(await (await site.visitor().fetch(`/u/${username}`)).text()).toContain(`>${username}</h1>`);
    expect((await site.visitor().fetch(`/u/${unique()}`)).status).toBe(404);
  });
});

test.each([
  ['/?kind=nonsense', 400],
  ['/?cursor=forged', 400],
  ['/?tag=%00', 400],
  ['/?kind=&status=&sort=', 200],
  ['/posts/2147483648', 404],
  ['/posts/abc', 404],
  ['/u/%00', 404],
  ['/sitemap.xml?part=-1', 400],
])('%s answers %i', async (path, status) => {
  expect((await site.visitor().fetch(path)).status).toBe(status);
});
