import { expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';
import { anAgentOf } from '../triage/team.js';

const site = sharedSite();

test('the log pages through changes and other entries in one order, and leaves out the author’s own edits', async () => {
  const [author, moderator] = [await site.member(), await site.moderator()];
  const { id: post_id } = await author.call('post_create', aBug());
  const { id: comment_id } = await author.call('comment_create', { post_id, body: 'Rude.' });
  await author.call('post_update', { post_id, title: unique('Mine') });
  await moderator.call('post_moderate', { post_id, assignee: 'me', priority: 'low' });
  await moderator.call('post_revision_erase', { post_id, version: 1 });
  await moderator.call('comment_hide', { comment_id, reason: 'Be kind.' });
  await moderator.call('comment_delete', { comment_id });

  for (const filter of [{ post_id }, { actor_id: moderator.id, user_id: author.id }]) {
    const entries = [];
    let cursor;
    do {
      const page = await moderator.call('audit_list', { ...filter, cursor, limit: 2 });
      entries.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor);
    expect(entries).toMatchObject([
      { action: 'comment.deleted', comment_id, member: { id: author.id } },
      { action: 'comment.visibility', details: { to: 'hidden', reason: 'Be kind.' } },
      { action: 'post.erase_revision' },
      { action: 'post.priority', details: { to: 'low' } },
      { action: 'post.assignee', details: { to: moderator.username } },
    ]);
  }
  expect((await moderator.call('audit_list', { post_id, action: 'post.assignee' })).items).toHaveLength(1);
});

test('the log names a token, and staff who have deleted their accounts, but no other former member', async () => {
  const [author, moderator, admin] = [await site.member(), await site.moderator(), await site.admin()];
  const { id: post_id } = await author.call('post_create', aBug());
  const agent = await anAgentOf(moderator, 'apply');
  await agent.call('post_triage', { changes: [{ post_id, kind: 'question' }] });
  expect((await admin.call('audit_list', { post_id })).items).toMatchObject([{ agent: 'Sample agent' }]);

  await moderator.call('member_suspend', { user_id: (await site.member()).id, reason: 'Spam.' });
  await author.call('post_delete', { post_id });
  await admin.call('member_set_role', { user_id: moderator.id, role: 'member' });
  for (const person of [moderator, author])
    await person.call('account_delete', { current_password: person.password });

  const former = { actor: { id: moderator.id, username: moderator.username }, actor_deleted: true };
  expect((await admin.call('audit_list', { post_id })).items).toMatchObject([{ actor: null }, former]);
  expect((await admin.call('audit_list', { actor_id: moderator.id })).items).toMatchObject(
    ['member.delete', 'member.suspend', 'post.kind'].map((action) => ({ action, ...former })),
  );
});
