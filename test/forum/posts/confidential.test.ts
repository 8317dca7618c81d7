import { beforeAll, expect, test } from 'vitest';
import { readOperations } from '../../access/generated-arguments.js';
import { settled } from '../../delivery/notifications/inbox.js';
import { aBug, sharedSite, times, unique, type Person } from '../../support/index.js';

const site = sharedSite();
const [secret, internal] = [unique(), unique()];
let author: Person, moderator: Person, reader: Person;
let post_id: number, comment_id: number, publicId: number, attachment_id: string, before: object;

const publicFace = async () => ({
  post: await reader.call('post_detail', { post_id: publicId }),
  thread: await site.visitor().call('thread_view', { post_id: publicId }),
  inbox: await reader.call('notification_list'),
  profile: await reader.call('profile_view', { username: author.username }),
});

beforeAll(async () => {
  [author, moderator, reader] = [await site.member(), await site.moderator(), await site.member()];
  publicId = (await reader.call('post_create', aBug())).id;
  before = await publicFace();

  const file = await author.call('attachment_upload', { filename: `${secret}.log` }, secret);
  const body = `${secret} @${reader.username} #${publicId} ${file.markdown}`;
  post_id = (
    await author.call(
      'post_create',
      aBug({ title: `Leak in ${secret}`, body, tags: [secret], confidential: true }),
    )
  ).id;
  comment_id = (await moderator.call('comment_create', { post_id, body })).id;
  attachment_id = file.id;
  await moderator.call('post_merge', { post_id, original_id: publicId });
  for (const id of [post_id, publicId])
    await moderator.call('note_create', {
      post_id: id,
      body: `${internal} @${reader.username} #${publicId}`,
    });
});

/** All that one can read: every operation that only reads, pointed at both posts, and the pages that show posts. */
async function everythingSeenBy(person: Person) {
  const asked = (id: number, words: string) => ({
    post_id: id,
    comment_id,
    attachment_id,
    username: author.username,
    user_id: author.id,
    query: words,
    title: words,
    tag: words,
  });
  const reads = readOperations().filter(
    ({ name, effect }) => effect === 'read' && !/watch|wait|^doc/.test(name),
  );
  const calls = [
    asked(post_id, `${secret.slice(0, -1)}z`),
    { ...asked(publicId, secret), tag: undefined },
    { query: internal },
  ].flatMap((known) =>
    reads.flatMap(({ name, schema }) => {
      const args = Object.fromEntries(
        Object.entries(known).filter(([key, value]) => value && key in schema.properties),
      );
      return schema.required.every((key) => key in args) ? [[name, args] as const] : [];
    }),
  );
  const seen = [];
  for (const [name, args] of new Map(calls.map((call) => [JSON.stringify(call), call])).values())
    seen.push(`${name}: ${await (await person.send(name, args)).text()}`);
  const pages = [
    '/',
    '/roadmap',
    '/feed.xml',
    '/sitemap.xml',
    `/u/${author.username}`,
    `/u/${moderator.username}`,
    '/notifications',
  ];
  if (!person.bearer)
    for (const path of [
      ...pages,
      ...[post_id, publicId].flatMap((id) => [`/posts/${id}`, `/posts/${id}/feed.xml`]),
    ])
      seen.push(`${path}: ${await (await person.fetch(path)).text()}`);
  return seen;
}

const showing = (seen: string[], pattern: string) =>
  seen.filter((text) => new RegExp(pattern).test(text)).map((text) => text.slice(0, text.indexOf(':')));

test('nobody else finds a trace of a confidential post or a note, not even with a triage token', async () => {
  await settled(site);
  for (const outsider of [reader, site.script(await moderator.token('triage'))])
    expect(
      showing(
        await everythingSeenBy(outsider),
        `Leak in|${secret}[ .]|${internal} @|"(post_)?id":${post_id},"(kind|comment_id|parent_id)"`,
      ),
    ).toEqual([]);
  expect(await publicFace()).toEqual(before);
  expect(await reader.refusal('post_detail', { post_id })).toEqual(
    await reader.refusal('post_detail', { post_id: 2 ** 31 - 1 }),
  );
});

test('its author, their tokens and staff see the post and are told of it, and only staff see the notes', async () => {
  const seen = await everythingSeenBy(site.script(await author.token()));
  expect(showing(seen, `Leak in|${secret}`)).toEqual(
    expect.arrayContaining([
      'post_detail',
      'comment_list',
      'post_search',
      'post_my_list',
      'attachment_download',
      'notification_list',
    ]),
  );
  expect(showing(seen, `${internal} @`)).toEqual([]);
  expect(await author.call('thread_view', { post_id })).toMatchObject({ notes: [] });

  expect((await moderator.call('notification_list')).items).toContainEqual(
    expect.objectContaining({ kind: 'confidential', post_id }),
  );
  expect(await moderator.call('thread_view', { post_id: publicId })).toMatchObject({
    notes: [{ html: expect.stringContaining(internal) }],
    history: [{ type: 'mention' }, { type: 'duplicate', other: { post_id } }],
  });
});

test('once it is made public, what it was called before stays unsaid', async () => {
  const { id } = await author.call(
    'post_create',
    aBug({ title: `Leak in ${secret}`, tags: [secret], confidential: true }),
  );
  await moderator.call('post_moderate', {
    post_id: id,
    title: 'A fault, now fixed',
    tags: [],
    confidential: false,
  });

  expect(JSON.stringify(await reader.call('thread_view', { post_id: id }))).not.toContain(secret);
  expect(JSON.stringify(await author.call('thread_view', { post_id: id }))).toContain(secret);
});

test('a milestone that only posts out of sight had is named neither to an agent nor by the history', async () => {
  const [embargoed, unused] = [unique(), unique()];
  const agent = site.script(await moderator.token('triage'));
  await moderator.call('milestone_create', { name: unused });
  const [confidential, hidden] = await times(2, () => author.call('post_create', aBug()));
  await moderator.call('post_moderate', { post_id: confidential.id, confidential: true });
  await moderator.call('post_hide', { post_id: hidden.id, reason: 'Not yet' });
  for (const { id } of [confidential, hidden])
    await moderator.call('post_moderate', { post_id: id, milestone: embargoed });
  const namesFor = async (person: Person) =>
    (await person.call('team_overview')).milestones.map(({ name }) => name);
  expect(await namesFor(moderator)).toContain(embargoed);
  expect(await namesFor(agent)).toContain(unused);
  expect(await namesFor(agent)).not.toContain(embargoed);

  await moderator.call('post_moderate', { post_id: confidential.id, milestone: 'none', confidential: false });
  await moderator.call('post_moderate', { post_id: hidden.id, milestone: 'none' });
  await moderator.call('post_restore', { post_id: hidden.id });
  for (const { id: post_id } of [confidential, hidden]) {
    expect(JSON.stringify(await reader.call('thread_view', { post_id }))).not.toContain(embargoed);
    expect(JSON.stringify(await moderator.call('thread_view', { post_id }))).toContain(embargoed);
  }
});

test('a comment stays its writer’s to delete when the post goes out of their sight', async () => {
  const { id: post_id } = await moderator.call('post_create', aBug());
  const own = await reader.call('comment_create', { post_id, body: unique() });
  const other = await author.call('comment_create', { post_id, body: unique() });
  await moderator.call('post_moderate', { post_id, confidential: true });

  const fromOldTab = await reader.fetch(`/posts/${post_id}/delete?comment=${own.id}`);
  const page = await (await reader.fetch(fromOldTab.headers.get('location'))).text();
  expect([page.includes(own.body), page.includes(other.body)]).toEqual([true, false]);
  expect(await reader.refusal('comment_delete', { comment_id: other.id })).toMatchObject({ status: 404 });
  await reader.call('comment_delete', { comment_id: own.id });
  expect((await moderator.call('comment_list', { post_id })).items).toMatchObject([{ id: other.id }]);
});
