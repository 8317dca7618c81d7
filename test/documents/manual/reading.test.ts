import { beforeAll, describe, expect, test } from 'vitest';
import { sharedSite, unique, type Agent } from '../../support/index.js';
import { aPage } from './pages.js';

const site = sharedSite();
let maintainer: Agent;
let reader: Agent;

beforeAll(async () => {
  maintainer = await (await site.admin()).agent('docs');
  reader = await (await site.member()).agent('read', { generation: 2 });
});

test('the manual that comes with Stoa is there from the start, in both languages', async () => {
  const [english, chinese] = await Promise.all(
    ['en', 'zh'].map((locale) => reader.call('doc_navigation', { locale, section: 'start' })),
  );
  const start = ({ sections }) => sections[0];

  expect(start(english).title).toBe('Getting started');
  expect(start(chinese).title).toBe('入门');
  expect(start(chinese).items[0]).toMatchObject({
    slug: 'start/what-is-stoa',
    title: 'Stoa 是什么',
    locale: 'zh',
  });
});

test('a page reads back as it was written', async () => {
  const facts = { applies_to: '1.10', last_verified: '2026-03-01', sources: ['https://example.com/notes'] };
  const page = aPage({ title: 'Yes: "quoted" #1', body: "\n---\nkey: no\n---\nMap<K,V> & 'x'  ", ...facts });
  await maintainer.call('doc_upsert', page);

  expect(await reader.call('doc_detail', { slug: page.slug })).toMatchObject({
    ...page,
    requested_locale: 'en',
    outdated: false,
    version: 1,
    url: `${site.url}/docs/${page.slug}`,
  });
  expect((await reader.refusal('doc_detail', { slug: `${page.slug}s` })).code).toBe('NOT_FOUND');
});

test('a page with no translation is served in its source language, page by page', async () => {
  const section = unique();
  await maintainer.call(
    'doc_upsert',
    aPage({ slug: `${section}/部署`, locale: 'zh', title: '部署', position: 1 }),
  );
  await maintainer.call('doc_upsert', aPage({ slug: `${section}/both`, position: 2 }));
  await maintainer.call('doc_upsert', aPage({ slug: `${section}/both`, locale: 'zh', title: '安装' }));

  const detail = await reader.call('doc_detail', { slug: `${section}/部署`, locale: 'en' });
  const { sections } = await reader.call('doc_navigation', { locale: 'en' });

  expect(detail).toMatchObject({ title: '部署', locale: 'zh', requested_locale: 'en' });
  expect(sections.find(({ key }) => key === section).items).toMatchObject([
    { title: '部署', locale: 'zh' },
    { title: 'Install', locale: 'en' },
  ]);
});

test.each([
  ['zh-CN', 'zh'],
  ['zh_Hans', 'zh'],
  ['EN-us', 'en'],
  ['', 'en'],
])('the locale "%s" means %s', async (locale, meant) => {
  expect(await reader.call('doc_detail', { slug: 'start/faq', locale })).toMatchObject({
    locale: meant,
    requested_locale: meant,
  });
});

test('a language that the manual does not have is named', async () => {
  expect((await reader.refusal('doc_navigation', { locale: 'fr' })).details.locale).toMatch(/en, .*zh/);
});

describe('headings', () => {
  const page = aPage({
    body: '引言\n\n## 示例\n\n一\n\n### Deep Dive\n\n```\n## code\n```\n\n## 示例\n\n二\n',
  });
  const partOf = async (heading: string) =>
    (await reader.call('doc_detail', { slug: page.slug, heading })).body;
  beforeAll(() => maintainer.call('doc_upsert', page));

  test('each of two equal ones can be reached', async () => {
    const { headings } = await reader.call('doc_detail', { slug: page.slug });

    expect(headings.map(({ id }) => id)).toEqual(['示例', 'deep-dive', '示例-1']);
    expect(await partOf('示例')).toBe('## 示例\n\n一\n\n### Deep Dive\n\n```\n## code\n```');
    expect(await partOf('示例-1')).toBe('## 示例\n\n二');
  });

  test('one is found by its text or by a link’s fragment, and not inside code', async () => {
    expect(await partOf('deep dive')).toMatch(/^### Deep Dive/);
    expect(await partOf(`#${encodeURIComponent('示例-1')}`)).toContain('二');
    expect((await reader.refusal('doc_detail', { slug: page.slug, heading: 'code' })).code).toBe('NOT_FOUND');
  });
});

test('an old version is for administrators', async () => {
  const page = aPage();
  await maintainer.call('doc_upsert', page);
  await maintainer.call('doc_upsert', { ...page, title: 'Set up', body: 'Newer.' });
  const first = { slug: page.slug, version: 1 };

  expect(await maintainer.call('doc_detail', first)).toMatchObject({
    title: 'Install',
    body: page.body,
    version: 1,
  });
  expect((await reader.refusal('doc_detail', first)).code).toBe('FORBIDDEN');
  expect((await maintainer.refusal('doc_detail', { ...first, version: 3 })).code).toBe('NOT_FOUND');
});
