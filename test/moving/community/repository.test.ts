import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../../people/accounts/providers.js';
import { sharedSite, spawnStoa, startSite, unique } from '../../support/index.js';
import { threadsTagged } from './exports.js';
import { startGitHubApi, TOKEN, type Trouble } from './github-api.js';

const many = <T>(length: number, make: (number: number) => T) =>
  Array.from({ length }, (_, index) => make(index + 1));

test('a repository comes whole through rate limits, failures and a kill, and its people claim their writing', async () => {
  const signIn = await startGitHub();
  onTestFinished(signIn.stop);
  const url = `${signIn.env.STOA_SIGN_IN_GITHUB_URL}/example/app`;
  const special = {
    1: { comments: many(250, (number) => ({ body: `Comment ${number}` })), author: 'bo', authorId: 2 },
    2: { closed: true, stateReason: 'DUPLICATE', duplicateOf: { url: `${url}/issues/140` } },
    3: {
      comments: [{ body: 'Buy pills', isMinimized: true }],
      labels: ['priority: high'],
      milestone: { title: '2.0' },
      assignees: [{ login: 'ann', databaseId: 1 }],
    },
    // The first owner of this login gave it up.
    4: { author: 'bo', authorId: 3 },
  };
  const [site, api] = await Promise.all([
    startSite({ env: signIn.env }),
    startGitHubApi(url, {
      issues: many(70, (number) => ({ number: number <= 4 ? number : number * 2, ...special[number] })),
      discussions: [
        {
          number: 9,
          category: { name: 'Q&A', isAnswerable: true },
          isAnswered: true,
          upvoteCount: 3,
          comments: many(25, (number) => ({
            body: `Answer ${number}`,
            isAnswer: number === 25,
            replies: many(number === 25 ? 15 : 0, (reply) => ({ body: `Reply ${reply}` })),
          })),
        },
      ],
    }),
  ]);
  const args = ['import', 'github', '--repo', 'example/app', '--keep-numbers', '--api-url', api.url];
  const env = { LANG: 'en', GITHUB_TOKEN: TOKEN };
  const count = async (table: string) => (await site.sql(`SELECT count(*)::int FROM ${table}`))[0].count;

  const first: Record<number, Trouble> = { 2: 'secondary limit', 4: 'primary limit', 7: 'silence' };
  api.troubleAt = (request) => first[request];
  const run = spawnStoa(args, { ...site.env, ...env });
  await expect.poll(() => api.requests).toBe(7);
  run.child.kill('SIGKILL');
  await run.exited;
  expect(await count('posts')).toBe(50);

  const second: Record<number, Trouble> = { 9: 'broken connection', 11: 'timeout' };
  api.troubleAt = (request) => second[request];
  const { code, stdout } = await site.stoa(args, env);
  expect([code, api.early]).toEqual([0, 0]);
  expect(stdout).toContain('New posts: 21. New comments: 40. Posts already here: 0.');
  expect([await count('posts'), await count('comments')]).toEqual([71, 290]);
  expect(await count('(SELECT DISTINCT body FROM comments) texts')).toBe(290);

  const reader = site.visitor();
  const post = (post_id: number) => reader.call('post_detail', { post_id });
  expect(await post(2)).toMatchObject({ status: 'duplicate', duplicate_of: 140 });
  expect(await post(3)).toMatchObject({
    comment_count: 0,
    priority: 'high',
    milestone: '2.0',
    assignee: { username: 'ann.github' },
  });
  expect(await post(9)).toMatchObject({
    origin: { source: 'github', id: '9', url: `${url}/discussions/9` },
    kind: 'question',
    status: 'resolved',
    tags: ['q&a'],
    support_count: 3,
    accepted_answer: { body: 'Answer 25' },
  });

  const member = await site.member();
  expect((await member.call('post_create', { kind: 'bug', title: 'A new one', body: 'Text' })).id).toBe(141);
  const { url: address, flow } = await member.call('outside_start', { provider: 'github' });
  const query = signIn.agree(address, {
    id: 2,
    login: 'bo-renamed',
    email: 'bo@example.com',
    verified: true,
  });
  await member.call('outside_finish', { provider: 'github', flow, query });
  expect((await post(1)).author.id).toBe(member.id);
  expect((await post(4)).author.username).toMatch(/^bo-.{5}\.github$/);
});

test('a wrong token, a missing repository, a private one and taken numbers are each named', async () => {
  const site = sharedSite();
  await (await site.member()).call('post_create', { kind: 'bug', title: unique(), body: 'Text' });
  const api = await startGitHubApi(`https://github.example/example/${unique()}`, { isPrivate: true });
  const name = new URL(api.repository.url).pathname.slice(1);
  const attempt = (token: string, ...args: string[]) =>
    site.stoa(['import', 'github', '--api-url', api.url, '--repo', ...args], {
      LANG: 'en',
      GITHUB_TOKEN: token,
    });

  expect(
    await Promise.all([
      attempt('wrong', name),
      attempt(TOKEN, 'example/missing'),
      attempt(TOKEN, name),
      attempt(TOKEN, name, '--keep-numbers'),
      attempt(TOKEN, name, '--publish-private'),
    ]),
  ).toMatchObject([
    { code: 1, stderr: expect.stringContaining('refuses the token') },
    { code: 1, stderr: expect.stringContaining('no such repository') },
    { code: 1, stderr: expect.stringContaining('is private') },
    { code: 1, stderr: expect.stringContaining('a site with no posts') },
    { code: 0, stderr: '' },
  ]);
});

test('what GitHub withholds from an answer is named, and the rest comes', async () => {
  const [site, tag] = [sharedSite(), unique()];
  const refuse = () => {
    throw new Error('Resource not accessible by personal access token');
  };
  const api = await startGitHubApi(`https://github.example/example/${tag}`, {
    issues: [
      { number: 1, labels: [tag], milestone: refuse, comments: [{ body: refuse }, { body: 'Readable' }] },
      { number: 2, labels: [tag], title: refuse },
      { number: 3, labels: [tag] },
    ],
  });

  const { code, stderr } = await site.stoa(
    ['import', 'github', '--api-url', api.url, '--repo', `example/${tag}`],
    {
      LANG: 'en',
      GITHUB_TOKEN: TOKEN,
    },
  );

  expect([code, stderr.trim().split('\n').length]).toEqual([1, 3]);
  expect(stderr).toMatch(/issues\/1: .*milestone.*not accessible/);
  const threads = await threadsTagged(site, tag);
  expect(Object.keys(threads).sort()).toEqual(['Issue 1', 'Issue 3']);
  expect(threads['Issue 1'].comments).toMatchObject([{ body: 'Readable' }]);
});
