import { beforeAll, describe, expect, test } from 'vitest';
import { aPrivateSpace } from '../forum/spaces/support.js';
import { ownSite, unique, type Person } from '../support/index.js';
import { noManual } from '../support/server.js';

// Its own, as it counts all that was asked, and changes who may read.
const site = ownSite({ env: noManual() });
let admin: Person, member: Person;
beforeAll(async () => {
  [admin, member] = [await site.admin(), await site.member()];
  await admin.call('doc_upsert', {
    slug: 'export',
    locale: 'en',
    title: 'Exporting',
    body: 'Export a drawing from the File menu.',
  });
});

const ask = (query: string, person = member, more = {}) =>
  person.call('post_search', { query, answers: true, ...more });
const gaps = async () => (await admin.call('search_miss_list')).items;
const gapsWith = async (word: string) => (await gaps()).filter((gap) => JSON.stringify(gap).includes(word));
const solved = async () => (await admin.call('team_overview')).solved_without_post;

describe('gaps', () => {
  test('questions with no answer, and the post that followed, are one gap that names nobody', async () => {
    await ask('How do I export a drawing?');
    await ask('How do I rotate the plotter sideways?');
    await ask('How do I rotate the plotter sideways?', site.visitor());
    await member.call('post_search', { query: ' Plotter rotating ' });
    const post = await member.call('post_create', { kind: 'question', title: 'Rotate the plotter sideways' });
    await ask('Is there a night theme?');

    const agent = await site.agent('/mcp/team', await admin.token('triage', 'suggest'));
    const overview = await agent.call('team_overview');
    expect(overview.gaps).toMatchObject([
      {
        query: 'how do i rotate the plotter sideways?',
        count: 4,
        unanswered: 3,
        posted: 1,
        post_ids: [post.id],
        wordings: ['plotter rotating'],
      },
      { query: 'is there a night theme?', count: 1 },
    ]);
    expect(JSON.stringify(await site.sql('SELECT * FROM search_misses'))).not.toContain(member.username);

    expect((await member.refusal('search_miss_list')).status).toBe(403);
    const first = await admin.call('search_miss_list', { limit: 1 });
    expect((await admin.call('search_miss_list', { cursor: first.next_cursor })).items).toMatchObject([
      { count: 1 },
    ]);
    await (await site.moderator()).call('search_miss_dismiss', { miss_id: first.items[0].id });
    expect(await gaps()).toMatchObject([{ query: 'is there a night theme?' }]);
  });

  test('a draft, what is still being typed, a filtered search and a secret are left out', async () => {
    const word = unique();
    await member.call('answer_list', { query: `A draft about ${word}` });
    await member.call('post_search_preview', { query: word });
    await ask(word, member, { kind: 'bug' });
    await ask(`${word} ${await member.token()}`);
    expect(await gapsWith(word)).toEqual([]);
    await member.call('post_search_preview', { query: word, submitted: true });
    expect(await gapsWith(word)).toMatchObject([{ count: 1 }]);
  });

  test('a page that did not help is listed, each reader once, until the page is removed', async () => {
    const slug = unique();
    await admin.call('doc_upsert', { slug, locale: 'en', title: 'Sample page', body: 'Text.' });
    await admin.call('answer_feedback', { slug, verdict: 'helped' });
    expect(await gapsWith(slug)).toEqual([]);
    for (const person of [member, member, site.visitor()])
      await person.call('answer_feedback', { slug, verdict: 'unhelpful' });
    expect(await gapsWith(slug)).toMatchObject([{ query: 'Sample page', slug, unhelpful: 2, helped: 1 }]);
    await admin.call('doc_remove', { slug });
    expect(await gapsWith(slug)).toEqual([]);
    expect((await member.refusal('answer_feedback', { slug, verdict: 'unhelpful' })).status).toBe(404);
    expect((await member.refusal('answer_feedback', { verdict: 'solved' })).code).toBe('VALIDATION_FAILED');
  });

  test('no gap or count comes from a confidential post or a private space', async () => {
    const { space, insider } = await aPrivateSpace(admin);
    async function askAndPost(person: Person, more = {}) {
      const title = `Why ${unique()} ${unique()}`;
      await person.call('answer_list', { query: title });
      const { id } = await person.call('post_create', { kind: 'question', title, ...more });
      await person.call('answer_feedback', { post_id: id, verdict: 'solved' });
      return { id, title };
    }
    const before = await gaps();
    const hidden = await askAndPost(member, { confidential: true });
    await askAndPost(insider, { space });
    await ask('When does the secret beta ship?', insider);
    expect([await gaps(), await solved()]).toEqual([before, 0]);
    expect((await insider.refusal('answer_feedback', { post_id: hidden.id, verdict: 'solved' })).status).toBe(
      404,
    );

    const open = await askAndPost(member);
    expect([await gapsWith(open.title), await solved()]).toMatchObject([[{ posted: 1 }], 1]);
    expect((await admin.call('site_statistics')).solved_without_post).toBe(1);
    await admin.call('post_hide', { post_id: open.id });
    expect(await gaps()).toEqual(before);
  });
});

describe('/mcp/public', () => {
  const statusOf = async (path: string) =>
    (await site.visitor().fetch(path, { method: 'POST', body: '{}' })).status;
  const llms = async () => (await admin.fetch('/llms.txt')).text();

  test.each([1, 2] as const)(
    'answers an agent of generation %i as a visitor, even with a token',
    async (generation) => {
      const secret = await member.call('post_create', { kind: 'bug', title: unique(), confidential: true });
      for (const token of ['', await member.token()]) {
        const agent = await site.agent('/mcp/public', token, { generation });
        expect(
          agent.tools
            .map(({ name }) => name)
            .sort()
            .join(' '),
        ).toBe('comment_list doc_detail doc_navigation post_detail post_list post_search post_similar');
        const reply = await agent.call('post_search', { query: 'How do I export a drawing?', answers: true });
        expect(reply).toMatchObject({ answered: true, answers: { 0: { slug: 'export' } } });
        expect((await agent.refusal('post_detail', { post_id: secret.id })).code).toBe('NOT_FOUND');
        await expect(agent.call('post_create', { kind: 'bug', title: 'x' })).rejects.toThrow(/Unknown tool/);
      }
      expect(await statusOf('/mcp')).toBe(401);
    },
  );

  test('does not exist once it is turned off, or on a members-only site', async () => {
    expect(await llms()).toContain(`${site.origin}/mcp/public`);
    expect((await site.visitor().fetch('/.well-known/oauth-protected-resource/mcp/public')).status).toBe(404);
    await admin.call('site_update', { help_origins: ['https://app.example.com'] });
    expect((await admin.fetch('/embed')).status).toBe(200);
    for (const change of [{ public_mcp: false }, { public_mcp: true, members_only: true }]) {
      await admin.call('site_update', change);
      expect(await statusOf('/mcp/public')).toBe(404);
      expect(await llms()).not.toContain(`${site.origin}/mcp/public`);
    }
    expect((await admin.fetch('/embed')).status).toBe(404);
    expect(await (await admin.fetch('/embed.js')).text()).not.toContain('app.example.com');
  });
});
