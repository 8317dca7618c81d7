import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ownSite, startSite, unique, type Person } from '../../support/index.js';
import { aFolder, aPage, filesOf, writeFiles } from '../../documents/manual/pages.js';

const site = ownSite();
let admin: Person;
beforeAll(async () => void (admin = await site.admin()));

const PICTURE = Buffer.from('89504e470d0a1a0a', 'hex');
const load = (folder: string, ...options: string[]) => site.stoa(['docs', 'import', folder, ...options]);
const read = (slug: string, locale = 'en') => admin.call('doc_detail', { slug, locale });
const addressesIn = (html: string) =>
  [...html.matchAll(/(?:href|src)="([^#"][^"]*)"/g)].map(([, address]) => address);

test('a docs folder as a team has it becomes pages, and each file left out is named', async () => {
  const folder = aFolder({
    'README.md': 'How to build these docs.',
    'en/README.md': '# Welcome\n\nStart at [the guide](guide/).',
    'en/guide/index.md': '---\nsidebar_position: 9\nlayout: home\n---\n# Guide\n',
    'en/guide/README.md': 'For maintainers.',
    'en/guide/10-late.md': 'No front matter.',
    'en/guide/2-early.MD':
      '---\nTitle: 2026\nsection: 1\nlast_verified: 2026年3月1日\napplies_to: 1.10\n---\n',
    'en/guide/tls/setup.md':
      '[a](../README.md) [b](../../ops/set%20up.md#步骤) [c](../index.md) [gone](gone.md) [d](/search)\n\n' +
      '![near](img/a.png) ![far](../../../assets/b.png) ![outside](../../../../c.png)',
    'en/guide/tls/img/a.png': PICTURE,
    'assets/b.png': PICTURE,
    'en/ops/setup.md': '---\nprose between rules\n---\n',
    'en/ops/set up.md': 'A space in the name.\n\n## 步骤',
    'zh-CN/guide/tls/setup.md': '\uFEFF---\r\ntitle: 安装\r\n---\r\n![图](img/a.png)\r\n',
    'zh-CN/ops/仅中文.md': '# 仅中文',
    'en/ops/draft.md': '---\ndraft: true\n---\n',
    'en/ops/colon.md': '---\nposition: 1\ntitle: Setup: the end\n---\n',
    'en/ops/gbk.md': Buffer.from('b0b2d7b0', 'hex'),
    'en/ops/huge.md': 'x'.repeat(600_000),
    'en/.git/HEAD.md': '',
  });
  symlinkSync(join(folder, 'README.md'), join(folder, 'en/ops/link.md'));

  const { code, stdout } = await load(folder);

  expect(code).toBe(1);
  expect(stdout.trim().split('\n').sort()).toEqual([
    'Files: 12 created, 0 updated, 0 unchanged, 0 kept, 3 skipped, 3 failed.',
    'If a missing file lies outside this folder, name a folder above both with --root.',
    'Losses: 2 (dead link 1, missing picture 1).',
    expect.stringMatching(/^No sidebar/),
    'en/guide/tls/setup.md:1: dead link: gone.md',
    'en/guide/tls/setup.md:3: missing picture: ../../../../c.png',
    expect.stringMatching(/^failed en\/ops\/colon.md: .* line 3/),
    expect.stringMatching(/^failed en\/ops\/gbk.md: .*UTF-8/),
    expect.stringMatching(/^failed en\/ops\/huge.md: .*524288/),
    expect.stringMatching(/^skipped README.md/),
    expect.stringMatching(/^skipped en\/ops\/draft.md/),
    expect.stringMatching(/^skipped en\/ops\/link.md/),
  ]);
  const { sections } = await admin.call('doc_navigation', { locale: 'en' });
  const listed = (key) =>
    sections.find((section) => section.key === key).items.map(({ slug, title }) => `${slug}: ${title}`);
  expect(listed('general')).toEqual(['index: Welcome']);
  expect(listed('guide')).toEqual([
    'guide: Guide',
    'guide/README: README',
    'guide/2-early: 2026',
    'guide/10-late: 10-late',
    'guide/tls/setup: setup',
  ]);
  expect(await read('guide/2-early')).toMatchObject({ applies_to: '1.10', last_verified: '2026-03-01' });
  expect((await read('ops/setup')).body).toBe('---\nprose between rules\n---\n');
  expect(await read('ops/仅中文')).toMatchObject({ locale: 'zh', title: '仅中文' });
  expect(await read('guide/tls/setup', 'zh')).toMatchObject({
    title: '安装',
    body: '![图](img/a.png)\n',
    outdated: false,
  });

  const addresses = async (slug, locale = 'en') =>
    addressesIn((await admin.call('doc_view', { slug, locale })).html);
  const [readme, spaced, index, search, ...pictures] = await addresses('guide/tls/setup');
  expect([readme, decodeURI(spaced), index, search]).toEqual([
    '/docs/guide/README',
    '/docs/ops/set up#步骤',
    '/docs/guide',
    '/search',
  ]);
  expect(await addresses('index')).toEqual(['/docs/guide']);
  pictures.push(...(await addresses('guide/tls/setup', 'zh')));
  expect(pictures).toHaveLength(3);
  for (const address of pictures) {
    expect(Buffer.from(await (await site.visitor().fetch(address)).arrayBuffer())).toEqual(PICTURE);
  }
});

test('a folder with no language folders is read by file names, and by --locale', async () => {
  const top = unique();
  await load(
    aFolder({ [`${top}/a.md`]: 'One', [`${top}/a.zh-CN.md`]: '[二](b.zh.md)', [`zh/${top}/b.md`]: '二' }),
  );
  await load(aFolder({ [`${top}/c.md`]: '三' }), '--locale', 'zh');

  expect(await read(`${top}/a`)).toMatchObject({ body: 'One', source_locale: 'en' });
  expect((await admin.call('doc_view', { slug: `${top}/a`, locale: 'zh' })).html).toContain(
    `"/docs/${top}/b"`,
  );
  expect(await read(`${top}/c`)).toMatchObject({ body: '三', locale: 'zh' });
});

test('a changed file makes a revision, but overwrites an edit only by force', async () => {
  const slug = `${unique()}/page`;
  const name = `en/${slug}.md`;
  const folder = aFolder({
    [name]: '---\n# Reviewed yearly\nowner: docs\ntitle: Install\n---\nOne',
    [`zh/${slug}.md`]: '一',
  });
  await load(folder);
  await load(writeFiles(folder, { [name]: '---\n# Reviewed yearly\nowner: docs\ntitle: Install\n---\nTwo' }));
  expect(await read(slug)).toMatchObject({ body: 'Two', version: 2 });
  expect(await read(slug, 'zh')).toMatchObject({ version: 1, outdated: true });

  await admin.call('doc_upsert', aPage({ slug, body: 'Edited' }));
  const kept = await load(writeFiles(folder, { [name]: 'Three' }));
  expect(kept).toMatchObject({ code: 0, stdout: expect.stringContaining(`kept ${name}`) });
  expect((await read(slug)).body).toBe('Edited');

  await load(folder, '--force');
  const { diff } = await admin.call('doc_revisions', { slug, since_version: 3 });
  expect(diff).toMatch(/-# Reviewed yearly\n-owner: docs\n[^]*-Edited\n\+Three/);
});

test('a translation catches up by changing with its source, or by naming the source’s version', async () => {
  const slug = `${unique()}/page`;
  const folder = aFolder();
  async function isOutdatedAfter(en: string, zh: string) {
    await load(writeFiles(folder, { [`en/${slug}.md`]: en, [`zh/${slug}.md`]: zh }));
    return (await read(slug, 'zh')).outdated;
  }

  expect(await isOutdatedAfter('One\n', '一\n')).toBe(false);
  expect(await isOutdatedAfter('Two\n', '二\n')).toBe(false);
  expect(await isOutdatedAfter('Three\n', '二\n')).toBe(true);
  expect(await isOutdatedAfter('Three\r\n', '二\r\n')).toBe(true);
  expect(await isOutdatedAfter('Three\r\n', '---\nsource_version: 4\n---\n三')).toBe(false);
});

test('an export, imported by another site, gives the same manual and the same export', async () => {
  const top = unique();
  const chineseFirst = aPage({
    slug: `${top}/index`,
    locale: 'zh',
    title: '先',
    section_title: '专题',
    sources: ['书'],
  });
  await admin.call('doc_upsert', chineseFirst);
  await admin.call('doc_upsert', aPage({ slug: chineseFirst.slug }));
  await admin.call('doc_upsert', { ...chineseFirst, body: '改了' });
  const other = await startSite({ env: { STOA_MANUAL_FOLDER: aFolder() } });
  const [first, second] = [aFolder(), aFolder()];

  await site.stoa(['docs', 'export', first]);
  expect((await other.stoa(['docs', 'import', first])).code).toBe(0);
  await other.stoa(['docs', 'export', second]);

  const textsOf = (folder) =>
    Object.entries(filesOf(folder))
      .map(([name, bytes]) => [name, bytes.toString('latin1')])
      .sort();
  expect(textsOf(second)).toEqual(textsOf(first));
  expect(await other.visitor().call('doc_navigation', { locale: 'zh' })).toEqual(
    await admin.call('doc_navigation', { locale: 'zh' }),
  );
  expect(await other.visitor().call('doc_detail', { slug: chineseFirst.slug })).toMatchObject({
    slug: chineseFirst.slug,
    source_locale: 'zh',
    outdated: true,
    sources: ['书'],
  });

  const { stdout } = await load(
    writeFiles(first, { [`en/${chineseFirst.slug}.md`]: 'Changed after the export' }),
  );
  expect(stdout).toMatch(/1 updated, \d+ unchanged, 0 kept/);
});

test('a folder that cannot be used is named', async () => {
  const refusals = await Promise.all([
    load(join(aFolder(), 'missing')),
    load(aFolder({ 'notes.txt': 'No Markdown here' })),
    load(aFolder({ 'manual.yml': 'sections: [{ title: { french: Non } }]', 'a.md': '' })),
  ]);

  expect(refusals).toMatchObject([
    { code: 1, stderr: expect.stringContaining('missing') },
    { code: 1, stderr: expect.stringContaining('no Markdown file') },
    { code: 1, stderr: expect.stringContaining('manual.yml') },
  ]);
});
