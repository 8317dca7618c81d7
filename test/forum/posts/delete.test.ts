import { expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();

/** The tables of the whole database, the job queue's too, in which a word stands. */
async function tablesHolding(word: string) {
  const tables = await site.sql(
    `SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`,
  );
  const probes = tables.map(
    ({ schemaname, tablename }) =>
      `SELECT '${tablename}' AS name WHERE EXISTS (SELECT FROM ${schemaname}."${tablename}" t WHERE strpos(t::text, $1) > 0)`,
  );
  return (await site.sql(probes.join(' UNION '), [word])).map(({ name }) => name);
}

test("deleting a post takes its text out of the database, and leaves others' replies and an audit entry", async () => {
  const [author, other, moderator] = [await site.member(), await site.member(), await site.moderator()];
  const word = unique();
  const draft = aBug({
    title: `About ${word}`,
    body: `@${other.username} ${word}`,
    tags: [word],
    idempotency_key: word,
  });
  const { id: post_id } = await author.call('post_create', draft);
  await author.call('post_update', { post_id, body: `Edited ${word}` });
  await moderator.call('post_moderate', { post_id, tags: [word, 'export'] });
  await other.call('comment_create', { post_id, body: 'My reply.' });
  await other.call('post_report', { post_id, reason: 'other' });
  expect(await tablesHolding(word)).toEqual(
    expect.arrayContaining(['posts', 'post_revisions', 'create_receipts']),
  );

  expect((await other.refusal('post_delete', { post_id })).code).toBe('FORBIDDEN');
  expect((await site.script(await author.token()).refusal('post_delete', { post_id })).code).toBe(
    'FORBIDDEN',
  );
  await author.call('post_delete', { post_id });

  await expect.poll(() => tablesHolding(word), { timeout: 30_000, interval: 1000 }).toEqual([]);
  expect(await other.call('post_detail', { post_id })).toMatchObject({
    deleted: true,
    title: '',
    body: '',
    tags: [],
  });
  expect((await other.call('comment_list', { post_id })).items).toMatchObject([{ body: 'My reply.' }]);
  expect((await author.call('post_my_list')).items).toEqual([]);
  expect((await other.call('my_reports')).items).toMatchObject([{ outcome: 'action_taken', title: null }]);
  expect((await moderator.call('audit_list', { post_id })).items[0]).toMatchObject({
    action: 'post.deleted',
    actor: { id: author.id },
  });
  expect((await author.call('post_create', draft)).replayed).toBe(false);
});

test('a moderator deletes a comment, and the replies to it stay', async () => {
  const [author, moderator] = [await site.member(), await site.moderator()];
  const word = unique();
  const { id: post_id } = await moderator.call('post_create', aBug());
  const { id: comment_id } = await author.call('comment_create', { post_id, body: word });
  await author.call('comment_update', { comment_id, body: `${word} again` });
  await moderator.call('comment_create', { post_id, parent_id: comment_id, body: 'A reply.' });
  await moderator.call('post_accept_answer', { post_id, comment_id });

  await moderator.call('comment_delete', { comment_id });

  await expect.poll(() => tablesHolding(word), { timeout: 30_000, interval: 1000 }).toEqual([]);
  expect((await author.call('comment_list', { post_id })).items).toMatchObject([{ body: 'A reply.' }]);
  expect(await author.call('post_detail', { post_id })).toMatchObject({
    comment_count: 1,
    accepted_comment_id: null,
  });
});

test('the author and staff read each edit as a diff, and erase a version that held a secret', async () => {
  const [author, other, moderator] = [await site.member(), await site.member(), await site.moderator()];
  const secret = unique();
  const { id: post_id, title } = await author.call('post_create', aBug({ body: 'one\ntwo' }));
  await author.call('post_update', { post_id, body: `one\n${secret}` });
  await author.call('post_update', { post_id, title: 'Clearer', body: 'one\nthree' });

  expect((await other.refusal('post_history', { post_id })).code).toBe('FORBIDDEN');
  const first = await moderator.call('post_history', { post_id, limit: 1 });
  expect(first.items).toMatchObject([
    { version: 3, current: true, title: 'Clearer', previous: { version: 2, title } },
  ]);
  expect(first.items[0].diff).toContain(` one\n-${secret}\n+three\n`);
  const rest = await author.call('post_history', { post_id, cursor: first.next_cursor });
  expect(rest.items).toMatchObject([{ version: 2 }, { version: 1, previous: null }]);

  expect((await other.refusal('post_revision_erase', { post_id, version: 2 })).code).toBe('FORBIDDEN');
  expect((await author.refusal('post_revision_erase', { post_id, version: 3 })).code).toBe('CONFLICT');
  await author.call('post_revision_erase', { post_id, version: 2 });

  const { items } = await author.call('post_history', { post_id });
  expect(items).toMatchObject([
    { version: 3, diff: expect.stringContaining('-two\n+three') },
    { version: 1 },
  ]);
  await expect.poll(() => tablesHolding(secret), { timeout: 30_000, interval: 1000 }).toEqual([]);
});

test('a comment has a history too', async () => {
  const author = await site.member();
  const { id: post_id } = await author.call('post_create', aBug());
  const { id: comment_id } = await author.call('comment_create', { post_id, body: 'before' });
  await author.call('comment_update', { comment_id, body: 'after' });

  expect((await author.call('comment_history', { comment_id })).items[0].diff).toContain('-before\n+after');
  await author.call('comment_revision_erase', { comment_id, version: 1 });
  expect((await author.call('comment_history', { comment_id })).items).toMatchObject([
    { version: 2, previous: null },
  ]);
});

test('a file that was edited out goes with the version that held it, and with the post', async () => {
  const author = await site.member();
  const files = [];
  for (const filename of ['first.log', 'second.log'])
    files.push(await author.call('attachment_upload', { filename }, 'It stopped.'));
  const { id: post_id } = await author.call('post_create', aBug({ body: files[0].markdown }));
  for (const body of [files[1].markdown, 'Never mind.']) await author.call('post_update', { post_id, body });
  const statuses = () => Promise.all(files.map(async ({ url }) => (await author.fetch(url)).status));

  await author.call('post_revision_erase', { post_id, version: 1 });
  expect(await statuses()).toEqual([404, 200]);
  await author.call('post_delete', { post_id });
  expect(await statuses()).toEqual([404, 404]);
});
