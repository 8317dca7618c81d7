import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ownSite, startSite, times, unique, type Person, type Site } from '../support/index.js';
import { findMeilisearch, startMeilisearch } from '../support/meilisearch.js';
import { noManual } from '../support/server.js';
import { engineOf, settled, until } from './engines.js';

const program = findMeilisearch();

// The site has the key that the manual describes, and no more.
const described = JSON.parse(
  /--data '([^']+)'/.exec(readFileSync('docs-content/en/operate/meilisearch.md', 'utf8'))?.[1] ?? '',
);
const KEY = { ...described, uid: randomUUID() };

const becomes = (site: Site, engine: string) => until(async () => (await engineOf(site)) === engine);
const finds = async (person: Person, query: string) =>
  (await person.call('post_search', { query })).items.length;

describe.skipIf(!program)('a site with MEILI_URL', () => {
  let meilisearch: Awaited<ReturnType<typeof startMeilisearch>>;
  const site = ownSite(async () => {
    meilisearch = await startMeilisearch();
    return { env: { ...noManual(), ...meilisearch.env, MEILI_KEY: await makeKey(KEY) } };
  });
  afterAll(() => meilisearch?.remove());

  let author: Person;
  beforeAll(async () => void (author = await site.member()));
  const file = (title: string) => author.call('post_create', { kind: 'bug', title });

  async function ask(path: string, method = 'GET', body?: string) {
    const headers = {
      authorization: `Bearer ${meilisearch.env.MEILI_KEY}`,
      'content-type': 'application/json',
    };
    return (await fetch(meilisearch.env.MEILI_URL + path, { method, headers, body })).json();
  }
  const makeKey = async (key: object) => (await ask('/keys', 'POST', JSON.stringify(key))).key;
  const indexes = async (): Promise<string[]> => (await ask('/indexes')).results.map(({ uid }) => uid);
  const stored = async () =>
    JSON.stringify(
      await Promise.all((await indexes()).map((uid) => ask(`/indexes/${uid}/documents?limit=1000`))),
    );
  const arrives = (word: string) => until(async () => (await stored()).includes(word));

  test('Meilisearch serves the search, and `stoa reindex` mends its index with no gap', async () => {
    const word = unique();
    const post = await file(word);
    await times(35, (index) => file(`Later ${index}`));
    await arrives(word);
    await settled(site);

    // Only if Meilisearch is asked can taking the post out of it alone hide the post.
    const [{ id }] = await site.sql('SELECT id FROM search_entries WHERE post_id = $1', [post.id]);
    const [damaged] = await indexes();
    await ask(`/indexes/${damaged}/documents/${id}`, 'DELETE');
    await until(async () => !(await stored()).includes(word));
    await until(async () => (await finds(author, `"${word}"`)) === 0);

    const reindexed = site.stoa(['reindex']);
    let running = true;
    void reindexed.then(() => (running = false));
    while (running) expect((await author.call('post_search', { query: 'later' })).total).toBe(35);

    expect(await reindexed).toMatchObject({ code: 0, stdout: expect.stringContaining('Indexed 36 posts') });
    expect(await stored()).toContain(word);
    expect(await indexes()).toEqual([expect.not.stringMatching(damaged)]);
    expect(await finds(author, word)).toBe(1);
  });

  test('while it is stopped, writes and searches go on, and then it catches up by itself', async () => {
    const [before, during, edited] = [unique(), unique(), unique()];
    const post = await file(before);
    await arrives(before);

    await meilisearch.stop();
    await file(during);
    await author.call('post_update', { post_id: post.id, title: edited });
    expect(await Promise.all([before, during, edited].map((word) => finds(author, word)))).toEqual([0, 1, 1]);
    expect((await author.call('post_similar', { title: during })).items).toHaveLength(1);
    expect(await engineOf(site)).toBe('postgres');
    expect(await site.stoa(['reindex'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Meilisearch cannot'),
    });

    await meilisearch.start();
    await becomes(site, 'meilisearch');
    await Promise.all([arrives(during), arrives(edited)]);
    expect(await stored()).not.toContain(before);
  });

  test('the doctor accepts the key of the manual, and one that allows too little is told what it needs', async () => {
    expect((await site.stoa(['doctor'])).stdout).toMatch(/ok +search/);
    const MEILI_KEY = await makeKey({ ...described, actions: ['indexes.*', 'tasks.get'] });
    expect((await site.stoa(['reindex'], { MEILI_KEY })).stderr).toContain(
      'MEILI_KEY must allow search, documents.add',
    );
  });

  test('when it comes back empty, it is filled again', async () => {
    const word = unique();
    await file(word);
    await arrives(word);
    await settled(site);

    await meilisearch.wipe();
    await meilisearch.start();
    await makeKey(KEY);
    expect(await finds(author, word)).toBe(1);
    await arrives(word);
  });

  test('deleted text leaves every index', async () => {
    const [inPost, inComment, inReply] = [unique(), unique(), unique()];
    const post = await file(inPost);
    const comment = await author.call('comment_create', { post_id: post.id, body: inComment });
    await (await site.member()).call('comment_create', { post_id: (await file('Stays')).id, body: inReply });
    await arrives(inReply);
    await settled(site);
    const inPostgres = async () =>
      JSON.stringify(
        await site.sql(
          'SELECT terms::text || text FROM search_entries JOIN search_texts ON entry_id = id UNION ALL SELECT term FROM search_terms',
        ),
      );
    const held = async () => {
      const indexed = [await stored(), await inPostgres()];
      return [inPost, inComment, inReply].map((word) => indexed.filter((text) => text.includes(word)).length);
    };
    expect(await held()).toEqual([2, 2, 2]);

    await author.call('comment_delete', { comment_id: comment.id });
    await author.call('post_delete', { post_id: post.id });
    await settled(site);
    expect(await held()).toEqual([0, 0, 2]);
  });

  test('term counts equal the entries after concurrent writes', async () => {
    await times(12, async (index) => {
      const post = await file(`Shared words ${index}`);
      await author.call('post_update', { post_id: post.id, body: `other shared words ${index % 3}` });
    });
    await settled(site);
    // The manual's passages are counted there too, under the mark ~.
    const counted = await site.sql(
      `SELECT term, posts FROM search_terms WHERE posts <> 0 AND term !~ '^\\^?~' ORDER BY 1`,
    );
    expect(counted).toContainEqual({ term: 'share', posts: 12 });
    expect(counted).toEqual(
      await site.sql(`SELECT word COLLATE "C" AS term, ndoc AS posts
        FROM ts_stat('SELECT terms FROM search_entries WHERE comment_id IS NULL') ORDER BY 1`),
    );
  });
});

describe.skipIf(!program)('a site with meilisearch on PATH', () => {
  test('starts it on loopback with a key, and never leaves it behind', async () => {
    const site = await startSite({
      env: { PATH: [dirname(program ?? ''), process.env.PATH].join(delimiter) },
    });
    const address = () => readFileSync(join(site.env.STOA_DATA ?? '', 'search/address'), 'utf8');
    const isGone = () =>
      fetch(`${address()}/health`).then(
        () => false,
        () => true,
      );

    await becomes(site, 'meilisearch');
    expect(address()).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect((await fetch(`${address()}/indexes`)).status).toBe(401);
    await site.stop('SIGKILL');
    await until(isGone);

    await site.start();
    await becomes(site, 'meilisearch');
    expect(await site.stop()).toBe(0);
    expect(await isGone()).toBe(true);
  });
});
