import sharp from 'sharp';
import { expect, test } from 'vitest';
import { sharedSite, unique } from '../../support/index.js';

const site = sharedSite();

test('a reader suggests an edit of the manual, and an administrator reviews it', async () => {
  const [admin, reader, moderator] = [await site.admin(), await site.member(), await site.moderator()];
  const page = { slug: `notes/${unique()}`, locale: 'en', title: 'Sample' };
  await admin.call('doc_upsert', { ...page, body: 'Teh text.\n' });

  const { proposal_id, review_url } = await reader.call('doc_suggest', {
    ...page,
    body: 'The text.\n',
    base_version: 1,
  });
  const subject = { org: 'manual', proposal_id };
  expect(review_url).toBe(`${site.url}/manual/reviews/${proposal_id}`);
  expect((await reader.call('proposal_view', subject)).hunks).toHaveLength(1);
  expect((await reader.refusal('proposal_approve', subject)).code).toBe('FORBIDDEN');
  expect((await moderator.refusal('proposal_view', subject)).code).toBe('NOT_FOUND');
  expect((await admin.refusal('document_write', { org: 'manual', path: 'x.md', content: 'x' })).code).toBe(
    'NOT_FOUND',
  );
  expect((await reader.call('doc_detail', page)).body).toBe('Teh text.\n');

  await admin.call('proposal_approve', subject);
  expect(await reader.call('doc_detail', page)).toMatchObject({ body: 'The text.\n', version: 2 });
});

test('a suggestion for a page that has changed meanwhile is merged, or shows the conflict and can be sent again', async () => {
  const [admin, reader] = [await site.admin(), await site.member()];
  const page = { slug: `notes/${unique()}`, locale: 'en', title: 'Sample' };
  const read = 'One.\n\nTwo.\n\nThree.\n';
  const suggest = { ...page, base_version: 1 };
  const publish = async ({ proposal_id }) => {
    await admin.call('proposal_approve', { org: 'manual', proposal_id });
    return (await reader.call('doc_detail', page)).body;
  };
  await admin.call('doc_upsert', { ...page, body: read });
  await admin.call('doc_upsert', { ...page, body: read.replace('One', 'First') });

  expect(
    await publish(await reader.call('doc_suggest', { ...suggest, body: read.replace('Three', 'Third') })),
  ).toBe('First.\n\nTwo.\n\nThird.\n');
  const clashing = { ...suggest, body: read.replace('One', 'Uno') };
  expect(await reader.refusal('doc_suggest', clashing)).toMatchObject({
    code: 'CONFLICT',
    details: { current_version: 3, changes: [expect.anything()] },
  });
  expect(await publish(await reader.call('doc_suggest', { ...clashing, seen_version: 3 }))).toBe(
    'Uno.\n\nTwo.\n\nThird.\n',
  );

  const edit = (old: string) => ({ slug: page.slug, edits: [{ old, new: 'Dos' }] });
  expect((await reader.refusal('doc_suggest', edit('Four'))).details).toMatchObject({ reason: 'not_found' });
  expect((await reader.refusal('doc_suggest', { slug: page.slug })).details).toHaveProperty('edits');
  expect(await publish(await reader.call('doc_suggest', edit('Two')))).toBe('Uno.\n\nDos.\n\nThird.\n');
});

test('a moderator turns an answered question into a proposed page', async () => {
  const [admin, asker, moderator] = [await site.admin(), await site.member(), await site.moderator()];
  const { id: post_id, url } = await asker.call('post_create', {
    kind: 'question',
    title: '如何备份？',
    body: 'Nightly?',
  });
  const { id: comment_id } = await admin.call('comment_create', { post_id, body: 'Run the backup command.' });
  expect((await moderator.refusal('doc_propose_answer', { post_id })).code).toBe('CONFLICT');
  await asker.call('post_accept_answer', { post_id, comment_id });
  expect((await asker.refusal('doc_propose_answer', { post_id })).code).toBe('FORBIDDEN');

  const { proposal_id } = await moderator.call('doc_propose_answer', { post_id });
  const { path } = await admin.call('proposal_approve', { org: 'manual', proposal_id });
  expect(await asker.call('doc_detail', { slug: path.replace('.md', '') })).toMatchObject({
    title: '如何备份？',
    locale: 'zh',
    body: '> Nightly?\n\nRun the backup command.\n',
    sources: [url],
  });

  await moderator.call('post_hide', { post_id });
  expect((await moderator.refusal('doc_propose_answer', { post_id })).code).toBe('CONFLICT');
});

test('a page made from an answer shows its reviewer the picture, keeps it, and is proposed once', async () => {
  const [admin, moderator, asker] = [await site.admin(), await site.moderator(), await site.member()];
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const picture = await asker.call('attachment_upload', { filename: 'menu.png' }, png);
  const { id: post_id } = await asker.call('post_create', {
    kind: 'question',
    title: `Where is ${unique()}?`,
  });
  const { id: comment_id } = await asker.call('comment_create', { post_id, body: picture.markdown });
  await asker.call('post_accept_answer', { post_id, comment_id });

  const { proposal_id } = await admin.call('doc_propose_answer', { post_id });
  const review = await admin.call('proposal_view', { org: 'manual', proposal_id });
  expect(review).toMatchObject({ locale: 'en', html: expect.stringContaining(picture.id) });
  expect((await moderator.refusal('doc_propose_answer', { post_id })).message).toContain('proposed already');
  await admin.call('proposal_approve', { org: 'manual', proposal_id });
  await asker.call('post_update', { post_id, title: `Another ${unique()}?` });
  expect((await admin.refusal('doc_propose_answer', { post_id })).message).toContain(
    'page of the manual already',
  );
  expect((await asker.call('thread_view', { post_id })).pages).toMatchObject([{ title: review.title }]);

  await asker.call('comment_delete', { comment_id });
  expect((await site.visitor().send('attachment_download', { attachment_id: picture.id })).status).toBe(200);
});

test('a link in a page of the manual opens no file of a confidential post', async () => {
  const [admin, author] = [await site.admin(), await site.member()];
  const log = await author.call('attachment_upload', { filename: 'private.log' }, 'Sample log');
  await author.call('post_create', { kind: 'bug', title: unique(), body: log.markdown, confidential: true });
  await admin.call('doc_upsert', {
    slug: unique('sample/'),
    locale: 'en',
    title: 'Sample',
    body: log.markdown,
  });

  expect((await site.visitor().send('attachment_download', { attachment_id: log.id })).status).toBe(404);
});

test('what is deleted, hidden or edited out of a thread leaves the page that was proposed from it', async () => {
  const admin = await site.admin();
  const ways = [
    ({ helper, comment_id }) => helper.call('comment_delete', { comment_id }),
    ({ comment_id }) => admin.call('comment_hide', { comment_id }),
    ({ helper, comment_id }) => helper.call('comment_update', { comment_id, body: 'Ask the desk.' }),
    ({ post_id }) => admin.call('post_hide', { post_id }),
    ({ asker, post_id }) => asker.call('post_delete', { post_id }),
    ({ helper }) => helper.call('account_delete', { current_password: helper.password }),
  ];
  const asker = await site.member();
  const helper = await site.member();
  for (const takeBack of ways) {
    const word = unique();
    const { id: post_id } = await asker.call('post_create', { kind: 'question', title: `Where is ${word}?` });
    const { id: comment_id } = await helper.call('comment_create', { post_id, body: `${word} is upstairs.` });
    await asker.call('post_accept_answer', { post_id, comment_id });
    const { proposal_id } = await admin.call('doc_propose_answer', { post_id });
    const view = () => admin.call('proposal_view', { org: 'manual', proposal_id });
    await admin.call('post_moderate', { post_id, locked: true });
    await admin.call('post_moderate', { post_id, locked: false });
    expect(await view()).toMatchObject({ outcome: 'open', html: expect.stringContaining(word) });

    await takeBack({ asker, helper, post_id, comment_id });
    expect(await view()).toMatchObject({ outcome: 'stale', html: null });
    expect(JSON.stringify(await view())).not.toContain(word);
  }
});
