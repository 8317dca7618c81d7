import { rmSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { aPrivateSpace } from '../../forum/spaces/support.js';
import { audit, browse, chromiumPath, see, visit } from '../../support/browser.js';
import { aBug, ownSite, type Person } from '../../support/index.js';
import { aFolder, aPage, writeFiles } from '../../documents/manual/pages.js';

const site = ownSite();
let admin: Person;
let reader: Person;
beforeAll(async () => void ([admin, reader] = [await site.admin(), site.visitor()]));

async function load(folder: string, ...options: string[]) {
  const { code, stdout, stderr } = await site.stoa(['docs', 'import', folder, ...options]);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}
const read = (slug: string, more = {}) => reader.call('doc_detail', { slug, ...more });
const found = async (query: string, more = {}, person = reader) =>
  (await person.call('post_search', { query, ...more })).docs.map(({ slug }) => slug);
const leadOf = async (path: string) => (await reader.fetch(path)).headers.get('location');
const textAt = async (path: string, person = reader) => (await person.fetch(path)).text();
const translated = (tag: string, version: string) => `i18n/${tag}/docusaurus-plugin-content-docs/${version}`;

const SHARED = '# Quokka\n\nThe quokka daemon keeps [the flags](./reference/cli.md).\n\n![](./logo.png)';
const working = {
  'docs/intro.md': SHARED,
  'docs/logo.png': 'new logo',
  'docs/reference/cli.md': '# CLI\n\nRun the wombat command with --third.',
  'docs/soon.md': '# Soon',
  'docusaurus.config.js': '',
  [`${translated('zh-Hans', 'current')}/intro.md`]: '# 短尾矮袋鼠',
};
const versioned = {
  ...working,
  'versions.json': '["v2", "v1"]',
  'versioned_docs/version-v2/intro.md': SHARED,
  'versioned_docs/version-v2/logo.png': 'new logo',
  'versioned_docs/version-v2/reference/cli.md': '# CLI\n\nRun the wombat command with --second.',
  'versioned_docs/version-v1/intro.md': SHARED,
  'versioned_docs/version-v1/logo.png': 'old logo',
  'versioned_docs/version-v1/reference/cli.md': '# CLI\n\nRun the wombat command with --first.',
  'versioned_docs/version-v1/gone.md': '# Gone',
  [`${translated('zh-Hans', 'version-v2')}/intro.md`]: '# 短尾矮袋鼠',
  [`${translated('pt-BR', 'version-v2')}/intro.md`]: '# Começo',
  [`${translated('pt-BR', 'version-v1')}/intro.md`]: '# Começo antigo',
  [`${translated('zh-TW', 'version-v2')}/intro.md`]: '# 短尾矮袋鼠（繁）',
};

test('a site that was imported without releases gains them from a new checkout, and keeps its history', async () => {
  await load(aFolder(working));
  expect(await reader.call('doc_navigation')).not.toHaveProperty('manuals');

  expect(await load(aFolder(versioned))).toMatch(/Release v2, the current one, at \/docs\/ \(en 2, pt-BR 1/);

  expect(await read('reference/cli')).toMatchObject({
    release: 'v2',
    version: 2,
    body: expect.stringContaining('--second'),
  });
  expect(await read('soon')).toMatchObject({ slug: 'next/soon', release: 'next' });
  expect((await read('reference/cli', { release: 'v1' })).body).toContain('--first');
  expect((await read('next/reference/cli')).body).toContain('--third');
  expect((await reader.refusal('doc_detail', { slug: 'gone' })).code).toBe('NOT_FOUND');
  expect((await reader.refusal('doc_detail', { slug: 'intro', release: 'v9' })).message).toContain(
    'v2, next, v1',
  );
  const { sections, manuals } = await reader.call('doc_navigation', { release: '1' });
  expect(sections.flatMap(({ items }) => items.map(({ slug }) => slug))).toEqual([
    'v1/gone',
    'v1/intro',
    'v1/reference/cli',
  ]);
  expect(manuals[0].releases.map(({ name, state }) => `${name} ${state}`)).toEqual([
    'next upcoming',
    'v2 current',
    'v1 older',
  ]);
});

test('an older page links within its release, has its own pictures, and names the current one as canonical', async () => {
  const pictureOf = async (slug) =>
    textAt(/<img [^>]*src="([^"]+)"/.exec((await reader.call('doc_view', { slug })).html)[1]);
  const html = await textAt('/docs/v1/intro');

  expect(html).toContain(`<link rel="canonical" href="${site.url}/docs/intro"`);
  expect(html).toMatch(
    /v1, an older release[^]*href="\/docs\/intro"[^]*href="\/docs\/v1\/reference\/cli">the flags/,
  );
  expect(await Promise.all(['v1/intro', 'intro', 'next/intro'].map(pictureOf))).toEqual([
    'old logo',
    'new logo',
    'new logo',
  ]);
  expect(
    (await reader.call('doc_view', { slug: 'v1/gone' })).switches.releases.map(({ slug }) => slug),
  ).toEqual([undefined, undefined, 'v1/gone']);
  expect(await textAt('/sitemap.xml')).not.toContain('/docs/v1/');
});

test('a page is in any language, and old addresses lead to it', async () => {
  const titles = ['pt-BR', 'pt_br', 'pt', 'zh-Hant', 'zh-CN'].map(
    async (locale) => (await read('intro', { locale })).title,
  );
  expect(await Promise.all(titles)).toEqual(['Começo', 'Começo', 'Começo', '短尾矮袋鼠（繁）', '短尾矮袋鼠']);
  expect(await read('reference/cli', { locale: 'pt-BR' })).toMatchObject({
    locale: 'en',
    requested_locale: 'pt-BR',
  });
  expect((await reader.refusal('doc_detail', { slug: 'intro', locale: 'sv' })).details.locale).toContain(
    'pt-BR',
  );

  const old = [
    '/zh-Hans/docs/intro',
    '/pt-BR/docs/v1/intro',
    '/docs/v2/reference/cli',
    '/docs/gone',
    '/docs/intro.html',
    '/docs/v1',
    '/pt-BR/docs/none',
  ];
  expect(await Promise.all(old.map(leadOf))).toEqual([
    '/docs/intro?lang=zh',
    '/docs/v1/intro?lang=pt-BR',
    '/docs/reference/cli',
    '/docs/v1/gone',
    '/docs/intro',
    '/docs/v1/gone',
    null,
  ]);
  const cookie = (await reader.fetch('/docs/intro?lang=pt-BR')).headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  expect(await (await fetch(`${site.url}/docs/v1/intro`, { headers: { cookie } })).text()).toContain(
    'Começo antigo',
  );
});

test('a text that releases share is stored and indexed once, and outlives a change or removal of its holder', async () => {
  const copies = async () =>
    (
      await site.sql(`SELECT (SELECT count(*)::int FROM document_revisions WHERE encode(content, 'escape') LIKE '%quokka daemon%') AS stored,
      (SELECT count(*)::int FROM search_documents WHERE text LIKE '%quokka daemon%') AS indexed`)
    )[0];
  const hits = () =>
    Promise.all([undefined, 'v1', 'next'].map((release) => found('quokka daemon', { release })));

  expect(await copies()).toEqual({ stored: 1, indexed: 1 });
  expect(await hits()).toEqual([['intro'], ['v1/intro'], ['next/intro']]);
  expect(await found('wombat')).toEqual(['reference/cli']);

  await admin.call('doc_upsert', { slug: 'intro', locale: 'en', title: 'Numbat', body: 'Rewritten.' });
  expect(await hits()).toEqual([[], ['v1/intro'], ['next/intro']]);
  for (const slug of ['intro', 'next/intro']) await admin.call('doc_remove', { slug });
  expect(await hits()).toEqual([[], ['v1/intro'], []]);
  expect(await read('v1/intro')).toMatchObject({ body: SHARED });
  expect(await copies()).toEqual({ stored: 1, indexed: 1 });
  const [{ charged, held }] = await site.sql(`SELECT stored_bytes::int AS charged,
    (SELECT sum(octet_length(content))::int FROM document_revisions) AS held FROM organizations WHERE id = 1`);
  expect(charged).toBe(held);
});

test('another site replaces nothing unless forced, even from the same path, and goes in beside as its own manual', async () => {
  const other = {
    'en/reference/cli.md': '# Commands\n\nDeploy to the cloud.',
    'en/index.md': '# Cloud\n\n[Commands](/reference/cli)',
    'en/logo.png': 'cloud logo',
  };
  const folder = aFolder(versioned);
  await load(folder);
  const before = await reader.call('doc_navigation');
  await load(aFolder(other), '--manual', 'cloud', '--title', 'Cloud guide');

  expect((await reader.call('doc_navigation')).sections).toEqual(before.sections);
  expect((await reader.call('doc_view', { slug: 'cloud/index' })).html).toContain(
    'href="/docs/cloud/reference/cli"',
  );
  expect(await reader.call('doc_navigation', { manual: 'cloud' })).toMatchObject({
    sections: [{ key: 'general' }, { key: 'reference', items: [{ slug: 'cloud/reference/cli' }] }],
    manuals: [{ key: 'main' }, { key: 'cloud', title: 'Cloud guide' }],
  });
  expect([await leadOf('/reference/cli.html'), await leadOf('/docs/cloud')]).toEqual([
    '/docs/cloud/reference/cli',
    '/docs/cloud/index',
  ]);

  const rival = { 'versions.json': '["v7"]', 'docs/x.md': '# X', 'versioned_docs/version-v7/x.md': '# X' };
  expect((await site.stoa(['docs', 'import', aFolder(rival)])).stderr).toMatch(
    /^[^\n]*releases of another site[^\n]*\n?$/,
  );
  rmSync(folder, { recursive: true });
  expect(await load(writeFiles(folder, other))).toMatch(
    /kept en\/reference\/cli.md: Another site[^]*kept en\/logo.png[^]*1 created, 0 updated/,
  );
  expect((await read('reference/cli')).title).toBe('CLI');
  await load(folder, '--force');
  expect((await read('reference/cli')).title).toBe('Commands');
});

test('a later release takes the plain addresses, and an export brings every release back', async () => {
  const kit = (flag: string) => ({
    'a.md': `# Kit\n\nStart the kit with ${flag}.`,
    'same.md': '# Same',
    'kit.png': flag,
  });
  await load(aFolder({ ...kit('one'), 'dropped.md': '# Dropped' }), '--manual', 'kit', '--release', '1.9');
  await load(aFolder(kit('two')), '--manual', 'kit', '--release', '1.10');
  const exported = aFolder();
  expect((await site.stoa(['docs', 'export', exported, '--manual', 'kit'])).stdout).toContain('main, cloud');
  await admin.call('manual_delete', { manual: 'kit' });
  expect((await reader.refusal('doc_detail', { slug: 'kit/a' })).code).toBe('NOT_FOUND');

  await load(exported);

  expect(await read('kit/a')).toMatchObject({ release: '1.10', body: expect.stringContaining('two') });
  expect((await read('kit/a', { release: '1.9' })).body).toContain('one');
  expect([
    await leadOf('/docs/kit/dropped'),
    await textAt('/api/v1/docs/images/en/kit.png?of=kit/1.9/'),
  ]).toEqual(['/docs/kit/1.9/dropped', 'one']);
  expect(await load(exported)).toContain('0 created, 0 updated');
});

test('an administrator freezes today’s pages, with the state of their translations', async () => {
  await admin.call('manual_create', { key: 'desk', title: 'Desk' });
  const page = aPage({ slug: 'desk/guides/setup', body: 'Feed the bandicoot.', section_title: 'How to' });
  await admin.call('doc_upsert', page);
  await admin.call('doc_upsert', { ...page, locale: 'fi', title: 'Asennus' });
  await admin.call('doc_upsert', { ...page, body: 'Feed the bandicoot twice.' });

  expect(await admin.call('manual_release_freeze', { manual: 'desk', name: 'v1' })).toEqual({
    name: 'v1',
    pages: 1,
  });
  await admin.call('doc_upsert', { ...page, body: 'It feeds itself.' });

  expect(await read(page.slug, { release: 'v1' })).toMatchObject({
    slug: 'desk/v1/guides/setup',
    body: expect.stringContaining('twice'),
  });
  expect(await read('desk/v1/guides/setup', { locale: 'fi' })).toMatchObject({
    title: 'Asennus',
    outdated: true,
  });
  expect((await reader.call('doc_navigation', { manual: 'desk', release: 'v1' })).sections[0].title).toBe(
    'How to',
  );
  expect(
    (await reader.call('doc_navigation', { manual: 'desk', release: 'v1', query: 'twice' })).matches,
  ).toMatchObject([{ slug: 'desk/v1/guides/setup' }]);
  for (const name of ['V1', 'guides'])
    expect((await admin.refusal('manual_release_freeze', { manual: 'desk', name })).code).toBe('CONFLICT');
  expect((await admin.refusal('doc_move', { slug: page.slug, to: 'guides/setup' })).details.to).toBeDefined();
});

test.skipIf(!chromiumPath)(
  'a reader switches release, language and manual, and stays on the page',
  async () => {
    const page = await browse(admin, '/docs/reference/cli');
    async function choose(menu: string, choice: string, address: string) {
      await page.getByLabel(`${menu}: `).click();
      await page
        .locator('.switches')
        .getByRole('link', { name: choice })
        .filter({ hasNotText: /AI翻訳|KI-übersetzt/ })
        .click();
      await page.waitForURL(`**${address}`);
    }

    await choose('Release', 'v1', '/docs/v1/reference/cli');
    await see(page, 'v1, an older release');
    await audit(page, 'older-release');
    await choose('Manual', 'Cloud guide', '/docs/cloud/reference/cli');
    await visit(page, '/docs/v1/intro');
    await choose('Language', 'Português', '/docs/v1/intro?lang=pt-BR');
    await see(page, 'Começo antigo');

    await visit(page, '/manual/manuals');
    const desk = page.locator('section', { hasText: '/docs/desk/' });
    await desk.locator('summary', { hasText: 'Freeze' }).click();
    await desk.getByLabel('Name of the release').fill('v2');
    await desk.getByRole('button', { name: 'Freeze as a release' }).click();
    await desk.getByRole('link', { name: 'v2' }).waitFor();
    await audit(page, 'manuals-en');
  },
);

test('a manual of a private space is not there for those who may not read it', async () => {
  const { space, insider } = await aPrivateSpace(admin);
  const files = {
    'en/plan.md': '# Platypus\n\nThe platypus plan. ![](map.png)',
    'sv/plan.md': '# Näbbdjur',
    'en/map.png': 'map',
  };
  await load(aFolder(files), '--manual', 'partners', '--space', space);
  const [outsider, slug] = [await site.member(), 'partners/plan'];
  await admin.call('doc_upsert', aPage({ slug: 'pointer', body: '[Plan](/docs/partners/PLAN)' }));
  const paths = [
    ...[
      '/docs/partners/plan',
      '/docs/partners/plan.md',
      '/docs/partners',
      '/plan.html',
      '/docs?manual=partners',
      '/manual/suggest/partners/plan',
    ],
    ...[
      'pages/partners/plan',
      'images/en/map.png?of=partners/',
      'navigation?manual=partners',
      'navigation?locale=sv',
    ].map((path) => `/api/v1/docs/${path}`),
  ];
  const { id } = await admin.call('post_create', aBug({ body: `See ${site.url}/docs/${slug}` }));
  const named = [insider, outsider].map(async (person) =>
    (await textAt(`/posts/${id}`, person)).includes('>Platypus<'),
  );
  expect(await Promise.all(named)).toEqual([true, false]);
  const lists = [
    '/llms.txt',
    '/docs',
    '/docs/pointer',
    '/api/v1/docs/navigation',
    '/api/v1/docs/navigation?query=platypus',
    '/api/v1/manual/search?query=platypus',
    '/api/v1/posts/search?query=platypus',
    '/api/v1/posts/search?query=platypus&answers=true',
  ];
  const sight = (person: Person) =>
    Promise.all([
      ...paths.map(async (path) => (await person.fetch(path)).status < 400),
      ...lists.map(async (path) => /partners(\/plan|")/.test(await textAt(path, person))),
    ]);

  expect(await sight(insider)).toEqual([...paths, ...lists].map(() => true));
  expect(await sight(outsider)).toEqual([...paths, ...lists].map(() => false));
  expect((await (await insider.agent()).refusal('doc_detail', { slug })).code).toBe('NOT_FOUND');
  expect(await textAt('/sitemap.xml', insider)).not.toContain('partners');
  expect(await outsider.refusal('doc_suggest', { slug, body: 'Mine' })).toEqual(
    await outsider.refusal('doc_suggest', { slug: 'partners/none', body: 'Mine' }),
  );
  const { proposal_id } = await insider.call('doc_suggest', { slug, body: 'Better' });
  expect((await admin.refusal('space_delete', { slug: space })).message).toContain('partners');

  await admin.call('space_update', { slug: space, readers: ['staff'] });
  expect((await insider.refusal('proposal_view', { org: 'manual', proposal_id })).code).toBe('NOT_FOUND');
  await admin.call('manual_update', { manual: 'partners', space: 'none' });
  expect(await found('platypus', {}, outsider)).toEqual([slug]);
});
