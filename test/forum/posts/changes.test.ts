import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { POST_FIELDS } from '../../../dist/backend/features/forum/posts/index.js';
import { inboxOf, settled } from '../../delivery/notifications/inbox.js';
import { keptConnection } from '../../support/connection.js';
import { aBug, sharedSite, unique, type Agent, type Person } from '../../support/index.js';

const site = sharedSite();
let author: Person, moderator: Person, agent: Agent;
beforeAll(async () => {
  [author, moderator] = [await site.member(), await site.moderator()];
  agent = await author.agent();
});

const triage = async (...changes: object[]) => (await moderator.call('triage_apply', { changes })).results;

test("a moderator's tags and kind are a version of their own, which the author cannot overwrite unseen", async () => {
  const { id: post_id, last_activity_at } = await agent.call('post_create', aBug({ tags: ['mine'] }));
  const updated_since = new Date(Date.parse(last_activity_at) + 1).toISOString();
  await moderator.call('post_moderate', { post_id, kind: 'feature', tags: ['export'] });

  expect((await author.call('post_history', { post_id })).items).toMatchObject([
    {
      version: 2,
      kind: 'feature',
      tags: ['export'],
      editor: { id: moderator.id, role: 'moderator' },
      via_agent: false,
    },
    { version: 1, kind: 'bug', tags: ['mine'], editor: { id: author.id }, via_agent: true },
  ]);
  expect((await agent.call('post_my_list', { updated_since })).items).toMatchObject([
    { id: post_id, version: 2 },
  ]);
  expect(await agent.refusal('post_update', { post_id, tags: ['mine'], base_version: 1 })).toMatchObject({
    code: 'CONFLICT',
  });

  const saved = await agent.call('post_update', {
    post_id,
    kind: 'question',
    tags: ['mine'],
    base_version: 2,
  });
  expect(saved).toMatchObject({
    version: 3,
    kind: 'question',
    tags: ['mine', 'export'],
    warnings: [expect.stringContaining('export')],
  });
  expect((await agent.call('post_update', { post_id, tags: [] })).tags).toEqual(['export']);
  expect((await agent.refusal('post_update', { post_id, kind: 'announcement' })).code).toBe('FORBIDDEN');
});

test('staff assign, plan and ask, and the author’s answer ends the wait', async () => {
  const [colleague, milestone] = [await site.moderator(), unique('Release ')];
  const { id: post_id, triaged } = await agent.call('post_create', aBug());
  const change = {
    post_id,
    title: 'Export stops',
    assignee: colleague.username,
    priority: 'high',
    milestone,
    needs_info: true,
  };

  expect([
    triaged,
    ...(await triage(change, { ...change, milestone: milestone.toUpperCase() })),
  ]).toMatchObject([false, { outcome: 'applied' }, { outcome: 'unchanged' }]);
  await moderator.call('comment_create', { post_id, body: 'Which version?' });
  expect(await agent.call('post_detail', { post_id })).toMatchObject({
    title: 'Export stops',
    assignee: { id: colleague.id },
    priority: 'high',
    milestone,
    triaged: true,
    needs_info: true,
  });
  await settled(site);
  expect((await inboxOf(colleague)).filter((kind) => ['assigned', 'comment'].includes(kind)).sort()).toEqual([
    'assigned',
    'comment',
  ]);

  await agent.call('comment_create', { post_id, body: '2.4' });
  await triage({ post_id, assignee: 'none', priority: 'none', milestone: 'none' });
  expect(await agent.call('post_detail', { post_id })).toMatchObject({
    assignee: null,
    priority: null,
    milestone: null,
    needs_info: false,
  });
});

test('one entry of a triage is whole or absent, and its failure stops no other', async () => {
  const [first, second] = [await agent.call('post_create', aBug()), await agent.call('post_create', aBug())];
  const milestone = unique();

  expect(
    await triage(
      { post_id: first.id, priority: 'low', milestone, duplicate_of: first.id },
      { post_id: first.id, assignee: author.username },
      { post_id: String(second.id), add_tags: 'sync', duplicate_of: String(first.id), status: null },
    ),
  ).toMatchObject([
    { outcome: 'failed', error: { code: 'VALIDATION_FAILED' } },
    { outcome: 'failed' },
    { outcome: 'applied' },
  ]);
  expect(await agent.call('post_detail', { post_id: first.id })).toMatchObject({
    priority: null,
    triaged: false,
    duplicates: [second.id],
  });
  expect((await moderator.call('moderation_choices')).milestones).not.toContain(milestone);

  await triage({ post_id: second.id, duplicate_of: 'none', status: 'planned' });
  expect(await agent.call('post_detail', { post_id: second.id })).toMatchObject({
    tags: ['sync'],
    status: 'planned',
    duplicate_of: null,
  });
});

/** The post as its activity alone tells it. */
async function replay(sql, post_id: number) {
  const post = Object.fromEntries(Object.entries(POST_FIELDS).map(([name, { initial }]) => [name, initial]));
  const rows = await sql(`SELECT * FROM activity WHERE post_id = $1 AND type LIKE 'post.%' ORDER BY id`, [
    post_id,
  ]);
  for (const { type, old_value, new_value, version } of rows) {
    const field = type.slice('post.'.length);
    if (field === 'created') Object.assign(post, new_value, { body: { version } });
    else {
      if (field !== 'body') expect(old_value, type).toEqual(post[field]);
      post[field] = new_value;
    }
    post.version = version ?? post.version;
  }
  const [{ body }] = await sql(
    `SELECT body FROM post_revisions WHERE post_id = $1 AND version = $2
    UNION ALL SELECT body FROM posts WHERE id = $1 AND version = $2`,
    [post_id, post.body.version],
  );
  return { ...post, body };
}

test('replaying the activity gives the post, after any changes through every door', async () => {
  const admin = await site.admin();
  const script = site.script(await author.token());
  const tags = [unique(), unique(), unique()];
  const one = fc.constantFrom;
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const words = { title: one('One', 'Two'), kind: one('bug', 'feature') };
  const decisions = {
    ...words,
    status: one('open', 'planned'),
    assignee: one('me', 'none'),
    priority: one('low', 'none'),
    milestone: one(tags[0], 'none'),
    needs_info: fc.boolean(),
    triaged: fc.boolean(),
  };
  const form = (path: string, fields: object) =>
    moderator.fetch(path, {
      method: 'POST',
      body: new URLSearchParams(fields as Record<string, string>),
      headers: { accept: 'application/json', 'x-sveltekit-action': 'true' },
    });
  const step = fc.oneof(
    fc
      .tuple(one(author, agent, script), some({ ...words, body: one('A', 'B'), tags: fc.subarray(tags) }))
      .map(
        ([door, fields]) =>
          (post_id) =>
            door.call('post_update', { post_id, ...fields }),
      ),
    some({ ...decisions, tags: fc.subarray(tags), pinned: fc.boolean(), confidential: fc.boolean() }).map(
      (fields) => (post_id) => moderator.call('post_moderate', { post_id, ...fields }),
    ),
    some({ ...decisions, add_tags: fc.subarray(tags), remove_tags: fc.subarray(tags) }).map(
      (fields) => (post_id) => triage({ post_id, ...fields }),
    ),
    one(
      (post_id) => form(`/posts/${post_id}?/moderate`, { post_id, locked: 'true' }),
      (post_id) => form(`/posts/${post_id}?/moderate`, { post_id, locked: 'false', status: 'resolved' }),
      (post_id, original_id) => moderator.call('post_merge', { post_id, original_id }),
      (post_id) => moderator.call('post_unmerge', { post_id }),
      (post_id) => moderator.call('post_hide', { post_id }),
      (post_id) => moderator.call('post_restore', { post_id }),
      () => admin.call('tag_rename', { name: tags[0], new_name: tags[1] }),
      async () =>
        moderator.call('sweep_undo', {
          sweep_id: (await moderator.call('sweep_create', { user_id: author.id })).id,
        }),
      async (post_id) => {
        const { id: comment_id } = await agent.call('comment_create', { post_id, body: unique() });
        await author.call('post_accept_answer', { post_id, comment_id });
        if (comment_id % 2) await author.call('comment_delete', { comment_id });
      },
    ),
  );
  const { id: original } = await moderator.call('post_create', aBug());

  const sql = await keptConnection(site);

  // Each step is a case, on a post that has the steps before it as its past.
  let id: number;
  for (const [turn, take] of fc.sample(step, { seed: 11, numRuns: 90 }).entries()) {
    if (turn % 30 === 0) ({ id } = await agent.call('post_create', aBug({ tags: [tags[0]] })));
    await take(id, original).catch((error) => expect(String(error)).not.toContain('INTERNAL'));
    const [stored] = await sql('SELECT * FROM posts WHERE id = $1', [id]);
    const { visibility, deleted, ...replayed } = await replay(sql, id);
    expect(stored, `step ${turn}`).toMatchObject(replayed);
    expect([stored.hidden_at === null, stored.deleted_at !== null]).toEqual([
      visibility === 'shown',
      deleted,
    ]);
    if (turn % 30 === 29) await moderator.call('post_moderate', { post_id: id, pinned: false });
  }
});

test('who leaves the staff is assignee of no open post', async () => {
  const [admin, leaver] = [await site.admin(), await site.moderator()];
  const { id: post_id } = await agent.call('post_create', aBug());
  await leaver.call('post_moderate', { post_id, assignee: 'me' });

  await admin.call('member_set_role', { user_id: leaver.id, role: 'member' });
  expect((await agent.call('post_detail', { post_id })).assignee).toBeNull();
});
