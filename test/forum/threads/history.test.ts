import { expect, test } from 'vitest';
import { aBug, sharedSite, times, unique } from '../../support/index.js';

const site = sharedSite();

test('a thread tells who changed what and which posts mention it, each reader as much as they may know', async () => {
  const [author, moderator] = [await site.member(), await site.moderator()];
  const agent = await author.agent();
  const { id: post_id, url } = await author.call('post_create', aBug({ title: 'My password is in here' }));
  await agent.call('post_update', { post_id, title: 'Export stops' });
  await moderator.call('triage_apply', { changes: [{ post_id, assignee: 'me', reason: 'Mine to fix.' }] });
  await moderator.call('post_create', aBug({ body: `A trace: \`#${post_id} main()\`` }));
  const other = await moderator.call('post_create', aBug({ body: `Like #${post_id}, that is ${url}` }));
  const history = async (person) => (await person.call('thread_view', { post_id })).history;

  expect(await history(site.visitor())).toMatchObject([
    { type: 'post.title', actor: { id: author.id }, via_agent: true, agent: null, from: null, to: null },
    { type: 'post.assignee', to: moderator.username, reason: null },
    { type: 'mention', other: { post_id: other.id, title: other.title } },
  ]);
  expect(await history(moderator)).toMatchObject([
    { agent: 'test', from: 'My password is in here' },
    { reason: 'Mine to fix.' },
    {},
  ]);

  await author.call('post_revision_erase', { post_id, version: 1 });
  await moderator.call('post_update', { post_id: other.id, body: 'Unrelated after all.' });
  expect(await history(moderator)).toMatchObject([{ from: null, to: 'Export stops' }, {}]);
  expect(
    JSON.stringify(await site.sql('SELECT * FROM activity WHERE post_id = $1', [post_id])),
  ).not.toContain('password');
});

test('a note is erased by its author, and by no other moderator', async () => {
  const [writer, colleague] = await times(2, () => site.moderator());
  const { id: post_id } = await writer.call('post_create', aBug());
  const { id: note_id } = await writer.call('note_create', { post_id, body: 'A big customer.' });

  expect((await colleague.call('note_list', { post_id })).items).toMatchObject([{ body: 'A big customer.' }]);
  expect((await colleague.refusal('note_delete', { note_id })).code).toBe('FORBIDDEN');
  await writer.call('note_delete', { note_id });
  expect((await colleague.call('note_list', { post_id })).items).toEqual([]);
});

test('activity_list misses and repeats nothing while 8 writers commit out of order', async () => {
  const [moderator, writer] = [await site.moderator(), await site.member()];
  const since = new Date().toISOString();
  const seen = [];
  let cursor: string | undefined;
  async function catchUp() {
    for (let more = true; more;) {
      const page = await moderator.call('activity_list', { since, cursor, limit: 50 });
      seen.push(...page.items.filter(({ actor }) => actor?.id === writer.id));
      [cursor, more] = [page.resume_cursor, page.next_cursor !== null];
    }
  }

  let writing = true;
  const written = times(8, async (n) => {
    const { id: post_id } = await writer.call('post_create', aBug());
    // Indexing a long text comes after its row of activity, so a later short one commits first.
    const body = () => Array.from({ length: n % 2 ? 1 : 1000 }, () => unique()).join(' ');
    const ids = [];
    for (let count = 0; count < 5; count++)
      ids.push((await writer.call('comment_create', { post_id, body: body() })).id);
    await writer.call('post_update', { post_id, kind: 'feature' });
    return [
      `${post_id} post.created null`,
      ...ids.map((id) => `${post_id} comment.created ${id}`),
      `${post_id} post.kind null`,
    ];
  }).finally(() => (writing = false));
  while (writing) await catchUp();
  await catchUp();

  const told = seen.map(({ post_id, type, comment_id }) => `${post_id} ${type} ${comment_id}`);
  for (const own of await written)
    expect(told.filter((line) => line.split(' ')[0] === own[0].split(' ')[0])).toEqual(own);
  expect(seen.findLast(({ type }) => type === 'post.kind')).toMatchObject({
    from: 'bug',
    to: 'feature',
    via_agent: false,
  });
});

test('a link to an old post counts for updated_since, and leaves its place on the board', async () => {
  const [author, tag] = [await site.member(), unique()];
  const old = await author.call('post_create', aBug({ tags: [tag] }));
  const newer = await author.call('post_create', aBug({ tags: [tag] }));
  const updated_since = new Date(Date.parse(newer.last_activity_at) + 1).toISOString();
  await author.call('post_create', aBug({ body: `Much like #${old.id}.` }));

  expect((await author.call('post_list', { tag })).items).toMatchObject([
    { id: newer.id },
    { id: old.id, last_activity_at: old.last_activity_at },
  ]);
  for (const sort of ['active', 'top'])
    expect((await author.call('post_list', { tag, updated_since, sort })).items).toMatchObject([
      { id: old.id },
    ]);
});
