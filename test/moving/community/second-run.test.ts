import { expect, test } from 'vitest';
import { sharedSite, unique } from '../../support/index.js';
import { saveFiles, stoaImport, threadsTagged } from './exports.js';

const site = sharedSite();

test('a later export updates what nobody changed here, takes down what was hidden, and follows a merged account', async () => {
  const [tag, login] = [unique(), unique()];
  const issues = `https://github.com/example/${tag}/issues/`;
  const issue = (number, fields = {}) => ({
    number,
    title: `Issue ${number}`,
    url: issues + number,
    state: 'OPEN',
    author: { login },
    labels: [{ name: tag }],
    updatedAt: '2024-01-01T00:00:00Z',
    ...fields,
  });
  const comment = (id, body, fields = {}) => ({
    url: `${issues}1#issuecomment-${id}`,
    body,
    author: { login },
    ...fields,
  });
  const later = { state: 'CLOSED', updatedAt: '2024-06-01T00:00:00Z' };
  const votes = (totalCount) => ({ reactionGroups: [{ content: 'THUMBS_UP', users: { totalCount } }] });
  const [before, after] = saveFiles({
    'before.json': [
      issue(1, {
        comments: [
          comment(1, 'Buy pills'),
          comment(2, 'Spam', { isMinimized: true }),
          comment(3, 'Log\n'.repeat(6000)),
        ],
      }),
      issue(2),
      issue(3, votes(4)),
    ],
    'after.json': [
      issue(1, {
        ...later,
        title: 'Renamed',
        labels: [{ name: tag }, { name: 'bug' }],
        comments: [
          comment(1, 'Buy pills', { isMinimized: true }),
          comment(2, 'Spam'),
          comment(3, 'Short'),
          comment(4, 'This is not a duplicate of #2'),
        ],
      }),
      issue(2, later),
      issue(3, { ...later, comments: [comment(5, 'Duplicate of #1')] }),
    ],
  }).paths;
  const [moderator, member] = await Promise.all([site.moderator(), site.member()]);

  expect((await stoaImport(site, 'github', before)).stdout).toContain('restricted them: 1 ');
  const first = await threadsTagged(site, tag);
  expect(first['Issue 1']).toMatchObject({ comment_count: 3 });
  expect(first['Issue 1'].comments[0].body).toBe('Buy pills');
  await moderator.call('post_moderate', { post_id: first['Issue 2'].id, status: 'planned' });
  expect(await site.stoa(['user', 'merge', member.username, `${login}.github`])).toMatchObject({ code: 1 });
  expect((await site.stoa(['user', 'merge', `${login}.github`, member.username])).stdout).toContain(
    'Posts: 3. Comments: 3.',
  );

  expect((await stoaImport(site, 'github', after)).stdout).toContain('had brought 1.');
  const second = await threadsTagged(site, tag);
  const author = { id: member.id };
  expect(second).toMatchObject({
    Renamed: {
      id: first['Issue 1'].id,
      author,
      status: 'resolved',
      kind: 'bug',
      tags: [tag, 'bug'],
      support_count: 4,
      edited_at: null,
      comments: [{ body: 'Short', author }, { author }],
    },
    'Issue 2': { status: 'planned' },
    'Issue 3': { status: 'duplicate', duplicate_of: first['Issue 1'].id },
  });

  await stoaImport(site, 'github', before);
  expect(await threadsTagged(site, tag)).toEqual(second);
  expect((await member.call('notification_list')).items).toEqual([]);
});
