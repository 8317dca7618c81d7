import { expect, test } from 'vitest';
import { sharedSite, unique } from '../../support/index.js';
import { saveFiles, stoaImport, threadsTagged } from './exports.js';

const site = sharedSite();

function aRepository() {
  const tag = unique();
  const issues = `https://github.com/example/${tag}/issues/`;
  const issue = (number, fields = {}) => ({
    number,
    title: `Issue ${number}`,
    url: issues + number,
    labels: [{ name: tag }],
    ...fields,
  });
  return { tag, issues, issue };
}

test('issues keep their authors, dates, comments, labels, votes and status, and nobody is mistaken or told', async () => {
  const { tag, issues, issue } = aRepository();
  const member = await site.member();
  const author = { login: member.username };
  const word = unique();
  const { paths } = saveFiles({
    'issues.json': [
      issue(7, {
        body: `Like #3 and ${issues}3, not #99 or \`#3\`. @${member.username}\r\n\r\n\`\`\`\r\n#3\r\n\`\`\``,
        author,
        state: 'CLOSED',
        stateReason: 'NOT_PLANNED',
        createdAt: '2021-03-04T05:06:07Z',
        labels: [{ name: tag }, { name: 'Type: Bug' }],
        reactionGroups: [
          { content: 'THUMBS_UP', users: { totalCount: 4 } },
          { content: 'HEART', users: { totalCount: 1 } },
        ],
        comments: [{ id: 'IC_1', author: null, body: `See #3 ${word}\0`, createdAt: '2021-04-01T00:00:00Z' }],
      }),
      issue(3, { state: 'OPEN', body: null }),
    ],
  });

  expect((await stoaImport(site, 'github', '--dry-run', ...paths)).stdout).toContain(
    'New posts: 2. New comments: 1.',
  );
  expect(await threadsTagged(site, tag)).toEqual({});
  expect(await stoaImport(site, 'github', ...paths)).toMatchObject({ code: 0, stderr: '' });

  const { 'Issue 7': seven, 'Issue 3': three } = await threadsTagged(site, tag);
  expect(seven).toMatchObject({
    body: `Like #${three.id} and #${three.id}, not [#99](${issues}99) or \`#3\`. \\@${member.username}\n\n\`\`\`\n#3\n\`\`\``,
    author: { username: `${member.username}.github` },
    kind: 'bug',
    status: 'declined',
    tags: [tag, 'type: bug'],
    support_count: 4,
    like_count: 1,
    created_at: '2021-03-04T05:06:07.000Z',
    last_activity_at: '2021-04-01T00:00:00.000Z',
    comments: [
      { author: null, body: `See #${three.id} ${word}\uFFFD`, created_at: '2021-04-01T00:00:00.000Z' },
    ],
  });
  await expect
    .poll(async () => (await member.call('post_search', { query: word })).items)
    .toMatchObject([{ id: seven.id }]);
  expect((await member.call('notification_list')).items).toEqual([]);
  const signIn = { login: seven.author.username, password: member.password };
  expect(await site.visitor().refusal('auth_login', signIn)).toMatchObject({ status: 401 });
  expect(await member.call('post_support', { post_id: seven.id })).toMatchObject({ support_count: 5 });
  await (await site.member()).call('comment_create', { post_id: three.id, body: `@${member.username}` });
  await expect.poll(async () => (await member.call('notification_list')).items).toHaveLength(1);
});

test('pages of the REST API are read with their list of comments, and a later file completes the links', async () => {
  const { tag, issues, issue } = aRepository();
  const api = `https://api.github.com/repos/example/${tag}/issues/`;
  const rest = (number, fields) =>
    issue(number, { url: api + number, html_url: issues + number, user: { login: 'ann' }, ...fields });
  const comment = (number, id) => ({
    id,
    issue_url: api + number,
    body: `Comment ${id} on #2`,
    reactions: { '+1': 2 },
  });
  const pages = [
    [rest(1, { state: 'closed', comments: 2, reactions: { '+1': 3 } })],
    [rest(5, { pull_request: {} })],
  ];
  const [comments, first, later] = saveFiles({
    'comments.json': [comment(1, 10)],
    'first.json': `\uFEFF${pages.map((page) => JSON.stringify(page)).join('')}`,
    'later.json': {
      items: [
        issue(2),
        issue(1, {
          comments: [
            { url: `${issues}1#issuecomment-10`, body: 'Comment 10 on #2' },
            { id: 'IC_11', body: 'New' },
          ],
        }),
      ],
    },
  }).paths;

  const { stdout } = await stoaImport(site, 'github', comments, first);
  expect(stdout).toMatch(/pull request[^]*counts 1 more comments/);
  expect((await stoaImport(site, 'github', later)).stdout).toContain(
    'New posts: 1. New comments: 1. Posts already here: 1.',
  );

  const threads = await threadsTagged(site, tag);
  expect(Object.keys(threads).sort()).toEqual(['Issue 1', 'Issue 2']);
  expect(threads['Issue 1']).toMatchObject({
    status: 'resolved',
    support_count: 3,
    comments: [{ body: `Comment 10 on #${threads['Issue 2'].id}`, like_count: 2 }, { body: 'New' }],
  });
});

test('bad records are named by their place, the rest go in, and no long text is lost', async () => {
  const { tag, issue } = aRepository();
  const long = Array.from({ length: 7000 }, (_, line) => `line ${line}\n`).join('');
  const lines = [
    JSON.stringify(issue(1, { body: long, comments: [{ body: 'Lost', createdAt: 'soon' }] })),
    '{"number": 2, "title": oops}',
    JSON.stringify(issue(3, { title: undefined })),
    JSON.stringify(issue(4, { title: '长'.repeat(256) })),
    '{"number": 5, "title": "Cut',
  ];
  const { paths } = saveFiles({
    'issues.json': `[\n${lines.join(',\n')}`,
    'wide.json': Buffer.from('\uFEFF[]', 'utf16le'),
  });

  const { code, stderr } = await stoaImport(site, 'github', ...paths, 'missing.json');

  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual(
    [
      'record 1 (line 2), comments[0]: "soon" is not a date',
      'record 2 (line 3): This is not valid JSON',
      'record 3 (line 4): The field "title"',
      'record 5 (line 6): The file ends',
      'wide.json: The text is not utf-8',
      'missing.json: Cannot read',
    ].map((part) => expect.stringContaining(part)),
  );
  const { 'Issue 1': first, ...others } = await threadsTagged(site, tag);
  expect([first, ...first.comments].map(({ body }) => body).join('')).toBe(long);
  expect(others[`${'长'.repeat(199)}…`].body).toContain('长'.repeat(256));
});
