import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();
const POLL = { question: 'When?', choices: ['Monday', ' Friday ', ''] };
const counts = ({ results }) => results.map(({ count }) => count);

async function aPoll(poll = {}, post = {}) {
  const [author, voter] = await Promise.all([site.member(), site.member()]);
  const { id: post_id } = await author.call('post_create', aBug(post));
  const { id: poll_id } = await author.call('poll_save', { post_id, ...POLL, ...poll });
  return { author, voter, post_id, poll_id };
}

test('a member has one vote, which they can change and take back', async () => {
  const { author, voter, post_id, poll_id } = await aPoll();
  const vote = (person, ...choices) => person.call('poll_vote', { poll_id, choices });

  await Promise.all([vote(voter, 'Monday'), vote(voter, 'Monday'), vote(author, 'Monday')]);
  expect(await vote(voter, 'Friday')).toMatchObject({
    voters: 2,
    results: [
      { count: 1, mine: false },
      { count: 1, mine: true },
    ],
  });
  expect(counts(await vote(author))).toEqual([0, 1]);
  for (const choices of [['Monday', 'Friday'], ['Sunday']])
    expect((await voter.refusal('poll_vote', { poll_id, choices })).status).toBe(400);
  expect(counts((await site.visitor().call('post_detail', { post_id })).polls[0])).toEqual([0, 1]);
});

test('after a vote only the closing time changes, and a closed poll takes none', async () => {
  const { author, voter, post_id, poll_id } = await aPoll({ multiple: true });
  const poll = { post_id, ...POLL, multiple: true };
  expect(await voter.call('poll_vote', { poll_id, choices: ['Monday', 'Friday'] })).toMatchObject({
    voters: 1,
  });

  expect((await author.refusal('poll_save', { ...poll, question: 'When not?' })).status).toBe(409);
  expect((await author.refusal('poll_save', { ...poll, closes_at: '2001-01-01' })).message).toContain(
    'passed',
  );
  expect((await voter.refusal('poll_save', poll)).status).toBe(403);
  expect((await voter.refusal('poll_close', { poll_id })).status).toBe(403);
  expect(await author.call('poll_save', { ...poll, closes_at: '2999-01-01' })).toMatchObject({
    closed: false,
    voters: 1,
  });

  await author.call('poll_close', { poll_id });
  expect((await voter.refusal('poll_vote', { poll_id, choices: [] })).message).toContain('closed');
});

test('a poll is seen with its post, and deleted with it', async () => {
  const { author, voter, post_id, poll_id } = await aPoll({}, { confidential: true });
  const vote = { poll_id, choices: ['Monday'] };

  expect(await voter.refusal('poll_vote', vote)).toEqual(
    await voter.refusal('poll_vote', { ...vote, poll_id: 999_999 }),
  );
  await author.call('poll_vote', vote);
  await author.call('post_delete', { post_id });
  expect(await site.sql('SELECT FROM polls WHERE id = $1', [poll_id])).toEqual([]);
});

test('a poll from Discourse keeps its counts, in a post or a reply, and a second import renews them', async () => {
  const [folder, title] = [mkdtempSync(join(tmpdir(), 'stoa-poll-')), unique('Poll')];
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const options = [
    { html: 'Tea &amp; <b>cake</b>', votes: 7 },
    { html: 'Coffee', votes: 5 },
  ];
  const post = (post_number, poll) => ({
    post_number,
    username: 'sample',
    created_at: '2024-01-02T03:04:05Z',
    raw: 'Tell us.\n\n[poll type=multiple]\n* Tea & **cake**\n* Coffee\n[/poll]',
    polls: [{ name: 'poll', type: 'multiple', status: 'open', voters: 9, options, ...poll }],
  });
  const posts = [
    post(1, { title: 'Drinks' }),
    post(2, { status: 'closed' }),
    post(3, { results: 'staff_only' }),
  ];
  for (const votes of [6, 7]) {
    options[0].votes = votes;
    writeFileSync(join(folder, '1.json'), JSON.stringify({ id: 1, title, post_stream: { posts } }));
    await site.stoa(['import', 'discourse', folder, '--url', `https://${title.toLowerCase()}.example`]);
  }

  const [{ id: post_id }] = await site.sql('SELECT id FROM posts WHERE title = $1', [title]);
  const member = await site.member();
  const { post: opening, comments } = await member.call('thread_view', { post_id });
  expect(opening.html).not.toContain('Coffee');
  expect(opening.polls).toMatchObject([
    { question: 'Drinks', voters: 9, results: [{ choice: 'Tea & cake', count: 7 }, { count: 5 }] },
  ]);
  expect(comments.map(({ polls }) => polls?.map(({ closed }) => closed))).toEqual([[true], undefined]);
  expect(
    counts(await member.call('poll_vote', { poll_id: opening.polls[0].id, choices: ['Coffee'] })),
  ).toEqual([7, 6]);
});
