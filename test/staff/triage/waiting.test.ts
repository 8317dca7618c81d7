import { expect, test } from 'vitest';
import { sharedSite } from '../../support/index.js';
import { anAgentOf, outcomesOf, somePosts, suggestionsFor } from './team.js';

const site = sharedSite();

const idsOf = ({ items }) => items.map(({ id }) => id);
const kindsIn = async (reader) => (await reader.call('notification_list')).items.map(({ kind }) => kind);

test('a post with a priority waits for its author, who is told, and a comment or an edit brings it back', async () => {
  const moderator = await site.moderator();
  const { author, tag, ids } = await somePosts(site, [{}, {}]);
  const queue = async (needs_info) =>
    idsOf(await moderator.call('triage_queue', { tag, needs_info, brief: true }));
  for (const post_id of ids)
    await moderator.call('post_moderate', { post_id, priority: 'high', needs_info: true });

  expect([await queue(false), await queue(true)]).toEqual([[], ids]);
  expect(await kindsIn(author)).toEqual(['needs_info', 'needs_info']);

  await author.call('comment_create', { post_id: ids[0], body: 'Version 2.' });
  await author.call('post_update', { post_id: ids[1], body: 'On version 2.' });
  expect([await queue(false), await queue(true)]).toEqual([ids, []]);
  expect(await kindsIn(author)).toEqual([]);
});

test('closing a post ends the wait, and to ask while merging or declining is refused', async () => {
  const moderator = await site.moderator();
  const { ids } = await somePosts(site, [{}, {}, {}, {}]);
  const closings = [{ status: 'declined' }, { duplicate_of: ids[3] }, { status: 'resolved' }];
  const apply = async (changes) =>
    outcomesOf(
      await moderator.call('triage_apply', {
        changes: changes.map((change, n) => ({ post_id: ids[n], ...change })),
      }),
    );

  expect(await apply(closings.slice(0, 2).map((closing) => ({ ...closing, needs_info: true })))).toEqual([
    'VALIDATION_FAILED',
    'VALIDATION_FAILED',
  ]);
  expect(await apply(closings.map(() => ({ needs_info: true })))).toEqual(Array(3).fill('applied'));
  await apply(closings);
  for (const post_id of ids)
    expect(await moderator.call('post_detail', { post_id })).toMatchObject({ needs_info: false });
});

test('a suggestion to ask is stale once the author has written', async () => {
  const moderator = await site.moderator();
  const { author, ids } = await somePosts(site, [{}, {}]);
  await (
    await anAgentOf(moderator)
  ).call('post_triage', { changes: ids.map((post_id) => ({ post_id, needs_info: true })) });
  await author.call('comment_create', { post_id: ids[0], body: 'Version 2.' });
  await moderator.call('comment_create', { post_id: ids[1], body: 'Which version?' });

  const waiting = await suggestionsFor(moderator, ids);
  expect(waiting.map(({ stale }) => stale)).toEqual([true, false]);
  expect(
    outcomesOf(await moderator.call('triage_suggestion_accept', { ids: idsOf({ items: waiting }) })),
  ).toEqual(['CONFLICT', 'applied']);
});

test('a name in an internal note tells staff, in a browser alone, for as long as the note stands', async () => {
  const [writer, colleague] = [await site.moderator(), await site.moderator()];
  const { author, ids } = await somePosts(site, [{}]);
  const body = `@${colleague.username} is @${author.username} right?`;
  const { id: note_id } = await writer.call('note_create', { post_id: ids[0], body });
  const { token } = await colleague.call('token_create', { name: 'Sample script', scope: 'full' });

  // Staff of the shared site hear of other tests' posts too.
  const noted = async (reader) => (await kindsIn(reader)).includes('noted');
  expect(await Promise.all([colleague, author, site.script(token)].map(noted))).toEqual([true, false, false]);
  await writer.call('note_delete', { note_id });
  expect(await noted(colleague)).toBe(false);
});
