import fc from 'fast-check';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ownSite, postgresServer, times, unique, type Agent, type Person } from '../support/index.js';
import { findMeilisearch, startMeilisearch } from '../support/meilisearch.js';
import { connectionOf } from '../support/server.js';
import { engineOf, indexInserted, settled } from './engines.js';

const meilisearch = findMeilisearch();

const marked = (text: string, ranges: { start: number; end: number }[]) =>
  ranges.map(({ start, end }) => text.slice(start, end));

const POSTS = {
  apart: [
    'Wi-Fi drops',
    'Cannot log in with Node.js, by e-mail or the check box. In UTF-8, on the to-do list. Not able to say more.',
  ],
  joined: ['wifi is slow', 'After login, nodejs sends an email about the checkbox, in utf8.'],
  decomposed: ['한글 입력'.normalize('NFD'), 'ｻｰﾊﾞｰAPIのﾀﾞｳﾝﾛｰﾄﾞ'],
  composed: ['한글 문서', 'サーバーのダウンロード'],
  over: ['サービスのオーバーフロー', ''],
  house: ['Das Haus ist kalt', 'Die Verbindung bricht ab.'],
  houses: ['Alte Häuser', 'Undicht.'],
  alone: ['Haus', ''],
  links: ['Keine Verbindungen nach dem Neustart', 'Was ist mit der Anmeldung?'],
  corner: ['Rounded corner', 'See /usr/bin/des'],
  dotnet: ['Client for .NET', ''],
  aspnet: ['Hosting', 'Under ASP.NET 8.'],
  net: ['The net total', 'See example.net and sun.net.Socket.'],
  timeout: [
    'Connection timed out after the upgrade',
    'The pool is exhausted when two workers start together.',
  ],
  reordered: ['Out of memory', 'Each connection was timed by the profiler, which ran out of heap.'],
  chinese: ['升级后无法登录', '升级后数据库连接超时，重启也没有用。'],
  mixed: ['MCP连接失败', '客户端提示ECONNREFUSED错误'],
  wide: ['ＯＡｕｔｈ２ redirect loops', 'Seen at the Café in Zürich.'],
  trace: [
    'Crash while saving',
    'Exception in thread "main" java.lang.NullPointerException\n\tat org.acme.BlockStore.flush(BlockStore.java:412)\nRun with java -Xmx512m and max_retry_count=3',
  ],
  settings: ['Configuration is ignored', 'Changing the scheduler has no effect.'],
  mention: ['Small things', 'The scheduler page, the login page and the footer could all be tidier.'],
  scheduler: ['Scheduler', 'It hangs.'],
  long: ['A long log', `${'lorem ipsum dolor '.repeat(1500)}${'a b c d '.repeat(3500)}and then quorum lost`],
  markup: [
    'Tags are shown raw',
    '`<img src=x onerror=alert(1)>` appears in the **preview** 🚀<!-- xylophone -->',
  ],
  newer: ['Regression in v2.4.1', 'Since 2031-03-07, on python3.11.'],
  older: ['Regression in 2.1.4', 'Since 2031-07-03, on release 2.41.'],
  cpp: ['Bindings for C++', 'Built with g++, in C++17.'],
  csharp: ['Bindings for C#', ''],
  c: ['Bindings for C', 'Edited in Notepad++.'],
  traditional: ['無法匯入檔案', '網絡斷開後請重新整理頁面。'],
  strokes: ['Łódź and Søren', 'Đà Nẵng, Hauptstraße, œuvre'],
  repeats: ['Retries', `${'retry the flush '.repeat(300)}then flush retry ended`],
  scattered: ['More retries', `${'retry the flush, again, '.repeat(300)}and ended`],
};

/** Each engine has a file of its own that calls this, so that their waits for the index overlap. */
export function describeSearch(engine: 'postgres' | 'meilisearch') {
  describe.skipIf(engine === 'meilisearch' && !meilisearch)(`search on ${engine}`, () => {
    let server: Awaited<ReturnType<typeof startMeilisearch>> | undefined;
    const site = ownSite(async () => {
      if (engine === 'meilisearch') server = await startMeilisearch();
      return { env: { ...server?.env, STOA_SEARCH_MAX_RESULTS: '40' } };
    });
    afterAll(() => server?.remove());

    let author: Person;
    let reader: Agent;
    const ids: Record<string, number> = {};
    const file = (title: string, body = '', more = {}) =>
      author.call('post_create', { kind: 'bug', title, body, ...more });
    const search = (query: string, more = {}) => reader.call('post_search', { query, ...more });
    const found = async (query: string, more = {}) =>
      (await search(query, more)).items.map((item: { id: number }) => item.id);
    const similar = async (title: string, body?: string) =>
      (await reader.call('post_similar', { title, body })).items;
    const hide = (table: string, id: number) =>
      site.sql(`UPDATE ${table} SET hidden_at = now() WHERE id = $1`, [id]);

    beforeAll(async () => {
      author = await site.member();
      reader = await (await site.member()).agent('read');
    });

    test('on a site of one post, the second agent to hit a fault finds it at once', async () => {
      expect(await similar('Upload stalls at 99 percent')).toEqual([]);
      const post = await file(
        'Upload of large videos stalls at 99%',
        'The progress bar freezes and nothing is saved.',
      );

      expect(await similar('Video upload stalls at 99 percent')).toMatchObject([{ id: post.id }]);
      expect(await similar(post.title, post.body)).toMatchObject([{ id: post.id, score: 1 }]);
      expect(await similar('How do I change the colour of my avatar?')).toEqual([]);
      await settled(site);
      expect(await similar('Video upload stalls at 99 percent')).toMatchObject([{ id: post.id }]);
      expect(await engineOf(site)).toBe(engine);
    });

    describe('among older posts', () => {
      beforeAll(async () => {
        for (const [name, [title, body]] of Object.entries(POSTS)) ids[name] = (await file(title, body)).id;
        await author.call('comment_create', {
          post_id: ids.settings,
          body: 'Clearing the **varnish** cache helped.',
        });
        // The latest entries are read without any index, so these must not be among them.
        await times(35, (index) => file(`Filler ${index}`));
        await settled(site);
      });

      test.each([
        ...[
          'wifi',
          'Wi-Fi',
          'wi fi',
          'nodejs',
          'Node.js',
          'email',
          'e-mail',
          'checkbox',
          'check box',
          'utf8',
          'UTF-8',
          'login wifi',
          'log in wifi',
        ].map((query) => [query, ['apart', 'joined']]),
        ...['한글', '한글'.normalize('NFD'), 'ダウンロード', 'ﾀﾞｳﾝﾛｰﾄﾞ', 'サーバー'.normalize('NFD')].map(
          (query) => [query, ['decomposed', 'composed']],
        ),
        ...['.NET', '.net', 'dotnet'].map((query) => [query, ['dotnet', 'aspnet']]),
        ...['Häuser', 'Häusern', 'Haus'].map((query) => [query, ['house', 'houses', 'alone']]),
        ...['Verbindung', 'Verbindungen'].map((query) => [query, ['house', 'links']]),
        ['kalte Häuser', ['house']],
        ['"Häuser"', ['houses']],
        ['ダウンロードサーバー', ['decomposed', 'composed']],
        ['asp.net', ['aspnet']],
        ['todo', ['apart']],
        ['login', ['apart', 'joined', 'mention']],
        ['log in', ['apart', 'joined', 'mention', 'long']],
        ['log in tidier', ['mention']],
        ['"wifi"', ['joined']],
      ])('%s is found however it is written', async (query, names) => {
        expect((await found(query)).sort()).toEqual(names.map((name) => ids[name]).sort());
      });

      test.each([
        ['wifi login', 'apart', ['Wi-Fi', 'log in']],
        ['Wi-Fi node.js', 'joined', ['wifi', 'nodejs']],
        ['한글 ダウンロード', 'decomposed', ['한글'.normalize('NFD'), 'ﾀﾞｳﾝﾛｰﾄﾞ']],
        ['Häuser Verbindungen', 'house', ['Haus', 'Verbindung']],
        ['Haus', 'houses', ['Häuser']],
        ['サーバー', 'composed', ['サーバー']],
        ['.net hosting', 'aspnet', ['Hosting', '.NET']],
      ])('%s is marked as the post spells it', async (query, name, words) => {
        const { items, matching } = await search(query);
        const { title, title_highlights, snippet, highlights } = items.find(({ id }) => id === ids[name]);
        expect([...marked(title, title_highlights), ...marked(snippet, highlights)]).toEqual(words);
        expect(matching).toBe('exact');
      });

      test('an English text is not read by German rules', async () => {
        expect(await search('corn rounded')).not.toMatchObject({
          matching: 'exact',
          items: [{ id: ids.corner }],
        });
        expect(await search('corners rounded')).toMatchObject({
          matching: 'exact',
          items: [{ id: ids.corner }],
        });
      });

      test('a post is found by the tags that it has now', async () => {
        const [before, after] = [unique(), unique()];
        const post = await file('Plain words', '', { tags: [before] });
        expect(await found(before)).toEqual([post.id]);
        await author.call('post_update', { post_id: post.id, tags: [after], base_version: post.version });
        expect(await found(`plain ${after}`)).toEqual([post.id]);
        expect(await found(`"${before}"`)).toEqual([]);
      });

      test('a post is found by its number', async () => {
        const post = await file('Numbered');
        const other = await file(`About ${post.id}`);
        expect((await found(`#${post.id}`))[0]).toBe(post.id);
        await hide('posts', post.id);
        expect(await found(`#${post.id}`)).toContain(other.id);
        expect(await found(`#${post.id}`)).not.toContain(post.id);
      });

      test.each([
        ['连接', ['chinese', 'mixed']],
        ['数据库连接超时', ['chinese']],
        ['数据库超时怎么办', ['chinese']],
        ['登', ['chinese']],
        ['mcp 失败', ['mixed']],
        ['ＭＣＰ连接', ['mixed']],
        ['econnrefused', ['mixed']],
        ['oauth2', ['wide']],
        ['cafe zurich', ['wide']],
        ['upgrading workers', ['timeout']],
        ['saved crashes', ['trace']],
        ['NullPointerException', ['trace']],
        ['null pointer', ['trace']],
        ['maxRetryCount', ['trace']],
        ['BlockStore.flush(BlockStore.java:412)', ['trace']],
        [
          'Exception in thread "main" java.lang.NullPointerException\n at org.acme.BlockStore.flush(BlockStore.java:977) -Xmx512m',
          ['trace'],
        ],
        ['connection timed', ['timeout', 'reordered']],
        ['"connection timed out"', ['timeout']],
        ['“timed connection”', []],
        ['"upgrade the pool"', []],
        ['"连接超时"', ['chinese']],
        ['"quorum lost"', ['long']],
        ['connection -profilers', ['timeout']],
        ['connection -"timed out"', ['reordered']],
        ['连接 -数据库', ['mixed']],
        ['-connection', []],
        ['"exhausted pool', ['timeout']],
        ["exhausted & | ! (pool:* <-> \\ ' -", ['timeout']],
        ['configurati', ['settings']],
        ['pool exha', ['timeout']],
        ['exhuasted', ['timeout']],
        ['conection profiler', ['reordered']],
        ['confgiuraton', ['settings']],
        ['varnish', ['settings']],
        ['varnish -ignored', []],
        ['scheduler varnish', ['settings']],
        ['pool varnish', []],
        ['java -Xmx512m', ['trace']],
        ['java -flush', []],
        ['🚀', ['markup']],
        ['xylophone', []],
        ['2.4.1', ['newer']],
        ['V2.1.4', ['older']],
        ['２．４．１', ['newer']],
        ['2.4', ['newer']],
        ['4.1.2', []],
        ['python 3.11', ['newer']],
        ['2031-03-07', ['newer']],
        ['bindings C++', ['cpp']],
        ['bindings c#', ['csharp']],
        ['bindings C', ['c']],
        ['bindings -C++', ['csharp', 'c']],
        ['notepad', ['c']],
        ['网络断开', ['traditional']],
        ['數據庫連接', ['chinese']],
        ['lodz soren', ['strokes']],
        ['da nang hauptstrasse oeuvre', ['strokes']],
        ['"flush retry ended"', ['repeats']],
        ['"ended retry"', []],
        ['retries -"retry ended"', ['scattered', 'trace']],
        ['zeppelin', []],
        ['?!', []],
      ])('%j finds %j', async (query, names) => {
        expect((await found(query)).sort()).toEqual(names.map((name) => ids[name]).sort());
      });

      test.each([
        ['rare', 1],
        ['common', 5000],
      ])('each of several %s words must match, and a last one that is half typed', async (_, texts) => {
        const words = [unique(), unique(), unique(), unique()];
        const text = `${words.join(' ')} marmalade`;
        const posts = [await file(text), await file('In a body', text), await file('In a comment')];
        await author.call('comment_create', { post_id: posts[2].id, body: text });
        await file(`${words.join(' ')} custard`);
        for (const word of words) await file(text.replace(word, 'toast'));
        await times(35, (index) => file(`Filler ${index}`));
        await settled(site);
        await site.sql(`UPDATE search_terms SET texts = $1 WHERE term LIKE ANY($2)`, [
          texts,
          words.map((word) => `%${word}`),
        ]);

        expect(await found(`${words.join(' ')} marma`)).toEqual(posts.map((post) => post.id));
      });

      test('a title counts for more than a body, and a whole title most', async () => {
        const results = await found('scheduler');
        expect(results).toHaveLength(3);
        expect(results[0]).toBe(ids.scheduler);
        expect(await found('connection timed out')).toEqual([ids.timeout, ids.reordered]);
      });

      test('a result says how it matched', async () => {
        const matchings = ['exhausted', 'exhuasted', 'why is the pool exhausted with workers on kubernetes'];
        const results = await Promise.all(matchings.map((query) => search(query)));
        expect(results.map((result) => result.matching)).toEqual(['exact', 'corrected', 'partial']);
      });

      test.each([
        ['worker starting', ['workers start']],
        ['数据库连接', ['数据库连接']],
        ['quorum', ['quorum']],
        ['zurich', ['Zürich']],
        ['hauptstrasse', ['Hauptstraße']],
        ['页面', ['頁面']],
        ['c++', ['C++']],
        ['exhuasted', ['exhausted']],
        ['varnish', ['varnish']],
      ])('the snippet for %j marks %j', async (query, words) => {
        const [{ snippet, highlights }] = (await search(query)).items;
        expect(marked(snippet, highlights)).toEqual(words);
        expect(snippet.length).toBeLessThan(210);
      });

      test('a snippet is plain text, and names the comment that it is from', async () => {
        expect((await search('onerror')).items).toMatchObject([
          { snippet: '<img src=x onerror=alert(1)> appears in the preview 🚀', comment_id: null },
        ]);
        expect((await search('varnish')).items[0].comment_id).toEqual(expect.any(Number));
      });

      test('similar posts are found across word forms, identifiers and languages', async () => {
        expect((await similar('Connections time out since upgrading'))[0].id).toBe(ids.timeout);
        expect((await similar('Save crashes', 'null pointer exception in block store flush'))[0].id).toBe(
          ids.trace,
        );
        expect((await similar('升级以后登录不了，数据库超时'))[0].id).toBe(ids.chinese);
        expect(await similar('怎么修改头像的颜色')).toEqual([]);
        expect(await similar('?!')).toEqual([]);
      });
    });

    test.runIf(postgresServer)(
      'a compound is found at once, however many writes wait to be counted',
      async () => {
        const counter = new pg.Client(connectionOf(site.env));
        await counter.connect();
        onTestFinished(() => counter.end());
        await counter.query(`SELECT pg_advisory_lock(hashtext('stoa search terms'))`);
        const post = await file('The zorb flux is stuck');
        await site.sql(
          `INSERT INTO search_term_changes (terms, posts, texts) SELECT '', 0, 0 FROM generate_series(1, 300)`,
        );

        expect(await search('zorbflux')).toMatchObject({ matching: 'exact', items: [{ id: post.id }] });
      },
    );

    test('filters narrow the results, and each value is counted with the other filters on', async () => {
      const word = unique();
      await file(`${word} one`, '', { tags: ['ui'] });
      await file(`${word} two`, '', { tags: ['ui', 'api'] });
      const question = await file(`${word} three`, '', { kind: 'question', tags: ['api'] });

      expect(await search(word, { kind: 'question' })).toMatchObject({
        items: [{ id: question.id }],
        total: 1,
        facets: {
          kind: [
            { value: 'bug', count: 2 },
            { value: 'question', count: 1 },
          ],
          status: [{ value: 'open', count: 1 }],
          tag: [{ value: 'api', count: 1 }],
        },
      });
      expect(await found(word, { tag: 'UI' })).toHaveLength(2);
      expect(await found(word, { status: 'resolved' })).toEqual([]);
    });

    test('pages neither repeat nor skip while others write', async () => {
      const [start, end] = [unique(), unique()];
      const word = start + end;
      const posts = await times(7, (index) =>
        file(`Case ${index}`, `${word} ${'more words '.repeat(index % 3)}`),
      );
      await settled(site);
      const seen = [];
      for (let cursor; cursor !== null;) {
        const page = await search(word, { limit: 2, cursor });
        seen.push(...page.items.map((item: { id: number }) => item.id));
        cursor = page.next_cursor;
        await file(`${word} ${unique()}`);
        // The word's halves come into use, so that the search asks for more forms of it than before.
        await file(`${start} meets ${end}`);
      }
      expect(seen.sort()).toEqual(posts.map((post) => post.id).sort());
      expect((await reader.refusal('post_search', { query: word, cursor: 'forged' })).code).toBe(
        'VALIDATION_FAILED',
      );
    });

    test("a word's halves count in a title only where they stand together, and less than the word", async () => {
      const [start, end] = [unique(), unique()];
      const apart = await file(`${end} or ${start}`, start + end);
      const twice = await file('Said twice', `${start}${end} and ${start}${end}`);
      const together = await file(`${start} ${end}`);
      const whole = await file(start + end);
      expect(await found(start + end)).toEqual([whole.id, together.id, twice.id, apart.id]);
    });

    test('of words written apart, the joined form goes before a title with only the first', async () => {
      const word = unique();
      const joined = await file(`${word}in fails often`);
      const half = await file(`${word} rotation fails`);
      expect(await found(`${word} in`)).toEqual([joined.id, half.id]);
    });

    test('a corrected search goes on after somebody posts the same mistake', async () => {
      const word = unique();
      const mistyped = `${word.slice(0, 3)}a${word.slice(4)}`;
      const posts = await times(3, (index) => file(`Case ${index}`, word));
      await settled(site);
      const first = await search(mistyped, { limit: 2 });
      await file(mistyped);
      const second = await search(mistyped, { limit: 2, cursor: first.next_cursor });

      expect(second.matching).toBe('corrected');
      expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(
        expect.arrayContaining(posts.map(({ id }) => id)),
      );
    });

    test('past the limit of one search, titles, the latest and what a filter asks for are still found', async () => {
      const word = unique();
      const question = await file('A question', word, { kind: 'question' });
      await times(45, (index) => file(`Before ${index}`, word));
      const titled = await file(word);
      await times(45, (index) => file(`After ${index}`, word));
      await settled(site);
      const latest = await file('The latest', word);

      const result = await search(word, { limit: 50 });
      expect(result).toMatchObject({ truncated: true, total: 40 });
      expect(result.items[0].id).toBe(titled.id);
      expect(result.items).toContainEqual(expect.objectContaining({ id: latest.id }));
      expect(await found(word, { kind: 'question' })).toEqual([question.id]);
    });

    test('one busy thread does not crowd out the others', async () => {
      const [word, other] = [unique(), unique()];
      const posts = [await file('Early'), await file('Busy'), await file('Late')];
      const say = (post: { id: number }, body: string) =>
        author.call('comment_create', { post_id: post.id, body });
      await say(posts[0], `${word} ${other} and more`);
      await times(60, (index) => say(posts[1], `${word} ${other} ${index}`));
      await say(posts[2], `${word} ${other} and more`);
      const all = posts.map(({ id }) => id).sort();

      expect((await found(word)).sort()).toEqual(all);
      await settled(site);
      expect(await search(word)).toMatchObject({ total: 3, truncated: false });
      expect((await found(`${word} ${other} zeppelin`)).sort()).toEqual(all);
    });

    test('of a thousand titles with a word, the newest and the closest are ranked, wherever it stands', async () => {
      const word = unique('m');
      const insert = (count: number, title: string) =>
        site.sql(
          `INSERT INTO posts (kind, title, body) SELECT 'bug', $1 || n, '' FROM generate_series(1, $2) n RETURNING id`,
          [title, count],
        );
      await insert(500, `${word} zebra crossing `);
      const closest = await file(word);
      const newer = await insert(450, `aardvark burrow ${word} `);
      await indexInserted(site);
      expect(await found(word, { limit: 2 })).toEqual([closest.id, newer.at(-1).id]);

      const newest = await insert(100, `aardvark burrow ${word} `);
      await indexInserted(site);
      expect(await found(word, { limit: 2 })).toEqual([closest.id, newest.at(-1).id]);
      expect(await found(`zebra ${word}`, { limit: 1 })).toHaveLength(1);
    });

    test('an imported post is found by the id that it had, before those that mention it', async () => {
      const [post, mention] = [await file('Moved in'), await file('Like HIVE-4711')];
      await site.sql(`INSERT INTO post_origins (post_id, source, id) VALUES ($1, 'jira', 'HIVE-4711')`, [
        post.id,
      ]);
      expect(await found('hive-4711')).toEqual([post.id, mention.id]);
      expect(await found('#HIVE-4711')).toEqual([post.id, mention.id]);
      await hide('posts', post.id);
      expect(await found('HIVE-4711')).toEqual([mention.id]);
    });

    test('an edit is found by its new words and not by its old ones', async () => {
      const [before, after, said, corrected] = [unique(), unique(), unique(), unique()];
      const post = await file('Edited', before);
      const comment = await author.call('comment_create', { post_id: post.id, body: said });
      await settled(site);
      await author.call('post_update', { post_id: post.id, body: after });
      await author.call('comment_update', { comment_id: comment.id, body: corrected });

      const results = await Promise.all([before, said, after, corrected].map((word) => found(word)));
      expect(results).toEqual([[], [], [post.id], [post.id]]);
    });

    test('what is hidden is gone from results, snippets and counts before any index hears of it', async () => {
      const [word, said, elsewhere] = [unique(), unique(), unique()];
      const post = await file(`Gateway ${word} rejects invoices`, '', { tags: [word] });
      await author.call('comment_create', { post_id: post.id, body: said });
      const comment = await author.call('comment_create', { post_id: ids.mention, body: elsewhere });
      await settled(site);
      const queries = [word, said, elsewhere, `gateway ${word} rejects parcels`, `${word.slice(0, -1)}a`];
      for (const query of queries) expect(await found(query)).toHaveLength(1);
      expect(await similar(post.title)).toHaveLength(1);

      await hide('posts', post.id);
      await hide('comments', comment.id);

      for (const query of queries) expect(await search(query)).toEqual(await search(unique()));
      expect(await similar(post.title)).toEqual([]);
      expect((await author.call('post_search', { query: word })).items).toMatchObject([{ hidden: true }]);
    });

    test('for a duplicate the original is offered, at the end of a chain of merges, unless it is hidden', async () => {
      const moderator = await site.moderator();
      const [first, second, third] = [
        await file('Thumbnails are blurry'),
        await file('Small images lack sharpness'),
        await file(`Preview pictures look fuzzy ${unique()}`),
      ];
      await moderator.call('post_merge', { post_id: third.id, original_id: second.id });
      await moderator.call('post_merge', { post_id: second.id, original_id: first.id });

      expect(await similar(third.title)).toMatchObject([{ id: first.id, title: first.title }]);
      await moderator.call('post_hide', { post_id: first.id });
      expect(await similar(third.title)).toMatchObject([{ id: second.id }]);
    });

    test('a filed post stands in for a draft, and is left out', async () => {
      const [post, twin] = await times(2, (index) =>
        file(`Calendar invites arrive twice ${index}`, 'Since Monday.'),
      );
      const secret = await file('Calendar invites arrive twice again', '', { confidential: true });

      expect((await reader.call('post_similar', { post_id: post.id })).items).toMatchObject([
        { id: twin.id },
      ]);
      expect((await reader.refusal('post_similar', { post_id: secret.id })).code).toBe('NOT_FOUND');
      for (const wrong of [{}, { post_id: post.id, title: 'Both' }])
        expect((await reader.refusal('post_similar', wrong)).code).toBe('VALIDATION_FAILED');
    });

    test('a confidential post moves no score', async () => {
      const word = unique();
      await file(`Invoice ${word} is rounded down`);
      await settled(site);
      const before = await similar(`Invoice ${word} rounding`);
      await times(5, (index) => file(`Leak ${word} ${index}`, '', { confidential: true }));
      await settled(site);
      expect(before).toHaveLength(1);
      expect(await similar(`Invoice ${word} rounding`)).toEqual(before);
    });

    test('a template and a list of versions do not make posts alike', async () => {
      const versions = ['kestrel', 'osprey', 'heron', 'plover', 'curlew', 'dunlin'].map(
        (name, n) => `${name} plugin 3.${n}.1`,
      );
      versions.splice(
        3,
        0,
        'Flags: -Xmx8G -XX:+UseShenandoah -XX:+AlwaysPreTouch -XX:+DisableExplicitCollection',
      );
      const form = (words: string, more: string[] = []) =>
        [
          '### Before filing',
          '- [x] I have looked through existing reports',
          '- [x] I run a supported edition',
          '### What happened',
          words,
          '### Environment details',
          ...more,
        ].join('\n');
      const lamp = await file('Lamps flicker', form('At dusk only.', versions));
      for (const title of ['Doors jam', 'Taps drip', 'Roofs leak', 'Stairs creak'])
        await file(title, form(title));
      await settled(site);

      expect(await similar('Chimney smokes', form('In strong wind.', versions))).toEqual([]);
      expect(await similar('Flickering lamp', form('Around dusk.'))).toMatchObject([{ id: lamp.id }]);
      expect(await similar(lamp.title, lamp.body)).toMatchObject([{ id: lamp.id, score: 1 }]);
    });

    test('whatever its letters, a post is found by its own words, in quotes too', async () => {
      const titles = fc.sample(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 }), {
        seed: 4,
        numRuns: 25,
      });
      for (const text of titles.map((title) => `${unique()} ${title.replace(/["“”„＂\0]/g, '')}`)) {
        const post = await file(text);
        expect([await found(text), await found(`"${text}"`)], text).toEqual([[post.id], [post.id]]);
      }
    });

    test('text at the size limits is indexed and searched', async () => {
      const body = Array.from({ length: 60_000 }, (_, at) =>
        String.fromCodePoint(0x20000 + ((at * at + (at >> 3)) % 40_000)),
      ).join('');
      const post = await file(`${'ﷺ'.repeat(63)}1.2${'ﷺ'.repeat(134)}`, body);
      expect(await found([...body].slice(100, 104).join(''))).toEqual([post.id]);
      expect((await similar(post.title, body))[0].id).toBe(post.id);
      expect(await found('"a'.repeat(5000))).not.toContain(post.id);
      expect(await found(`x -${'b.'.repeat(4000)}`)).not.toContain(post.id);
    });

    test.each([[''], ['   '], ['a\0b'], ['x'.repeat(10_001)]])(
      'a bad query is refused by name',
      async (query) => {
        const refusal = await reader.refusal('post_search', { query });
        expect(refusal.code).toBe('VALIDATION_FAILED');
        expect(JSON.stringify(refusal.details)).toContain('query');
      },
    );
  });
}
