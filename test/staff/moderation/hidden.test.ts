import { beforeAll, describe, expect, test, vi } from 'vitest';
import { aBug, sharedSite, unique, type Agent, type Person } from '../../support/index.js';

const site = sharedSite();
const NEVER = 2_000_000_000;

describe('a hidden post and its comments, in every tool', () => {
  const word = unique();
  const title = `Export loses ${word}`;
  let author: Person, moderator: Person, reader: Agent;
  let post_id: number, comment_id: number, elsewhere: number;

  /** Tools that take an id, with what else they need. */
  const byId = (post: number, comment: number): [string, Record<string, unknown>][] => [
    ['post_detail', { post_id: post }],
    ['comment_list', { post_id: post }],
    ['workflow_share_detail', { post_id: post }],
    ['workflow_share_payload', { post_id: post }],
    ['post_support', { post_id: post }],
    ['post_set_reaction', { post_id: post, reaction: 'star', active: true }],
    ['post_report', { post_id: post, reason: 'spam' }],
    ['comment_create', { post_id: post, body: 'Me too.', parent_id: comment }],
    ['comment_update', { comment_id: comment, body: `Seen with ${word}` }],
    ['comment_set_like', { comment_id: comment, liked: true }],
    ['comment_report', { comment_id: comment, reason: 'spam' }],
  ];
  const lists: [string, Record<string, unknown>][] = [
    ['post_list', { tag: word }],
    ['post_search', { query: word }],
    ['post_similar', { title }],
    ['my_reactions', {}],
    ['my_reports', {}],
  ];
  const shows = async (name: string, args: object) =>
    JSON.stringify((await reader.call(name, args)).items).includes(word);

  beforeAll(async () => {
    [author, moderator] = [await site.member(), await site.moderator()];
    reader = await (await site.member()).agent();
    const workflow = JSON.stringify({ nodes: [{ id: 'a' }], edges: [] });
    post_id = (await author.call('workflow_share_create', { title, tags: [word], workflow })).id;
    comment_id = (await reader.call('comment_create', { post_id, body: 'The same here.' })).id;
    elsewhere = (await reader.call('post_create', aBug())).id;

    for (const [name, args] of byId(post_id, comment_id)) await reader.call(name, args);
    for (const [name, args] of lists) await vi.waitUntil(() => shows(name, args), 60_000);
    await moderator.call('post_hide', { post_id, reason: 'It names a customer.' });
  });

  test('answer like ids that never existed, even to one who commented there', async () => {
    const others = (post: number, comment: number): [string, Record<string, unknown>][] => [
      ['post_update', { post_id: post, title: 'Mine now' }],
      ['comment_create', { post_id: elsewhere, body: 'A reply.', parent_id: comment }],
    ];
    const refusals = (post: number, comment: number) =>
      Promise.all(
        [...byId(post, comment), ...others(post, comment)].map(([name, args]) => reader.refusal(name, args)),
      );

    const hidden = await refusals(post_id, comment_id);
    expect(hidden).toEqual(await refusals(NEVER, NEVER));
    expect(new Set(hidden.map(({ code }) => code))).toEqual(new Set(['NOT_FOUND']));
  });

  test.each(lists)('are gone from %s', async (name, args) => {
    expect(await shows(name, args)).toBe(false);
  });

  test("no tool is left out but those that read the caller's own or the manual, or only create", () => {
    const covered = [...byId(0, 0), ...lists].map(([name]) => name).concat('post_update');
    const rest = reader.tools
      .map(({ name }) => name)
      .filter((name) => !covered.includes(name) && !name.startsWith('doc_'));
    expect(rest.sort()).toEqual(['me', 'post_create', 'post_my_list', 'workflow_share_create']);
  });

  test('its author sees it marked, is told why, and cannot edit it', async () => {
    const agent = await author.agent();
    expect(await agent.call('post_detail', { post_id })).toMatchObject({ hidden: true, title });
    expect((await agent.call('post_my_list')).items).toMatchObject([{ id: post_id, hidden: true }]);
    expect((await agent.refusal('post_update', { post_id, title: 'Better' })).code).toBe('FORBIDDEN');
    expect((await author.call('notification_list')).items).toMatchObject([
      { kind: 'post_hidden', title: null, excerpt: 'It names a customer.' },
    ]);
  });

  test('staff see it in a browser, and their tokens neither see nor restore it', async () => {
    const script = site.script(await moderator.token());
    expect((await moderator.call('post_detail', { post_id })).hidden).toBe(true);
    expect((await script.refusal('post_detail', { post_id })).code).toBe('NOT_FOUND');
    expect((await script.refusal('post_restore', { post_id })).code).toBe('FORBIDDEN');
  });

  test('restored, it is all back, and both steps are on record', async () => {
    await moderator.call('post_restore', { post_id });
    await moderator.call('post_restore', { post_id });

    for (const [name, args] of lists)
      await expect.poll(() => shows(name, args), { timeout: 60_000 }).toBe(true);
    expect((await moderator.call('audit_list', { post_id })).items).toMatchObject([
      { action: 'post.visibility', details: { from: 'hidden', to: 'shown' } },
      {
        action: 'post.visibility',
        actor: { id: moderator.id },
        member: { id: author.id },
        details: { reason: 'It names a customer.' },
      },
    ]);
  });
});

test('a hidden comment leaves the thread, the count and the accepted answer, and comes back to them', async () => {
  const [asker, helper, moderator] = [await site.member(), await site.member(), await site.moderator()];
  const { id: post_id } = await asker.call('post_create', aBug());
  const { id: comment_id } = await helper.call('comment_create', { post_id, body: 'Restart it.' });
  await asker.call('post_accept_answer', { post_id, comment_id });

  await moderator.call('comment_hide', { comment_id });
  expect(await asker.call('post_detail', { post_id })).toMatchObject({
    comment_count: 0,
    accepted_comment_id: null,
    accepted_answer: null,
  });
  expect((await asker.call('comment_list', { post_id })).items).toEqual([]);
  expect(await asker.refusal('comment_detail', { comment_id })).toEqual(
    await asker.refusal('comment_detail', { comment_id: NEVER }),
  );
  expect((await helper.call('comment_detail', { comment_id })).hidden).toBe(true);

  await moderator.call('comment_restore', { comment_id });
  expect(await asker.call('post_detail', { post_id })).toMatchObject({
    comment_count: 1,
    accepted_comment_id: comment_id,
  });
});

test('staff lock, pin, classify and set the status, which an agent learns through updated_since', async () => {
  const [author, moderator] = [await site.member(), await site.moderator()];
  const agent = await author.agent();
  const { id: post_id, last_activity_at } = await agent.call('post_create', aBug());
  const updated_since = new Date(Date.parse(last_activity_at) + 1).toISOString();
  const changes = { locked: true, pinned: true, kind: 'feature', tags: ['export'] };

  expect((await author.refusal('post_moderate', { post_id, ...changes })).code).toBe('FORBIDDEN');
  expect(await moderator.call('post_moderate', { post_id, ...changes })).toMatchObject({
    ...changes,
    version: 2,
  });
  expect((await agent.refusal('comment_create', { post_id, body: 'More.' })).code).toBe('CONFLICT');
  expect((await agent.call('post_my_list', { updated_since })).items).toMatchObject([changes]);

  await moderator.call('post_moderate', {
    post_id,
    status: 'planned',
    locked: false,
    pinned: false,
    kind: 'feature',
  });
  expect((await agent.call('post_my_list', { updated_since })).items).toMatchObject([{ status: 'planned' }]);
  await agent.call('comment_create', { post_id, body: 'More.' });
  const { items } = await moderator.call('audit_list', { post_id });
  expect(items.map(({ action }) => action.slice(5)).reverse()).toEqual([
    'kind',
    'tags',
    'pinned',
    'locked',
    'status',
    'pinned',
    'locked',
  ]);
});
