import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { aBug, postgresServer, sharedSite, times, unique, type Person } from '../../support/index.js';
import { connectionOf } from '../../support/server.js';

const site = sharedSite();

async function aToken(owner: Person, scope = 'full', mode?: string) {
  const { id, token } = await owner.call('token_create', { name: 'helper', scope, mode });
  return { id, script: site.script(token) };
}
const isPublic = async (post_id: number) => (await site.visitor().send('post_detail', { post_id })).ok;

test('an owner who reverses their undo overturns neither a moderator’s Hide nor the staff’s undo', async () => {
  const [owner, moderator] = [await site.member(), await site.moderator()];
  const { id, script } = await aToken(owner);
  const [hidden, other] = (await times(2, () => script.call('post_create', aBug()))).map((post) => post.id);
  const { undo_id } = await owner.call('token_undo', { id });
  await moderator.call('post_hide', { post_id: hidden, reason: 'An advert.' });
  const byStaff = await moderator.call('token_undo', { id });

  expect((await owner.call('undo_reverse', { undo_id })).skipped).toMatchObject([
    { post_id: hidden, field: 'visibility', reason: 'changed_since' },
  ]);
  expect([await isPublic(hidden), await isPublic(other)]).toEqual([false, false]);
  expect((await moderator.call('audit_list', { post_id: hidden })).items).toMatchObject([
    { action: 'post.visibility', details: { reason: 'An advert.' } },
  ]);
  await moderator.call('undo_reverse', { undo_id: byStaff.undo_id });
  expect([await isPublic(hidden), await isPublic(other)]).toEqual([false, true]);
});

test('a moderator undoes no administrator’s token, and nothing that was done about their own texts', async () => {
  const [admin, moderator, colleague] = [await site.admin(), await site.moderator(), await site.moderator()];
  const [above, own] = [await aToken(admin), await aToken(moderator)];
  await above.script.call('post_create', aBug());
  const { id: post_id } = await own.script.call('post_create', aBug());
  const byAdmin = await admin.call('token_undo', { id: above.id });
  await moderator.call('sweep_create', { user_id: moderator.id });
  const { id: sweep_id } = await admin.call('sweep_create', { user_id: moderator.id });
  await moderator.call('sweep_create', { user_id: moderator.id });
  const { undo_id } = await colleague.call('token_undo', { id: own.id });

  for (const [who, name, args] of [
    [moderator, 'token_undo', { id: above.id, dry_run: true }],
    [moderator, 'undo_reverse', { undo_id: byAdmin.undo_id }],
    [moderator, 'undo_reverse', { undo_id }],
    [moderator, 'sweep_undo', { sweep_id }],
    [colleague, 'sweep_undo', { sweep_id }],
    [moderator, 'post_restore', { post_id }],
  ] as const)
    expect((await who.refusal(name, args)).code, name).toBe('FORBIDDEN');
  expect(await admin.call('sweep_undo', { sweep_id })).toMatchObject({ still_hidden: 1 });
  await colleague.call('undo_reverse', { undo_id });
  expect(await isPublic(post_id)).toBe(true);
});

test('a sweep takes votes, likes, reports and suggestions too, tells its reason, and gives all back', async () => {
  const [spammer, admin] = [await site.member(), await site.admin()];
  const [duplicate, post_id] = (await times(2, () => admin.call('post_create', aBug()))).map(({ id }) => id);
  const { id: comment_id } = await admin.call('comment_create', { post_id, body: unique() });
  const slug = unique('page');
  await admin.call('doc_upsert', { slug, locale: 'en', title: 'Sample', body: 'One.' });
  const { proposal_id } = await spammer.call('doc_suggest', { slug, edits: [{ old: 'One', new: 'Buy' }] });
  await spammer.call('post_create', aBug());
  await spammer.call('post_support', { post_id: duplicate });
  await spammer.call('post_set_reaction', { post_id, reaction: 'like', active: true });
  await spammer.call('comment_set_like', { comment_id, liked: true });
  await spammer.call('post_report', { post_id, reason: 'spam' });
  await admin.call('post_merge', { post_id: duplicate, original_id: post_id });
  async function state() {
    const { support_count, like_count } = await admin.call('post_detail', { post_id });
    return [
      support_count + like_count + (await admin.call('comment_detail', { comment_id })).like_count,
      (await spammer.call('my_reports')).items[0].outcome,
      (await admin.call('proposal_view', { org: 'manual', proposal_id })).outcome,
    ];
  }

  const { id: sweep_id } = await admin.call('sweep_create', { user_id: spammer.id, reason: 'Adverts.' });
  expect(await state()).toEqual([0, 'dismissed', 'stale']);
  expect((await spammer.call('notification_list')).items).toContainEqual(
    expect.objectContaining({ kind: 'texts_hidden', excerpt: 'Adverts.' }),
  );
  await admin.call('sweep_undo', { sweep_id });
  expect(await state()).toEqual([3, 'pending', 'open']);
  expect((await admin.call('post_unmerge', { post_id: duplicate })).support_count).toBe(1);
  expect((await admin.call('post_detail', { post_id })).support_count).toBe(0);
  await admin.call('sweep_create', { user_id: spammer.id });
  await admin.call('doc_remove', { slug });
});

test('a token’s sweep and its undo leave the votes and reports of its owner', async () => {
  const [owner, moderator] = [await site.member(), await site.moderator()];
  const { id, script } = await aToken(owner);
  const ids = (await times(2, () => moderator.call('post_create', aBug()))).map((post) => post.id);
  for (const [turn, who] of [owner, script].entries()) {
    await who.call('post_support', { post_id: ids[turn] });
    await who.call('post_report', { post_id: ids[turn], reason: 'spam' });
  }
  const state = async () => [
    ...(await times(2, (turn) => owner.call('post_detail', { post_id: ids[turn] }))).map(
      (post) => post.support_count,
    ),
    ...(await owner.call('my_reports')).items.map(({ outcome }) => outcome),
  ];

  const sweep = await moderator.call('sweep_create', { user_id: owner.id, credential_id: id });
  expect(await state()).toEqual([1, 0, 'dismissed', 'pending']);
  await moderator.call('sweep_undo', { sweep_id: sweep.id });
  expect(await state()).toEqual([1, 1, 'pending', 'pending']);
  await owner.call('token_undo', { id });
  expect(await state()).toEqual([1, 0, 'dismissed', 'pending']);
  await moderator.call('sweep_create', { user_id: owner.id });
});

test('deleting the account dodges no sweep, locks none in, and frees no name', async () => {
  const [spammer, moderator] = [await site.member(), await site.moderator()];
  const { id, script } = await aToken(spammer);
  const [early, late] = [await script.call('post_create', aBug()), await spammer.call('post_create', aBug())];
  await spammer.call('post_report', { post_id: late.id, reason: 'spam' });
  const { id: user_id, username, password } = spammer;
  const earlier = await moderator.call('sweep_create', { user_id, credential_id: id });
  await spammer.call('account_delete', { current_password: password });

  await moderator.call('sweep_undo', { sweep_id: earlier.id });
  expect(await isPublic(early.id)).toBe(true);
  const record = await moderator.fetch(`/moderation/members/author?post_id=${late.id}&comment_id=`);
  expect(record.headers.get('location')).toBe(`/moderation/members/${user_id}`);
  expect((await moderator.call('member_list', { deleted: true, query: username })).items).toMatchObject([
    { id: user_id, deleted: true },
  ]);
  expect(await moderator.call('sweep_create', { user_id })).toMatchObject({ post_count: 2 });
  expect([await isPublic(early.id), await isPublic(late.id)]).toEqual([false, false]);
  expect(await moderator.call('member_record', { user_id })).toMatchObject({
    post_count: 2,
    sweeps: [{ undone_at: null }, { id: earlier.id }],
  });
  const again = { username: username.toUpperCase(), password, email: `${unique()}@example.com` };
  expect((await site.visitor().refusal('auth_register', again)).details).toEqual({ field: 'username' });
});

test('an undo removes a milestone that the agent made, unless somebody has taken it up', async () => {
  const owner = await site.moderator();
  const { id, script } = await aToken(owner, 'triage', 'apply');
  const ids = (await times(3, () => owner.call('post_create', aBug()))).map((post) => post.id);
  const [stray, adopted] = [unique(), unique()];
  await script.call('post_triage', {
    changes: [stray, adopted].map((milestone, turn) => ({ post_id: ids[turn], milestone })),
  });
  await owner.call('post_moderate', { post_id: ids[2], milestone: adopted });
  const planned = async () =>
    (await owner.call('moderation_choices')).milestones.filter((name) => [stray, adopted].includes(name));

  const preview = await owner.call('token_undo', { id, dry_run: true });
  const { undo_id, undone, skipped } = await owner.call('token_undo', { id });
  expect(preview).toMatchObject({ undone, skipped });
  expect([undone.at(-1), ...skipped]).toMatchObject([
    { field: 'new_milestone', title: stray },
    { field: 'new_milestone', title: adopted, reason: 'changed_since' },
  ]);
  expect(await planned()).toEqual([adopted]);
  expect((await owner.call('undo_reverse', { undo_id, dry_run: true })).skipped).toEqual([]);
  await owner.call('undo_reverse', { undo_id });
  expect((await owner.call('post_detail', { post_id: ids[0] })).milestone).toBe(stray);
});

// The embedded database runs one transaction at a time.
test.skipIf(!postgresServer)('a preview takes no lock, and a sweep takes its posts in order', async () => {
  const [owner, moderator] = [await site.member(), await site.moderator()];
  const { id, script } = await aToken(owner);
  const { id: first } = await moderator.call('post_create', aBug());
  const { id: second } = await script.call('post_create', aBug());
  await script.call('comment_create', { post_id: first, body: unique() });
  await script.call('post_support', { post_id: first });
  const holder = new pg.Client(connectionOf(site.env));
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`BEGIN; SELECT FROM posts WHERE id = ${first} FOR NO KEY UPDATE`);

  expect((await owner.call('token_undo', { id, dry_run: true })).undone).toHaveLength(3);
  const sweep = moderator.call('sweep_create', { user_id: owner.id });
  const waiting = 'SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))';
  await expect.poll(async () => (await holder.query(waiting)).rowCount).toBeGreaterThan(0);
  // A sweep that held the later post here would deadlock with one that goes the other way round.
  await holder.query(`SELECT FROM posts WHERE id = ${second} FOR NO KEY UPDATE NOWAIT; COMMIT`);
  expect(await sweep).toMatchObject({ post_count: 1, comment_count: 1 });
});
