import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { freePort, OwnSite, postgresServer, runStoa } from '../support/index.js';
import { createStorage } from '../support/server.js';
import { LOG, PUBLIC_URL, signIn } from './story.js';

const FORMATS = [1, 2];

const ways = {
  'data folder': async (stored) => ({ env: { STOA_DATA: stored }, remove: async () => undefined }),
  async backup(stored) {
    const storage = await createStorage();
    expect(await runStoa(['restore', join(stored, 'backup')], storage.env)).toMatchObject({
      code: 0,
      stderr: '',
    });
    return storage;
  },
};

const FIELD_OF = {
  'post.hide': 'post.visibility',
  'post.merge': 'post.duplicate_of',
  'post.pin': 'post.pinned',
};

/** A change is now named by its field, and has the activity's id and time. */
function asLoggedToday({ action, details: { original, ...details }, created_at, ...entry }) {
  return {
    ...entry,
    id: expect.any(Number),
    action: FIELD_OF[action] ?? action,
    details: original ? { to: Number(original.slice(1)) } : details,
    created_at: expect.toSatisfy((time) => Math.abs(Date.parse(time) - Date.parse(created_at)) < 1000),
  };
}

/** A duplicate's notice now names its original. */
const asToldToday = (notice) =>
  notice.headline === 'The status is now “Duplicate”'
    ? { ...notice, headline: 'Marked as a duplicate of #1', excerpt: expect.stringMatching(/^#1 Sample/) }
    : notice;

const TODAY = { audit_list: asLoggedToday, notification_list: asToldToday };

const cases = FORMATS.flatMap((format) =>
  (postgresServer ? ['backup'] : Object.keys(ways)).map((way) => ({ way, format })),
);

describe.each(cases)('the $way of format $format', ({ way, format }) => {
  const fixture = (name: string) => join(import.meta.dirname, `format-${format}`, name);
  // The first release left a link's markup in an excerpt.
  const { reads, token, ids } = JSON.parse(readFileSync(fixture('answers.json'), 'utf8'), (key, value) =>
    key === 'excerpt' ? value.replace(/\[(\w+)\]\(\S+\)/, '$1') : value,
  );
  const site = new OwnSite({});
  const people = {};
  beforeAll(async () => {
    const stored = mkdtempSync(join(tmpdir(), 'stoa-released-'));
    execFileSync('tar', ['-xf', fixture('stored.tar.xz'), '--no-same-owner', '-C', stored]);
    const storage = await ways[way](stored);
    site.env = {
      ...storage.env,
      PORT: String(await freePort()),
      STOA_URL: PUBLIC_URL,
      STOA_RATE_LIMITS: 'off',
    };
    await site.start();
    for (const { as } of reads) people[as] ??= await signIn(site, as);
    return async () => {
      await site.remove();
      await storage.remove();
      rmSync(stored, { recursive: true });
    };
  });

  test('gives every answer that the release gave', async () => {
    for (const { as, operation, given, answer } of reads) {
      const expected = TODAY[operation] ? { items: answer.items.map(TODAY[operation]) } : answer;
      expect
        .soft(await people[as].call(operation, given), `${operation} ${JSON.stringify(given)}`)
        .toMatchObject(expected);
    }
  });

  test('has every post in general, which is its one space', async () => {
    const { sample_admin: admin } = people;
    const all = await admin.call('post_list', { limit: 50 });
    expect(new Set(all.items.map(({ space }) => space))).toEqual(new Set(['general']));
    expect(await admin.call('post_list', { space: 'general', limit: 50 })).toEqual(all);
    expect((await site.script(token).call('me')).spaces).toMatchObject([{ slug: 'general', can_post: true }]);
  });

  test.runIf(format === 1)(
    'has in its activity what revisions and the audit log tell of the past',
    async () => {
      const { sample_admin: admin } = people;
      const past = async (post_id) =>
        (await admin.call('activity_list', { post_id })).items.map(({ type, actor, from, to }) => [
          type,
          actor.username,
          from,
          to,
        ]);

      expect(await past(ids.bug)).toEqual([
        ['post.created', 'sample_author', null, null],
        ['comment.created', 'sample_reader', null, null],
        ['comment.created', 'sample_author', null, null],
        ['comment.body', 'sample_reader', 1, 2],
        ['post.title', 'sample_author', 'Sample: sync fails since v2.4.1', 'Sample: sync fails after v2.4.1'],
        ['post.status', 'sample_admin', 'open', 'planned'],
        ['post.tags', 'sample_admin', null, null],
        ['post.pinned', 'sample_admin', false, true],
      ]);
      expect(await past(ids.duplicate)).toContainEqual(['post.duplicate_of', 'sample_admin', null, ids.bug]);
      expect(await admin.call('post_detail', { post_id: ids.duplicate })).toMatchObject({ triaged: true });
      await expect
        .poll(async () => (await admin.call('thread_view', { post_id: ids.question })).history)
        .toMatchObject([{ type: 'mention', other: { post_id: ids.bug } }]);
    },
  );

  test('keeps its files, tokens and waiting proposal, and what was hidden stays so', async () => {
    const agent = await site.agent('/mcp', token);
    const page = await site.visitor().fetch(`/posts/${ids.bug}`);
    const file = await site.visitor().send('attachment_download', { attachment_id: ids.file });

    expect(await page.text()).toContain('Mine too, on Linux.');
    expect(await file.text()).toBe(LOG);
    expect(await agent.refusal('post_detail', { post_id: ids.spam })).toMatchObject({ code: 'NOT_FOUND' });
    expect(
      await agent.call('comment_create', { post_id: ids.bug, body: 'After the upgrade.' }),
    ).toMatchObject({ replayed: false });
    await people.sample_admin.call('proposal_approve', { org: ids.org, proposal_id: ids.proposal });
    expect(
      JSON.stringify(
        await people.sample_admin.call('document_read', { org: ids.org, path: 'guide/start.md' }),
      ),
    ).toContain('Two.');
  });

  test.runIf(format >= 2)(
    'can still take back its sweep and its undo, and accept its suggestion',
    async () => {
      const { sample_admin: admin, sample_reader: reader } = people;
      for (const post_id of [ids.swept, ids.undone, ids.secret])
        expect(await reader.refusal('post_detail', { post_id })).toMatchObject({ code: 'NOT_FOUND' });

      await admin.call('sweep_undo', { sweep_id: ids.sweep });
      await admin.call('undo_reverse', { undo_id: ids.undo });
      const { items } = await admin.call('triage_suggestion_list');
      await admin.call('triage_suggestion_accept', { ids: items.map(({ id }) => id) });

      const post = (post_id) => reader.call('post_detail', { post_id });
      expect(await Promise.all([ids.swept, ids.undone, ids.waiting, ids.suggested].map(post))).toMatchObject([
        { title: 'Sample: cheap bags' },
        { title: 'Sample: filed by mistake' },
        { tags: ['printing'] },
        { priority: 'low' },
      ]);
    },
  );

  test.each([
    ['2.4.1', 'bug'],
    ['lodz', 'bug'],
    ['无法汇出', 'question'],
  ])('search for %s finds the old post by today’s rules', async (query, post) => {
    const found = async () =>
      (await people.sample_reader.call('post_search', { query })).items.map(({ id }) => id);
    await expect.poll(found).toEqual([ids[post]]);
  });
});
