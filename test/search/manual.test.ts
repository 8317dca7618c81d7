import { beforeAll, describe, expect, test } from 'vitest';
import { sharedSite, unique, type Person } from '../support/index.js';

const site = sharedSite();
let admin: Person;
beforeAll(async () => void (admin = await site.admin()));

describe('the manual in a search', () => {
  const write = (slug: string, title: string, body: string, locale = 'en') =>
    admin.call('doc_upsert', { slug, locale, title, body });
  const pages = async (query: string) => (await site.visitor().call('post_search', { query })).docs;
  const slugs = async (query: string) => (await pages(query)).map((page: { slug: string }) => page.slug);

  test('a page is found by the same rules as a post, with a snippet and its address', async () => {
    const [word, titled, mentioned] = [unique(), unique(), unique()];
    await write(
      mentioned,
      'Other things',
      `${'Unrelated text. '.repeat(40)}\n\n## Feeding\n\nQuokkas eat **${word}** leaves.`,
    );
    await write(titled, `About ${word}`, 'Leaves that wombats eat.');

    expect(await slugs(word)).toEqual([titled, mentioned]);
    expect(await slugs(`${word} -wombat`)).toEqual([mentioned]);
    expect(await slugs(`${word} "wombats eat"`)).toEqual([titled]);
    expect(await slugs(`${word} qoukkas`)).toEqual([mentioned]);
    expect(await slugs(`do quokkas really eat ${word}?`)).toContain(mentioned);
    expect(await slugs(`${word} ${unique()}`)).toEqual([]);
    expect(await pages(`quokka ${word}`)).toMatchObject([
      {
        url: `${site.origin}/docs/${mentioned}#feeding`,
        snippet: expect.stringContaining(`Feeding Quokkas eat ${word} leaves.`),
      },
    ]);
  });

  test('a word is found joined, hyphenated or apart, and in any form of its characters', async () => {
    const [word, apart, joined] = [unique(), unique(), unique()];
    await write(apart, word, `Log in over Wi-Fi to Node.js on .NET: ${'한글'.normalize('NFD')} ｻｰﾊﾞｰ`);
    await write(joined, word, 'The login by wifi to nodejs on dotnet: 한글 サーバー');

    for (const query of ['wifi', 'Wi-Fi', 'login', 'log in', 'nodejs', 'node.js', '.NET', '한글', 'サーバー'])
      expect((await slugs(`${word} ${query}`)).sort(), query).toEqual([apart, joined].sort());
  });

  test('a German page is found by another form of its words', async () => {
    const [word, slug] = [unique(), unique()];
    await write(slug, word, 'Ein Haus hat eine Verbindung.');
    expect(await slugs(`${word} Häuser Verbindungen`)).toEqual([slug]);
  });

  test("a translated page is listed once, in the reader's language", async () => {
    const [word, slug] = [unique(), unique()];
    await write(slug, 'Installing', `Run ${word}.`);
    await write(slug, '安装', `运行${word}即可安装。`, 'zh');

    const inChinese = await site
      .visitor()
      .fetch(`/api/v1/manual/search?query=${word}`, { headers: { 'accept-language': 'zh-CN' } });
    expect((await inChinese.json()).items).toMatchObject([{ slug, locale: 'zh' }]);
    expect(await pages(word)).toMatchObject([{ slug, locale: 'en' }]);
    expect(await slugs(`怎么安装${word}`)).toEqual([slug]);
  });

  test('only the current text of a page that still exists is found', async () => {
    const [before, after, slug] = [unique(), unique(), unique()];
    await write(slug, 'Changing', before);
    await write(slug, 'Changing', after);
    expect([await slugs(before), await slugs(after)]).toEqual([[], [slug]]);

    await admin.call('doc_remove', { slug });
    expect(await slugs(after)).toEqual([]);
  });

  test("an organization's documents are never among them, even for its owner", async () => {
    const [word, slug] = [unique(), unique()];
    const { slug: org } = await admin.call('organization_create', { name: 'Private' });
    await admin.call('document_write', { org, path: 'notes.md', content: `# Notes\n\n${word}` });
    await write(slug, 'Public', word);
    expect((await admin.call('post_search', { query: word })).docs).toMatchObject([{ slug }]);
  });
});
