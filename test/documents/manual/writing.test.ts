import { applyPatch } from 'diff';
import { beforeAll, describe, expect, test } from 'vitest';
import { sharedSite, times, unique, type Agent, type Person } from '../../support/index.js';
import { aPage } from './pages.js';

const site = sharedSite();
let admin: Person;
let maintainer: Agent;

beforeAll(async () => {
  admin = await site.admin();
  maintainer = await admin.agent('docs');
});

const write = (page, changes = {}) => maintainer.call('doc_upsert', { ...page, ...changes });
const refuse = (page, changes = {}) => maintainer.refusal('doc_upsert', { ...page, ...changes });

test('only an administrator maintains the manual, and not with a read token', async () => {
  const page = aPage();
  const calls = {
    doc_upsert: page,
    doc_revisions: { slug: page.slug },
    doc_list_untranslated: { locale: 'zh' },
  };
  const [full, ...others] = await Promise.all([
    admin.agent(),
    admin.agent('read'),
    (await site.moderator()).agent(),
  ]);

  for (const [tool, args] of Object.entries(calls)) {
    await full.call(tool, args);
    for (const other of others) expect((await other.refusal(tool, args)).code).toBe('FORBIDDEN');
  }
});

test('unchanged content makes no revision, and what is left out stays', async () => {
  const page = aPage();
  await write(page, { applies_to: '2.x', sources: ['A book'], position: 5 });

  expect(await write(page, { position: 5, applies_to: null })).toMatchObject({ version: 1, changed: false });
  expect(await write(page, { body: 'Download it.\r\n' })).toMatchObject({ version: 1 });
  expect(await write(page, { body: 'New.' })).toMatchObject({
    version: 2,
    applies_to: '2.x',
    sources: ['A book'],
  });
  expect(await write(page, { applies_to: '', sources: [] })).toMatchObject({ applies_to: null, sources: [] });
});

test('of ten edits of one version, one is saved', async () => {
  const page = aPage();
  await write(page, { base_version: 0 });

  const answers = await times(10, (n) =>
    admin.send('doc_upsert', { ...page, body: `Edit ${n}`, base_version: 1 }),
  );

  expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(409)]);
  expect(await refuse(page, { base_version: 0 })).toMatchObject({
    code: 'CONFLICT',
    details: { current_version: 2 },
  });
});

test('ten writers of a new page at once each get a version', async () => {
  const page = aPage();
  const saved = await times(10, (n) => write(page, { body: `Edit ${n}` }));

  expect(saved.map(({ version }) => version).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

test.each([
  ['slug', 'a/../b'],
  ['slug', 'a//b'],
  ['slug', 'a/b/'],
  ['slug', 'page.md'],
  ['slug', 'line\nbreak'],
  ['title', ' '],
  ['body', 'a\0b'],
  ['last_verified', '01/02/2026'],
  ['last_verified', '2026-02-30'],
])('%s %j is refused by name', async (field, value) => {
  expect(Object.keys((await refuse(aPage(), { [field]: value })).details)).toEqual([field]);
});

test('a page is accepted only if it can be read in one result', async () => {
  const page = aPage({ body: 'word '.repeat(100_000) });
  await write(page);

  expect((await maintainer.call('doc_detail', { slug: page.slug })).body).toBe(page.body);
  expect((await refuse(page, { body: 'word '.repeat(105_000) })).code).toBe('PAYLOAD_TOO_LARGE');
  expect((await refuse(page, { body: '# heading\n'.repeat(12_000) })).code).toBe('PAYLOAD_TOO_LARGE');
});

test('a section is named in each language, and a page can be moved from either', async () => {
  const section = unique();
  const [first, second] = [aPage({ section, position: 1 }), aPage({ section, position: 2 })];
  await write(first, { section_title: 'Guides' });
  await write(second);
  const sectionIn = async (locale) =>
    (await maintainer.call('doc_navigation', { locale })).sections.find(({ key }) => key === section);
  expect(await sectionIn('zh')).toMatchObject({
    title: 'Guides',
    items: [{ slug: first.slug }, { slug: second.slug }],
  });

  await write(first, { locale: 'zh', section_title: '指南', position: 3 });

  expect(await sectionIn('en')).toMatchObject({
    title: 'Guides',
    items: [{ slug: second.slug }, { slug: first.slug }],
  });
  expect((await sectionIn('zh')).title).toBe('指南');
});

describe('a translation', () => {
  const isOutdated = async (slug) => (await maintainer.call('doc_detail', { slug, locale: 'zh' })).outdated;
  async function listed(slug, locale = 'zh', cursor?: string) {
    const { items, next_cursor } = await maintainer.call('doc_list_untranslated', {
      locale,
      cursor,
      limit: 3,
    });
    return (
      items.find((item) => item.slug === slug) ??
      (next_cursor ? listed(slug, locale, next_cursor) : undefined)
    );
  }

  test('goes from missing to current to outdated, and back only with source_version', async () => {
    const source = aPage();
    const chinese = { ...source, locale: 'zh', title: '安装', body: '下载。' };
    await write(source);
    expect(await listed(source.slug)).toMatchObject({
      state: 'missing',
      translated_from: null,
      source_version: 1,
    });
    expect(await listed(source.slug, 'en')).toBeUndefined();

    await write(chinese);
    await write(source, { last_verified: '2026/3/1' });
    expect(await isOutdated(source.slug)).toBe(false);
    expect(await listed(source.slug)).toBeUndefined();

    await write(source, { title: 'Set up' });
    await write(chinese, { body: '先下载。' });
    expect(await isOutdated(source.slug)).toBe(true);
    expect(await listed(source.slug)).toMatchObject({
      state: 'outdated',
      translated_from: 1,
      source_version: 3,
    });

    expect(await write(chinese, { body: '先下载。', source_version: 3 })).toMatchObject({
      outdated: false,
      version: 2,
      last_verified: '2026-03-01',
    });
  });

  test('cannot be made from a version that is yet to come', async () => {
    const source = aPage();
    await write(source);

    expect((await refuse(source, { locale: 'zh', source_version: 2 })).details.source_version).toContain('1');
    expect(await listed(source.slug)).toMatchObject({ state: 'missing' });
  });
});

test('the history names who changed what, and its diff leads from the old text to the new', async () => {
  const page = aPage({ body: 'one\ntwo\n' });
  await admin.call('doc_upsert', page);
  await write(page, { body: 'one\n2\n', note: 'Use digits' });

  const history = await maintainer.call('doc_revisions', { slug: page.slug, since_version: 1 });

  expect(history.items).toMatchObject([
    { version: 2, note: 'Use digits', author: { username: admin.username }, by_agent: true },
    { version: 1, note: null, by_agent: false },
  ]);
  expect(applyPatch('---\ntitle: Install\n---\n\none\ntwo\n', history.diff)).toBe(
    '---\ntitle: Install\n---\n\none\n2\n',
  );
  expect((await maintainer.refusal('doc_revisions', { slug: page.slug, locale: 'zh' })).code).toBe(
    'NOT_FOUND',
  );
});

test('a page that was rewritten whole still has a diff', async () => {
  const lines = (word) => Array.from({ length: 3000 }, (_, n) => `${word} ${n}\n`).join('');
  const page = aPage({ body: lines('old') });
  await write(page);
  await write(page, { body: lines('new') });

  const { diff } = await admin.call('doc_compare', { slug: page.slug, from: 1, to: 2 });

  const head = '---\ntitle: Install\n---\n\n';
  expect(applyPatch(head + lines('old'), diff)).toBe(head + lines('new'));
});

test('a restored translation is as current as it was', async () => {
  const page = aPage();
  const zh = { slug: page.slug, locale: 'zh', title: '示例' };
  const restore = async (version) => (await admin.call('doc_restore', { ...zh, version })).outdated;
  await write(page);
  await write(zh, { body: '旧的' });
  await write(page, { body: 'Reworded.' });
  await write(zh, { body: '旧的，改了错字' });
  await write(zh, { body: '新的', source_version: 2 });

  expect([await restore(1), await restore(3), await restore(2)]).toEqual([true, false, true]);
});

test('restoring adds a revision; it and removing take a browser', async () => {
  const page = aPage();
  await write(page);
  await write(page, { body: 'A mistake.' });

  expect(await admin.call('doc_restore', { ...page, version: 1 })).toMatchObject({
    body: page.body,
    version: 3,
  });
  expect((await site.script(maintainer.token).refusal('doc_remove', { slug: page.slug })).code).toBe(
    'FORBIDDEN',
  );
  expect((await site.script(maintainer.token).refusal('doc_restore', { ...page, version: 2 })).code).toBe(
    'FORBIDDEN',
  );
  await admin.call('doc_remove', { slug: page.slug });
  expect((await maintainer.refusal('doc_detail', { slug: page.slug })).code).toBe('NOT_FOUND');
});
