// What the sample community's staff and their agents do, which format 2 first stored.
import type { Site } from '../support/site.js';

export async function tellTeamStory(site: Site, { admin, author, reader, join }) {
  const post = (person, title, more = {}) =>
    person.call('post_create', { kind: 'bug', title, body: `${title}, as a sample.`, ...more });

  await admin.call('milestone_create', { name: '2.5', description: 'Sample notes' });
  const fixed = await post(reader, 'Sample: the clock is slow');
  const waiting = await post(reader, 'Sample: printing stalls');
  const secret = await post(author, 'Sample: a security report', { confidential: true });
  await admin.call('note_create', { post_id: secret.id, body: 'A sample note.' });
  await admin.call('triage_apply', {
    changes: [
      { post_id: fixed.id, status: 'resolved', milestone: '2.5', assignee: 'me', priority: 'high' },
      { post_id: waiting.id, needs_info: true },
    ],
  });
  await admin.call('milestone_release', { name: '2.5' });

  const triager = async (mode) => {
    const { id, token } = await admin.call('token_create', { name: `sample ${mode}`, scope: 'triage', mode });
    return { id, agent: await site.agent('/mcp/team', token) };
  };
  const [suggester, applier] = [await triager('suggest'), await triager('apply')];
  const suggested = await post(reader, 'Sample: the icon is blurred');
  await suggester.agent.call('post_triage', { changes: [{ post_id: suggested.id, priority: 'low' }] });
  await applier.agent.call('post_triage', { changes: [{ post_id: waiting.id, add_tags: ['printing'] }] });
  const undone = await post(applier.agent, 'Sample: filed by mistake');
  const undo = await admin.call('token_undo', { id: applier.id });

  const spammer = await join('sample_spammer');
  const swept = await post(spammer, 'Sample: cheap bags');
  const sweep = await admin.call('sweep_create', { user_id: spammer.id, reason: 'Sample spam' });

  const posts = { fixed, waiting, secret, suggested, undone, swept };
  return {
    ids: {
      ...Object.fromEntries(Object.entries(posts).map(([name, { id }]) => [name, id])),
      undo: undo.undo_id,
      sweep: sweep.id,
    },
    staffReads: [
      ...Object.values(posts).map(({ id: post_id }) => ['post_detail', { post_id }]),
      ['activity_list', { post_id: fixed.id }],
      ['note_list', { post_id: secret.id }],
      ['triage_suggestion_list'],
      ['milestone_list'],
      ['changelog_list'],
    ] as [string, Record<string, unknown>?][],
  };
}
