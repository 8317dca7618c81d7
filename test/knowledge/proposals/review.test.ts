import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { markdown } from '../organizations/team.js';
import { sharedSite, times } from '../../support/index.js';
import { aConnectedTeam, GUIDE, guideWith, inboxOf } from './desk.js';

const site = sharedSite();

test('an agent waits, answers a question, and learns which hunks were accepted', async () => {
  const team = await aConnectedTeam(site);
  const { agent } = team;
  const proposalId = await team.suggest();
  const proposal_id = proposalId;
  expect(await team.text()).toBe(GUIDE);
  expect(await agent.call('await_proposal_review', { proposalId, timeoutSeconds: 0.1 })).toMatchObject({
    outcome: 'open',
    timedOut: true,
  });

  const asked = agent.call('await_proposal_review', { proposalId });
  await team.call('proposal_discuss', { proposal_id, body: 'Why seven?' });
  expect(await asked).toMatchObject({
    timedOut: false,
    messages: [{ role: 'reviewer', body: 'Why seven?' }],
  });
  expect(JSON.stringify(await asked)).not.toContain(team.owner.username);
  await times(2, () => agent.call('reply_to_proposal', { proposalId, body: 'One a day.' }));
  expect((await agent.call('await_proposal_review', { proposalId, timeoutSeconds: 0 })).timedOut).toBe(true);

  const decided = agent.call('await_proposal_review', { proposalId });
  await team.call('proposal_approve', { proposal_id, hunks: [2, 0], note: 'Five is enough.' });
  expect(await decided).toMatchObject({
    outcome: 'partially_applied',
    acceptedHunks: [0, 2],
    resultingDocVersion: 2,
    reviewerNote: 'Five is enough.',
    messages: [{ role: 'reviewer' }, { role: 'agent' }],
  });
  expect(await team.text()).toBe(guideWith(0, 2));
  expect((await agent.refusal('reply_to_proposal', { proposalId, body: 'Thanks' })).code).toBe('CONFLICT');
});

test('suggest_edit refuses an old base, ignores no change, and is safe to retry', async () => {
  const team = await aConnectedTeam(site);
  const edit = { slug: 'guide', proposedMarkdown: guideWith(0), baseDocVersion: 1 };

  expect(await team.suggest(GUIDE)).toBeNull();
  expect(
    new Set(await times(5, async () => (await team.agent.call('suggest_edit', edit)).suggestionId)).size,
  ).toBe(1);
  await team.write('guide.md', guideWith(2));
  for (const baseDocVersion of [0, 1]) {
    expect(await team.agent.refusal('suggest_edit', { ...edit, baseDocVersion })).toMatchObject({
      code: 'CONFLICT',
      details: { currentVersion: 2 },
    });
  }
  const broken = { ...edit, baseDocVersion: 2, proposedMarkdown: '---\ntitle: [\n---\n' };
  expect((await team.agent.refusal('suggest_edit', broken)).code).toBe('VALIDATION_FAILED');
});

test('a moved base is merged where that is clean, and stale where it is not', async () => {
  const team = await aConnectedTeam(site);
  const [clean, conflicting] = [await team.suggest(guideWith(0)), await team.suggest(guideWith(1, 2))];
  await team.write('guide.md', GUIDE.replace('the lead', 'nobody'));

  expect((await team.call('proposal_view', { proposal_id: conflicting })).conflicting_hunks).toEqual([1]);
  expect(await team.call('proposal_approve', { proposal_id: clean })).toMatchObject({
    outcome: 'applied',
    resulting_version: 3,
  });
  expect((await team.call('proposal_approve', { proposal_id: conflicting })).outcome).toBe('stale');
  expect(await team.text()).toBe(guideWith(0).replace('the lead', 'nobody'));
  expect((await team.refusal('proposal_approve', { proposal_id: conflicting, hunks: [0] })).code).toBe(
    'CONFLICT',
  );
});

test('a change during the review costs only the hunk that it touches', async () => {
  const team = await aConnectedTeam(site);
  const proposal_id = await team.suggest(guideWith(1, 2));
  await team.write('guide.md', GUIDE.replace('the lead', 'nobody'));

  expect(await team.refusal('proposal_approve', { proposal_id, hunks: [0, 1] })).toMatchObject({
    code: 'CONFLICT',
    details: { conflicting_hunks: [1] },
  });
  await team.call('proposal_approve', { proposal_id, hunks: [0] });
  expect(await team.text()).toBe(guideWith(1).replace('the lead', 'nobody'));
});

test('hunks keep the numbers that they were given, however a later release would divide them', async () => {
  const team = await aConnectedTeam(site);
  const proposal_id = await team.suggest(guideWith(0, 1, 2));
  const [{ hunk_places }] = await site.sql('SELECT hunk_places FROM proposals WHERE id = $1', [proposal_id]);
  const firstTwoAsOne = JSON.stringify([[hunk_places[0][0], 5, 5], hunk_places[2]]);
  await site.sql('UPDATE proposals SET hunk_places = $2, hunk_count = 2 WHERE id = $1', [
    proposal_id,
    firstTwoAsOne,
  ]);

  await team.call('proposal_approve', { proposal_id, hunks: [1] });
  expect(await team.text()).toBe(guideWith(2));
});

test('several proposals are approved at once, and one that conflicts stays open', async () => {
  const team = await aConnectedTeam(site);
  const writer = await team.join('writer');
  const [first, conflicting, last] = [
    await team.suggest(guideWith(0)),
    await team.suggest(guideWith(2).replace('Monday', 'Friday')),
    await team.suggest(guideWith(1)),
  ];
  const proposal_ids = [first, conflicting, last];

  expect((await writer.refusal('proposal_approve_many', { org: team.org, proposal_ids })).code).toBe(
    'FORBIDDEN',
  );
  expect(await team.call('proposal_approve_many', { proposal_ids })).toEqual({
    applied: [first, last],
    left: [conflicting],
  });
  expect(await team.text()).toBe(guideWith(0, 1));
  expect((await team.call('proposal_view', { proposal_id: conflicting })).outcome).toBe('open');
});

test('reviewers who decide at once settle a proposal once', async () => {
  const team = await aConnectedTeam(site);
  const reviewer = await team.join('reviewer');
  const proposal_id = await team.suggest();

  const answers = await times(12, (index) =>
    (index % 2 ? reviewer : team.owner).send(index % 4 === 3 ? 'proposal_reject' : 'proposal_approve', {
      org: team.org,
      proposal_id,
      hunks: [index % 3],
      note: 'Decided.',
    }),
  );

  expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(11).fill(409)]);
  const { acceptedHunks, resultingDocVersion } = await team.agent.call('get_proposal_result', {
    proposalId: proposal_id,
  });
  expect(await team.text()).toBe(guideWith(...acceptedHunks));
  expect((await team.call('document_read', { path: 'guide.md' })).version).toBe(resultingDocVersion ?? 1);
});

test('accepting no hunk leaves the base, and a hunk that is not there is refused', async () => {
  const team = await aConnectedTeam(site);
  const proposal_id = await team.suggest();

  expect((await team.refusal('proposal_approve', { proposal_id, hunks: [3] })).details).toHaveProperty(
    'hunks',
  );
  expect((await team.call('proposal_approve', { proposal_id, hunks: [] })).outcome).toBe('rejected');
  expect(await team.text()).toBe(GUIDE);
});

test('an approved new document joins the collection, and a second one for its path is stale', async () => {
  const team = await aConnectedTeam(site);
  const fresh = { path: 'notes/new.md', baseDocVersion: 0 };
  const [first, second] = [await team.suggest('# New\n', fresh), await team.suggest('# Other\n', fresh)];

  expect((await team.call('proposal_approve', { proposal_id: first })).outcome).toBe('applied');
  expect((await team.call('proposal_approve', { proposal_id: second })).outcome).toBe('stale');
  expect((await team.agent.call('list_documents')).items).toContainEqual(
    expect.objectContaining({ path: 'notes/new.md', title: 'New', delivery: 'reference' }),
  );
});

test('concepts are proposed by one person’s token and reviewed by another’s', async () => {
  const team = await aConnectedTeam(site);
  const [own, other] = [
    await team.knowledge(),
    await team.knowledge({ scopes: ['approve'] }, await team.join('reviewer')),
  ];
  const concept = { path: 'policy.md', frontmatter: { title: 'Policy', tags: ['a'] }, body: 'First.\n' };

  expect((await own.refusal('propose_concept', { ...concept, path: 'guide.md' })).code).toBe('CONFLICT');
  const first = await own.call('propose_concept', concept);
  expect(first.review_url).toBe(`${site.url}/orgs/${team.org}/reviews/${first.proposal_id}`);
  const { proposal_id } = await own.call('update_concept', { ...concept, body: 'Second.\n' });
  expect((await other.call('get_review', first)).outcome).toBe('stale');
  expect((await other.call('list_review_queue')).items).toMatchObject([{ proposal_id, title: 'Policy' }]);

  expect((await own.refusal('approve_revision', { proposal_id })).code).toBe('FORBIDDEN');
  expect((await other.refusal('propose_concept', concept)).code).toBe('FORBIDDEN');
  expect((await other.call('approve_revision', { proposal_id })).outcome).toBe('applied');
  expect(await own.call('get_concept', { path: 'policy.md' })).toMatchObject({
    title: 'Policy',
    tags: ['a'],
    body: 'Second.\n',
  });

  const edit = await own.call('update_concept', { path: 'policy.md', body: 'Third.\n' });
  const review = await other.call('get_review', edit);
  expect(review.hunk_count).toBe(1);
  expect(applyPatch(review.baseline, review.diff)).toBe(review.content);
  expect((await other.refusal('reject_revision', edit)).details).toHaveProperty('note');
  await other.call('reject_revision', { ...edit, note: 'No.' });
  expect((await other.call('list_review_queue', { status: 'rejected' })).items).toMatchObject([
    { reviewer_note: 'No.' },
  ]);
});

test('an edit of a file from Windows changes only the lines that it means', async () => {
  const team = await aConnectedTeam(site);
  const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  await team.owner.call('document_upload', { org: team.org, path: 'guide.md' }, windows(GUIDE));

  const proposal_id = await team.suggest(guideWith(0, 2), { baseDocVersion: 2 });
  expect((await team.call('proposal_approve', { proposal_id })).accepted_hunks).toEqual([0, 1]);
  expect(await team.text()).toBe(windows(guideWith(0, 2)));
});

test('in the browser a reviewer saves, a writer proposes and a reader may not', async () => {
  const team = await aConnectedTeam(site);
  const [reviewer, writer, reader] = [
    await team.join('reviewer'),
    await team.join('writer'),
    await team.join('reader'),
  ];
  const edit = (content: string) => ({ org: team.org, path: 'guide.md', content });

  expect((await reader.refusal('document_write', edit(guideWith(0)))).code).toBe('FORBIDDEN');
  expect(await reviewer.call('document_write', edit(guideWith(0)))).toMatchObject({
    outcome: 'saved',
    version: 2,
  });
  const { proposal_id, outcome } = await writer.call('document_write', edit(guideWith(0, 1)));
  const subject = { org: team.org, proposal_id };
  expect([outcome, await team.text(), await inboxOf(reviewer)]).toEqual([
    'proposed',
    guideWith(0),
    ['review_requested'],
  ]);

  expect((await reader.refusal('proposal_view', subject)).code).toBe('NOT_FOUND');
  expect((await writer.call('proposal_view', subject)).can_review).toBe(false);
  expect((await writer.refusal('proposal_approve', subject)).code).toBe('FORBIDDEN');
  await reviewer.call('proposal_discuss', { ...subject, body: 'Sure?' });
  await reviewer.call('proposal_approve', subject);
  expect(await inboxOf(reviewer, { unread: true })).toEqual([]);
  expect(await inboxOf(writer)).toEqual(['proposal_decided', 'proposal_message']);
});

test('deleting a document ends its proposals and erases their text', async () => {
  const team = await aConnectedTeam(site);
  const proposalId = await team.suggest(markdown({ title: 'Guide' }, 'A private remark.\n'));
  await team.call('document_delete', { path: 'guide.md' });

  expect(await team.agent.call('get_proposal_result', { proposalId })).toMatchObject({
    outcome: 'stale',
    staleReason: 'removed',
  });
  expect(JSON.stringify(await team.call('proposal_view', { proposal_id: proposalId }))).not.toContain(
    'private remark',
  );
});

test('a partly accepted proposal names its reviewer in the history, and not its note on the rest', async () => {
  const team = await aConnectedTeam(site);
  const proposal_id = await team.suggest(undefined, { note: 'Keep seven backups.' });
  const reviewer = await team.join('reviewer');
  const approval = { org: team.org, proposal_id, if_none: 'refuse' };

  expect((await reviewer.refusal('proposal_approve', { ...approval, hunks: [] })).code).toBe('CONFLICT');
  await reviewer.call('proposal_approve', { ...approval, hunks: [0, 2] });
  expect((await team.call('document_history', { path: 'guide.md' })).items).toMatchObject([
    { note: `2 of the 3 changes of proposal ${proposal_id}`, reviewer: { username: reviewer.username } },
    { reviewer: null },
  ]);
});
