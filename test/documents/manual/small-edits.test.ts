import { beforeAll, expect, test } from 'vitest';
import { sharedSite, unique, type Agent, type Person } from '../../support/index.js';
import { aPage } from './pages.js';

const site = sharedSite();
let admin: Person;
let maintainer: Agent;

beforeAll(async () => {
  admin = await site.admin();
  maintainer = await admin.agent('docs');
});

async function written(fields = {}) {
  const page = aPage(fields);
  await maintainer.call('doc_upsert', page);
  return { slug: page.slug, locale: page.locale };
}
const bodyOf = async (page) => (await maintainer.call('doc_detail', page)).body;

test.each([
  ['en', 'A long paragraph goes on. ', 'teh', 'the'],
  ['zh', '这一段很长，没有换行。', '按装', '安装'],
])(
  'fixing one word of 20,000 characters in %s costs under 1 KB each way',
  async (locale, filler, old, mended) => {
    const half = filler.repeat(10_000 / filler.length + 1);
    const page = await written({ locale, body: `${half}${old} ${half}\n` });
    const request = { name: 'doc_upsert', arguments: { ...page, edits: [{ old, new: mended }] } };

    const result = await maintainer.client.callTool(request);

    const onTheWire = (message) => Buffer.byteLength(JSON.stringify({ jsonrpc: '2.0', id: 10, ...message }));
    expect(onTheWire({ method: 'tools/call', params: request })).toBeLessThan(1000);
    expect(onTheWire({ result })).toBeLessThan(1000);
    expect(result.structuredContent).toMatchObject({
      version: 2,
      diff: expect.stringMatching(`-….*${old}.*\n\\+….*${mended}`),
    });
    expect(await bodyOf(page)).toBe(`${half}${mended} ${half}\n`);
  },
);

test('edits are made all or not at all, and a refusal says which', async () => {
  const page = await written({ body: 'one $ two two\n' });
  const refusal = (...edits) => maintainer.refusal('doc_upsert', { ...page, edits });

  expect(await refusal({ old: 'one', new: '1' }, { old: 'two', new: '2' })).toMatchObject({
    code: 'CONFLICT',
    details: { edit: 1, reason: 'ambiguous' },
  });
  expect((await refusal({ old: 'three', new: '3' })).message).toContain('three');
  expect((await maintainer.refusal('doc_upsert', page)).details).toHaveProperty('body');
  expect(await bodyOf(page)).toBe('one $ two two\n');

  await maintainer.call('doc_upsert', {
    ...page,
    body: '',
    edits: [
      { old: 'one', new: "$& $'" },
      { old: ' two\r\n', new: '' },
    ],
  });
  expect(await bodyOf(page)).toBe("$& $' $ two");
});

test('a heading’s part is written back as it was read', async () => {
  const page = await written({ body: 'Top\n\n## 示例\n\n一\n\n### Deep\n\n二\n\n## 示例\n\n三\n' });
  const part = { ...page, heading: '示例' };
  const body = await bodyOf(part);

  expect(await maintainer.call('doc_upsert', { ...part, body })).toMatchObject({ changed: false, diff: '' });
  const saved = await maintainer.call('doc_upsert', {
    ...part,
    body: `${body.replace('二', '[2](#gone)')}\n`,
  });

  expect(saved).toMatchObject({
    diff: '@@ -9,1 +9,1 @@\n-二\n+[2](#gone)\n',
    problems: [{ kind: 'dead_anchor', line: 9, text: '#gone' }],
  });
  expect(saved).not.toHaveProperty('body');
  expect(await bodyOf(page)).toBe('Top\n\n## 示例\n\n一\n\n### Deep\n\n[2](#gone)\n\n## 示例\n\n三\n');
  expect((await maintainer.refusal('doc_upsert', { ...part, body, base_version: 1 })).code).toBe('CONFLICT');
});

test('source_version alone marks a translation as current', async () => {
  const { slug } = await written();
  await written({ slug, locale: 'zh', body: '下载。' });
  await written({ slug, body: 'Newer.' });

  expect(await maintainer.call('doc_upsert', { slug, locale: 'zh', source_version: 2 })).toMatchObject({
    outdated: false,
    changed: false,
    diff: '',
  });
});

test('a query finds the heading to read, and a section narrows the contents', async () => {
  const [section, word] = [unique(), unique()];
  const { slug } = await written({
    slug: `${section}/a`,
    body: `Opening.\n\n## First\n\nNothing.\n\n## Second\n\nTurn the ${word} off.`,
  });
  await written({ body: `Elsewhere, ${word} too.` });

  const { matches } = await maintainer.call('doc_navigation', { query: word, section });

  expect(matches).toMatchObject([
    {
      slug,
      heading: 'second',
      snippet: expect.stringContaining(word),
      url: `${site.url}/docs/${slug}#second`,
    },
  ]);
  expect((await maintainer.call('doc_navigation', { query: word })).matches).toHaveLength(2);
  expect((await maintainer.call('doc_navigation', { section })).sections).toMatchObject([
    { items: [{ slug }] },
  ]);
  expect((await maintainer.refusal('doc_navigation', { section: unique() })).code).toBe('NOT_FOUND');
});

test('a moved page redirects, in any letter case, until a new page takes its old address', async () => {
  const { slug } = await written();
  const [to, taken] = [`${unique()}/Set-Up`, (await written()).slug];
  expect((await admin.refusal('doc_move', { slug, to: taken })).code).toBe('CONFLICT');
  await admin.call('doc_move', { slug, to });

  for (const address of [slug, slug.toUpperCase(), to.toLowerCase()])
    expect((await site.visitor().fetch(`/docs/${address}`)).headers.get('location')).toBe(`/docs/${to}`);
  await written({ slug, body: 'Another page.' });
  expect(await bodyOf({ slug })).toBe('Another page.');
  expect(await bodyOf({ slug: to })).toBe('Download it.\n');
});

const post = (path: string, fields) =>
  admin.fetch(`${path}?/save`, {
    method: 'POST',
    headers: { accept: 'text/html' },
    body: new URLSearchParams(fields),
  });

test('a new page is not taken for the translation of one with its slug', async () => {
  const { slug } = await written();
  const chinese = { locale: 'zh', title: '别的', body: '别的内容。', base_version: '0' };

  expect((await post('/manual/new', { ...chinese, slug })).status).toBe(409);
  expect((await post('/manual/new', { ...chinese, slug: `${slug}2` })).status).toBe(303);
  expect((await maintainer.call('doc_detail', { slug, locale: 'zh' })).locale).toBe('en');
});

test('emptying Section and Position in the editor of either language empties them', async () => {
  const page = aPage({ section: unique(), position: 5 });
  await written(page);
  await written({ ...page, locale: 'zh' });

  const before = Object.fromEntries(Object.entries(page).map(([name, value]) => [`_was.${name}`, value]));
  await post(`/manual/edit/${page.slug}`, { ...before, ...page, locale: 'zh', section: '', position: '' });

  const editable = await admin.call('doc_editable', { slug: page.slug, locale: 'en' });
  expect([editable.section, editable.position]).toEqual([page.slug.split('/')[0], undefined]);
});
