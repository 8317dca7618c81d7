import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { poolingOf } from '../../backend/features/search/meaning/local/folder.js';
import {
  ownSite,
  postgresServer,
  sharedSite,
  startSite,
  unique,
  type Person,
  type Site,
} from '../support/index.js';
import { findPostgres, startPostgres } from '../support/postgres.js';
import { noManual, query } from '../support/server.js';
import { startEmbeddings } from './embeddings.js';
import { meaningOf, until } from './engines.js';

const becomes = (site: Site, state: string) => until(async () => (await meaningOf(site)) === state, 200);
const idsOf = ({ items }: { items: { id: number }[] }) => items.map(({ id }) => id);

test('meaning is off until it is chosen, and administrators are told what it would download', async () => {
  const site = sharedSite();
  expect(await meaningOf(site)).toBe('off');
  expect(await (await site.admin()).call('meaning_status')).toMatchObject({
    state: 'off',
    download_megabytes: expect.toSatisfy((megabytes) => megabytes > 250),
  });
});

const OFFERED = `SELECT FROM pg_available_extensions WHERE name = 'vector'`;
const hasVectors = !postgresServer || (await query({ connectionString: postgresServer }, OFFERED)).length > 0;

describe.runIf(hasVectors)('a site with an embeddings endpoint', () => {
  let endpoint: Awaited<ReturnType<typeof startEmbeddings>>;
  const site = ownSite(async () => {
    endpoint = await startEmbeddings();
    const settings = { URL: endpoint.url, KEY: 'sesame', MODEL: 'first', WAIT_MS: '700' };
    const env = Object.entries(settings).map(([name, value]) => [`STOA_MEANING_${name}`, value]);
    return { env: { ...noManual(), ...Object.fromEntries(env) } };
  });
  afterAll(() => endpoint.close());

  let admin: Person, author: Person, reader: Person;
  let window: { id: number }, battery: { id: number };
  const file = (title: string, more = {}) => author.call('post_create', { kind: 'bug', title, ...more });
  const similar = async (title: string, who = reader) => idsOf(await who.call('post_similar', { title }));
  const found = async (query: string, who = reader) => idsOf(await who.call('post_search', { query }));

  beforeAll(async () => {
    [admin, author, reader] = [await site.admin(), await site.member(), await site.member()];
    window = await file('Cannot drag a frameless window', { body: 'Since 2.4.1, on Wayland.' });
    battery = await file('Battery is empty overnight');
    await file('An unspeakable text');
    await file('An indigestible text');
    await admin.call('doc_upsert', {
      slug: 'windows',
      locale: 'en',
      title: 'Windows',
      body: `${'A window has a title and a size.\n\n'.repeat(30)}Mark an element to drag a frameless one.`,
    });
    await becomes(site, 'ready');
  });

  test('a post is found in other words and in the other language, and nothing on other subjects is', async () => {
    expect(await similar('无边框模式下不能拖动')).toEqual([window.id]);
    expect(await similar('Power drain when asleep')).toEqual([battery.id]);
    expect(await similar('How do I feed my cockatoo?')).toEqual([]);
    expect(await reader.call('post_search', { query: 'move borderless' })).toMatchObject({
      items: [{ id: window.id, by_meaning: true }],
      docs: [{ slug: 'windows', snippet: expect.any(String) }],
    });
    expect(await found('unspeakable')).toHaveLength(1);
    expect(endpoint.keys).toEqual(new Set(['Bearer sesame']));
    const status = await admin.call('meaning_status');
    expect(status).toMatchObject({ state: 'ready', model: 'first', done: status.total, problem: null });
  });

  test('a text that is too long for the model is read as far as it goes, and a failed search harms no other', async () => {
    const long = await file('Cockatoo', { body: 'It is verbose about this and that. '.repeat(30) });
    await becomes(site, 'ready');

    expect(await found('indigestible')).toHaveLength(1);
    expect(await found('parrot')).toEqual([long.id]);
    await author.call('post_delete', { post_id: long.id });
    expect((await admin.refusal('meaning_set', { on: false })).code).toBe('CONFLICT');
  });

  test('a question in other words is answered by a passage, and by a comment that settled a thread', async () => {
    const first = async (query: string) =>
      (await reader.call('post_search', { query, answers: true })).answers;
    expect(await first('怎么拖动无边框')).toContainEqual(expect.objectContaining({ slug: 'windows' }));

    const { id: post_id } = await file('Odd thing', { kind: 'question' });
    const { id: comment_id } = await reader.call('comment_create', {
      post_id,
      body: 'Cockatoo seeds, daily.',
    });
    await author.call('post_accept_answer', { post_id, comment_id });
    await becomes(site, 'ready');
    expect(await first('parrot')).toMatchObject([{ comment_id, accepted: true }]);
    await author.call('post_delete', { post_id });
    expect(await first('parrot')).toEqual([]);
  });

  test('identifiers, phrases, exclusions and filters keep their force', async () => {
    expect(await found('move borderless 2.4.1')).toEqual([window.id]);
    expect(await found('move borderless 2.1.4')).toEqual([]);
    expect(await found('move borderless "on wayland"')).toEqual([window.id]);
    expect(await found('move "borderless"')).toEqual([]);
    expect(await found('move borderless -wayland')).toEqual([]);
    expect(idsOf(await reader.call('post_search', { query: 'move borderless', kind: 'question' }))).toEqual(
      [],
    );
    expect((await reader.call('manual_search', { query: 'move borderless -element' })).items).toEqual([]);
  });

  test('hidden, confidential and classified texts are found only by those who may read them', async () => {
    const [hidden, secret] = [
      await file('My salary is shown'),
      await file('Salary export', { confidential: true }),
    ];
    await admin.call('post_hide', { post_id: hidden.id });
    const { slug: org } = await admin.call('organization_create', { name: 'Private' });
    for (const classification of ['internal', 'restricted']) {
      const content = `---\nclassification: ${classification}\n---\n# Notes\n\nEach salary is paid monthly.`;
      await admin.call('document_write', { org, path: `${classification}.md`, content });
    }
    await becomes(site, 'ready');

    expect((await similar('工资', author)).sort()).toEqual([hidden.id, secret.id].sort());
    expect(await found('wages', admin)).toHaveLength(2);
    expect(await similar('工资')).toEqual([]);
    expect(await reader.call('post_search', { query: 'wages' })).toMatchObject({
      items: [],
      total: 0,
      facets: { kind: [] },
    });

    const paths = async (who: Person) =>
      (await who.call('knowledge_search', { org, q: 'wages' })).items.map(({ path }) => path).sort();
    const { token } = await admin.call('organization_token_create', {
      org,
      name: 'Reader',
      scopes: ['read'],
      classifications: ['internal'],
    });
    expect(await paths(admin)).toEqual(['internal.md', 'restricted.md']);
    expect(await paths(site.script(token))).toEqual(['internal.md']);
  });

  test.each(['stopped', 'slow', 'rate-limited', 'wrong size', 'broken'])(
    'with the endpoint %s, words answer, and what was written meanwhile is not lost',
    async (mood) => {
      const word = unique();
      endpoint.mood = mood;
      const post = await file(`Parrot ${word}`);
      expect(await found(word)).toEqual([post.id]);
      expect(await similar(`Parrot ${word}`)).toContain(post.id);
      await expect
        .poll(() => admin.call('meaning_status'))
        .toMatchObject({
          state: 'failing',
          problem: expect.any(String),
        });

      endpoint.mood = 'well';
      endpoint.hangUp();
      await becomes(site, 'ready');
      expect(await found(`cockatoo ${mood}`)).toContain(post.id);
      expect(await similar('Power drain when asleep')).toEqual([battery.id]);
    },
  );

  test('a restart embeds nothing again, and another model everything', async () => {
    async function restartWith(model: string) {
      await site.stop('SIGKILL');
      endpoint.heard.length = 0;
      site.env.STOA_MEANING_MODEL = model;
      await site.start();
      await becomes(site, 'ready');
      return endpoint.heard.find((text) => text.endsWith('Battery is empty overnight'));
    }
    await site.sql(`UPDATE pg_extension SET extversion = '0.8.0.google-3' WHERE extname = 'vector'`);
    expect(await restartWith('first')).toBeUndefined();
    endpoint.size = 200;
    expect(await restartWith('nomic-embed-text')).toBe('search_document: Battery is empty overnight');
    expect(await similar('电池夜里没了')).toEqual([battery.id]);
    expect(await found('power drain asleep')).toEqual([battery.id]);
    expect(endpoint.heard.at(-1)).toBe('search_query: power drain asleep');
  });

  test('stoa reindex fails nothing on a running site, and lets in a model of another size', async () => {
    const findsBattery = async () => (await similar('电池夜里没了')).includes(battery.id);
    const logged = site.process.stdout.length;
    let reindexed = false;
    void site.stoa(['reindex']).then(() => (reindexed = true));
    await until(async () => (await findsBattery()) && reindexed, 100);
    expect(site.process.stdout.slice(logged)).not.toContain('search by meaning is failing');

    endpoint.size = 300;
    await similar('A draft that the model has not read');
    expect((await admin.call('meaning_status')).problem).toContain('run stoa reindex');
    await site.stoa(['reindex']);
    await becomes(site, 'ready');
    await until(findsBattery, 100);
  });
});

test.runIf(postgresServer && findPostgres())(
  'a server where pgvector cannot be had says so, and words answer',
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.remove());
    await query({ connectionString: postgres.url }, 'CREATE ROLE plain LOGIN CREATEDB');
    const server = postgres.url.replace('stoa@', 'plain@');
    const site = await startSite({ server, env: { STOA_MEANING_MODEL: 'default' } });
    const admin = await site.admin();
    const post = await admin.call('post_create', { kind: 'bug', title: 'Export of invoices fails' });
    await becomes(site, 'failing');

    expect((await admin.call('meaning_status')).problem).toContain('needs the PostgreSQL extension pgvector');
    for (const words of ['invoices', 'why do invoices not export today'])
      expect(idsOf(await admin.call('post_search', { query: words }))).toEqual([post.id]);
    expect(idsOf(await admin.call('post_similar', { title: 'Invoice export fails' }))).toEqual([post.id]);
  },
);

test("a model's way of pooling is read in both spellings", () => {
  const files = [
    { pooling_mode: 'cls' },
    { pooling_mode_cls_token: true },
    { pooling_mode: ['lasttoken'] },
    {},
  ];
  expect(files.map(poolingOf)).toEqual(['first', 'first', 'last', 'mean']);
});

test.runIf(hasVectors)('turned on by an administrator, a download that was changed is not used', async () => {
  const asked: string[] = [];
  const hub = createServer(({ url }, response) => response.end(`${asked.push(url)}`)).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  onTestFinished(() => hub.close().closeAllConnections());
  const site = await startSite({ env: { STOA_MEANING_HUB_URL: `http://127.0.0.1:${hub.address().port}` } });
  const admin = await site.admin();
  expect(asked).toEqual([]);

  await admin.call('meaning_set', { on: true });
  await becomes(site, 'failing');

  expect((await admin.call('meaning_status')).problem).toContain('wrong checksum');
  expect(asked).toEqual([expect.stringMatching(/\/resolve\/[0-9a-f]{40}\/config\.json$/)]);
  expect(readdirSync(join(site.env.STOA_DATA, 'meaning'))).toEqual([]);
  expect(await admin.call('meaning_set', { on: false })).toMatchObject({ state: 'off', problem: null });
});
