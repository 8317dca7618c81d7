import { expect, test } from 'vitest';
import { anAgentOf, somePosts } from '../../staff/triage/team.js';
import { sharedSite, unique } from '../../support/index.js';

const site = sharedSite();

const headlines = (reader) => async () =>
  (await reader.call('notification_list')).items.map(({ headline }) => headline);

test('“Fixed in” shows only while it is true, and reaches a duplicate that is merged later', async () => {
  const [moderator, name] = [await site.moderator(), unique('v')];
  const { author, ids } = await somePosts(site, [{ title: 'Sample original' }]);
  const [post_id, fixed] = [ids[0], `Fixed in ${name}`];
  await moderator.call('post_moderate', { post_id, status: 'resolved', milestone: name });
  await moderator.call('milestone_release', { name });
  await expect.poll(headlines(author)).toContain(fixed);

  await moderator.call('milestone_release', { name, released: false });
  expect(await headlines(author)()).not.toContain(fixed);
  await moderator.call('milestone_release', { name });

  const late = await somePosts(site, [{}]);
  await moderator.call('post_merge', { post_id: late.ids[0], original_id: post_id });
  await expect
    .poll(headlines(late.author))
    .toEqual(expect.arrayContaining([fixed, `Marked as a duplicate of #${post_id}`]));
  expect((await late.author.call('notification_list')).items.map(({ excerpt }) => excerpt)).toContain(
    `#${post_id} Sample original`,
  );
  expect((await headlines(author)()).filter((headline) => headline === fixed)).toHaveLength(1);

  await moderator.call('post_moderate', { post_id, status: 'open' });
  expect(await headlines(author)()).not.toContain(fixed);
});

test('a deleted milestone stays in its posts’ history, and no undo puts it back', async () => {
  const [moderator, first, second] = [await site.moderator(), unique('v'), unique('v')];
  const { author, ids } = await somePosts(site, [{}, {}]);
  for (const post_id of ids) await moderator.call('post_moderate', { post_id, milestone: first });
  const agent = await anAgentOf(moderator, 'apply');
  await agent.call('post_triage', { changes: [{ post_id: ids[1], milestone: second }] });
  await moderator.call('milestone_delete', { name: first });

  expect((await author.call('thread_view', { post_id: ids[0] })).history).toMatchObject([
    { type: 'post.milestone', from: null, to: first },
    { type: 'post.milestone', from: first, to: null },
  ]);
  expect((await moderator.call('token_undo', { id: agent.id })).skipped).toContainEqual(
    expect.objectContaining({ post_id: ids[1], field: 'milestone', reason: 'gone' }),
  );
});
