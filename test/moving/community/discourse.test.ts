import { expect, test } from 'vitest';
import { sharedSite, unique } from '../../support/index.js';
import { saveFiles, stoaImport, threadsTagged } from './exports.js';

const site = sharedSite();

test('topics come with their replies, solution and further pages, and without what was not public', async () => {
  const tag = unique();
  const url = `https://${tag}.example`;
  const post = (post_number, fields) => ({
    post_number,
    post_type: 1,
    username: 'Ann',
    created_at: `2022-01-0${post_number}T10:00:00.000Z`,
    ...fields,
  });
  const topic = (id, title, posts, fields = {}) => ({
    id,
    title,
    tags: [{ name: tag }],
    post_stream: { posts },
    ...fields,
  });
  const cooked =
    '<p>See <a href="/t/2fa-setup/12/3">this</a> <img class="emoji" alt=":smile:" src="/e.png"> <img src="/uploads/a.png" alt="a"></p>' +
    '<script>alert(1)</script><pre><code class="lang-sh">echo #12</code></pre>';
  const { folder } = saveFiles({
    '11-page-2.json': topic(11, 'How to sign in?', [post(5, { raw: 'Thanks', reply_to_post_number: 2 })]),
    '11.json': topic(11, 'How to sign in?', [
      post(1, { cooked, actions_summary: [{ id: 2, count: 3 }] }),
      post(2, { raw: 'Read **#12**', cooked: '<p>unused</p>', username: 'bob', accepted_answer: true }),
      post(3, { raw: 'Staff only', post_type: 4 }),
      post(4, { raw: 'Spam', hidden: true }),
    ]),
    '12.JSON': topic(12, 'Two factors', [post(1, { raw: 'Please' })], {
      vote_count: 6,
      closed: true,
      category_id: 2,
    }),
    '13.json': topic(13, 'Private', [post(1, { raw: 'Hello' })], { archetype: 'private_message' }),
    '15.json': topic(15, 'Staff', [post(1, { raw: 'Salaries' })], { category_id: 4 }),
    '15-page-2.json': topic(15, 'Staff', [post(2, { raw: 'More' })], { category_id: 4 }),
    '16.json': topic(16, 'Unknown', [post(1, { raw: 'Plans' })], { category_id: 9 }),
    '16-page-2.json': topic(16, 'Unknown', [post(2, { raw: 'More' })], { category_id: 9 }),
    '17.json': topic(17, 'Only an id', [post(1, { raw: 'Plans' })], { category_id: 5 }),
    'categories.json': {
      category_list: {
        categories: [
          { id: 1, name: 'Product', subcategory_ids: [2, 5], subcategory_list: [{ id: 2, name: 'Sign-in' }] },
          { id: 3, name: 'Staff', read_restricted: true, subcategory_ids: [4] },
        ],
      },
    },
    '14.json': '<html>Not found</html>',
    'notes.txt': 'Not a topic',
  });

  const { stdout, stderr } = await stoaImport(site, 'discourse', folder, '--url', `${url}/`);

  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('14.json, record 1 (line 1): Expected a JSON object'),
  ]);
  const { 'How to sign in?': question, 'Two factors': idea, ...others } = await threadsTagged(site, tag);
  expect(others).toEqual({});
  expect(stdout).toContain('restricted them: 5 ');
  expect(idea).toMatchObject({
    kind: 'feature',
    support_count: 6,
    locked: true,
    tags: ['product', 'sign-in', tag],
  });
  const { headers } = await site.visitor().fetch('/t/how-to-sign-in/11/2', { redirect: 'manual' });
  expect(headers.get('location')).toMatch(
    new RegExp(`^/posts/${question.id}\\b.*${question.accepted_comment_id}$`),
  );
  expect(question).toMatchObject({
    body: `See [this](/posts/${idea.id}) :smile: ![a](${url}/uploads/a.png)\n\n\`\`\`sh\necho #12\n\`\`\``,
    kind: 'question',
    status: 'resolved',
    like_count: 3,
    accepted_answer: { body: `Read **#${idea.id}**`, author: { username: 'bob.discourse' } },
    comments: [
      { created_at: '2022-01-02T10:00:00.000Z' },
      { body: 'Thanks', parent_id: question.accepted_comment_id },
    ],
  });

  expect(stdout).toMatch(/16\.json.*category 9.*--assume-public/);
  await stoaImport(site, 'discourse', folder, '--url', url, '--assume-public');
  const all = await threadsTagged(site, tag);
  expect(Object.keys(all).sort()).toEqual(['How to sign in?', 'Only an id', 'Two factors', 'Unknown']);
  expect(all.Unknown.comments).toMatchObject([{ body: 'More' }]);
});
