import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownSite } from '../../support/index.js';
import { aFolder, writeFiles } from '../../documents/manual/pages.js';

const site = ownSite();
const PICTURE = Buffer.from('89504e470d0a1a0a', 'hex');

const load = (folder: string, ...options: string[]) => site.stoa(['docs', 'import', folder, ...options]);
const read = (slug: string, locale = 'en') => site.visitor().call('doc_detail', { slug, locale });
const lossesIn = (stdout: string) => stdout.split('\n').filter((line) => /^\S+:\d+: /.test(line));

async function addresses(slug: string, locale = 'en') {
  const { html } = await site.visitor().call('doc_view', { slug, locale });
  const found = [...html.replace(/<a [^>]*class="anchor"[^>]*>/g, '').matchAll(/(?:href|src)="([^"]*)"/g)];
  return found.map(([, address]) => decodeURI(address).replace('/api/v1/docs/images/', 'file:'));
}

async function listed(section: string, locale = 'en') {
  const [{ title, items }] = (await site.visitor().call('doc_navigation', { section, locale })).sections;
  return items.map((item) => [title, ...(item.groups ?? []), item.label ?? item.title].join(' > '));
}

test('a Docusaurus site comes in from its root, with its addresses, order, partials and translation', async () => {
  const chinese = 'i18n/zh-Hans/docusaurus-plugin-content-docs/current';
  const root = aFolder({
    'docusaurus.config.js': 'throw new Error("never run")',
    'sidebars.js': 'throw new Error("never run")',
    'README.md': 'How to build the site.',
    'blog/hello.md': 'A post.',
    'static/img/logo.png': PICTURE,
    'static/sample.yaml': 'a: 1',
    'docs/01-learn/_category_.json': '{\n\t"label": "Learn",\n\t"link": {"type": "generated-index"},\n}',
    'docs/01-learn/10-later.md': '---\nid: afterwards\nsidebar_label: Then\n---\n# Later\n\n## Step 2.1',
    'docs/01-learn/2-first.mdx': [
      '---\ndescription: Begin here.\n---',
      "import Warning from './_warning.mdx';",
      '# First',
      '<Warning tool="make" />',
      '[a](./10-later.md#step-21) [b](afterwards) [c](/docs/elsewhere) [d](/docs/category/learn) [e](/sample.yaml)',
      '<img src={require("@site/static/img/logo.png").default} />',
      '[gone](./gone.md) [f](./10-later.md#nowhere) ![lost](/img/lost.png)',
    ].join('\n\n'),
    'docs/01-learn/_warning.mdx': 'Install {props.tool} first.\n\n[up](../nothing.md)',
    'docs/01-learn/deep/_category_.yml': 'label: In depth\nposition: 5',
    'docs/01-learn/deep/moved.md': '---\nslug: /elsewhere\n---\n# Moved',
    'docs/01-learn/secret.md': '+++\ndraft = true\n+++\nNot yet.',
    'docs/reference/mcp.md': '# Our own MCP server',
    [`${chinese}.json`]: '{"sidebar.docs.category.Learn": {"message": "学习"}}',
    [`${chinese}/01-learn/2-first.mdx`]: '# 第一步\n\n![标志](../../../../../static/img/logo.png)',
    'i18n/fr/docusaurus-plugin-content-docs/current/01-learn/2-first.mdx': '# Un',
  });

  const [imported, checked] = await Promise.all([load(root), site.stoa(['docs', 'check', root])]);

  expect([imported.code, checked.code]).toEqual([0, 1]);
  expect(imported.stdout).toMatch(/sidebars.js is code[^]*docs: blog[^]*fr 1/);
  expect(lossesIn(imported.stdout)).toEqual([
    'docs/01-learn/_warning.mdx:3: dead link: ../nothing.md',
    'docs/01-learn/2-first.mdx:15: dead link: ./gone.md',
    'docs/01-learn/2-first.mdx:15: dead anchor: ./10-later.md#nowhere',
    'docs/01-learn/2-first.mdx:15: missing picture: /img/lost.png',
  ]);
  expect(lossesIn(checked.stdout)).toEqual(lossesIn(imported.stdout));
  expect(await listed('learn')).toEqual(['Learn > First', 'Learn > In depth > Moved', 'Learn > Then']);
  expect((await listed('learn', 'zh'))[0]).toBe('学习 > 第一步');
  expect((await read('learn/first')).body).toContain('Install make first.');
  expect((await site.visitor().call('doc_view', { slug: 'learn/first' })).description).toBe('Begin here.');

  const links = await addresses('learn/first');
  expect(links.slice(0, 4)).toEqual([
    '/docs/learn/afterwards#step-21',
    '/docs/learn/afterwards',
    '/docs/elsewhere',
    '/docs/learn/first',
  ]);
  const files = [...links.slice(4, 6), ...(await addresses('learn/first', 'zh'))];
  const answers = await Promise.all(
    files.map((file) => site.visitor().fetch(file.replace('file:', '/api/v1/docs/images/'))),
  );
  expect(await Promise.all(answers.map(async (answer) => Buffer.from(await answer.arrayBuffer())))).toEqual([
    Buffer.from('a: 1'),
    PICTURE,
    PICTURE,
  ]);
  expect(answers[0].headers.get('content-disposition')).toContain('attachment');
});

test('the site’s pages lead, and one of Stoa’s gives its address up without being lost', async () => {
  await site.stop();
  await site.start();
  const { sections } = await site.visitor().call('doc_navigation', { locale: 'zh' });

  expect(sections.map(({ key }) => key)).toEqual(['learn', 'reference', 'stoa']);
  expect(sections[2].items[0]).toMatchObject({ slug: 'start/what-is-stoa', groups: ['入门'] });
  expect(await read('reference/mcp', 'zh')).toMatchObject({ title: 'Our own MCP server', locale: 'en' });
  expect((await read('stoa/reference/mcp')).body).toContain('doc_upsert');
});

test('a MkDocs site follows its nav, its languages, its anchors and its snippets', async () => {
  const root = aFolder({
    'mkdocs.yml': `\uFEFFnav:
  - 运维:
      - 网络: ops/net.md
      - 安全:
          - ops/ports.md
  - 联系: contact.md
draft_docs: |
  ops/wip-*.md
markdown_extensions:
  - pymdownx.snippets
  - pymdownx.emoji: { emoji_index: !!python/name:material.extensions.emoji.twemoji }
plugins:
  - markdownextradata: {}
  - redirects: { redirect_maps: { old/network.md: ops/net.md } }
  - i18n:
      languages:
        - { locale: zh, default: true }
        - { locale: en, nav_translations: { 运维: Operations, 安全: Security } }
extra: { version: 1.10 }
`.replaceAll('\n', '\r\n'),
    '.env': 'SECRET=1',
    '.snippets/run.sh': 'skip\n# --8<-- [start:run]\nrun --now\n# --8<-- [end:run]\n',
    'docs/contact.md': '# 联系我们',
    'docs/ops/wip-next.md': '# 草稿',
    'docs/ops/net.md':
      '# 网络 {{ version }}\n\n## 子网\n\n## 路由\n\n```sh\n--8<-- ".snippets/run.sh:run"\n```\n\n--8<-- ".env"\n\n--8<-- "../../../etc/hostname"',
    'docs/ops/net.en.md': '# Network\n\n[ports](ports.en.md/#open-a-port)',
    'docs/ops/ports.md': '# 端口\n\n[路由](net.md#_2) [子网](../net/#_1)',
    'docs/ops/ports.en.md': '# Ports\n\n## Open a port',
    'docs/ops/ports.fr.md': '# Les ports',
  });
  // As an earlier release read it: Chinese as English, and everything under docs/.
  const earlier = aFolder({ 'docs/contact.md': '# 联系我们', 'manual.yml': '' });
  await load(earlier);

  const { code, stdout } = await load(root);

  expect(code).toBe(0);
  expect(lossesIn(stdout)).toEqual([
    'docs/ops/net.md:11: missing include: .env',
    'docs/ops/net.md:13: missing include: ../../../etc/hostname',
  ]);
  expect(stdout).toMatch(/skipped docs\/ops\/wip-next.md/);
  expect((await read('ops/ports', 'fr')).title).toBe('Les ports');
  expect(await listed('ops')).toEqual(['Operations > Network', 'Operations > Security > Ports']);
  expect(await listed('ops', 'zh')).toEqual(['运维 > 网络', '运维 > 安全 > 端口']);
  expect(await read('old/network', 'zh')).toMatchObject({
    slug: 'ops/net',
    title: '网络 1.10',
    source_locale: 'zh',
    body: expect.stringContaining('```sh\nrun --now\n```'),
  });
  expect(await addresses('ops/ports', 'zh')).toEqual(['/docs/ops/net#路由', '/docs/ops/net#子网']);
  expect(await addresses('ops/net')).toEqual(['/docs/ops/ports#open-a-port']);
  expect(await read('docs/contact')).toMatchObject({ slug: 'contact', locale: 'zh' });
});

test('a VitePress site gets its home page, its includes and, when asked, its pictures from elsewhere', async () => {
  let asked = 0;
  const server = createServer((request, response) => {
    asked++;
    response.writeHead(request.url === '/badge' ? 200 : 404, { 'content-type': 'image/png' }).end(PICTURE);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const root = aFolder({
    'docs/.vitepress/sidebar.json': JSON.stringify([
      { text: 'Tour', base: '/tour/', items: [{ text: 'Begin', link: 'b' }, { link: 'a.html' }] },
    ]),
    'docs/index.md':
      '---\nlayout: home\nhero:\n  name: Sample\n  actions:\n    - { text: Go, link: /tour/a#_1-set-up }\n---\n',
    'docs/tour/a.md': `# A {#top-of-a}\n\n## 1. Set up\n\n<<< @/../src/main.ts#use{1} [main]\n\n![](${origin}/badge) ![](${origin}/gone)`,
    'docs/tour/b.md': '# B\n\nSaid: <!--@include: ./part.txt{2,}-->!',
    'docs/tour/part.txt': 'one\ntwo\n',
    'docs/zh/tour/a.md': '# 甲 {#top-of-a}',
    'docs/ja/tour/a.md': '# あ',
    'src/main.ts': 'no();\n  // #region use\n  yes();\n  // #endregion use\n',
  });
  const docs = join(root, 'docs');

  const guarded = await load(docs, '--fetch-files');
  expect(asked).toBe(0);
  expect(guarded.stdout).toMatch(/private network[^]*tour\/a.md:5: missing include[^]*--root/);

  writeFiles(root, { 'docs/tour/b.md': '# B\n\nSay: <!--@include: ./part.txt{2,}-->!' });
  const { stdout } = await site.stoa(['docs', 'import', docs, '--root', root, '--fetch-files'], {
    STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.1/32',
  });

  expect(lossesIn(stdout)).toEqual([`tour/a.md:7: picture on another site: ${origin}/gone`]);
  expect(await listed('tour')).toEqual(['Tour > Begin', 'Tour > A']);
  expect((await read('tour/a')).body).toContain('```ts{1} [main]\nyes();\n```');
  expect((await read('tour/b')).body).toContain('Say: two!');
  expect((await read('tour/a', 'zh')).title).toBe('甲');
  expect(await addresses('index')).toEqual(['/docs/tour/a#1-set-up']);
  expect(await addresses('tour/a')).toEqual([expect.stringMatching(/^file:.*\.png$/), `${origin}/gone`]);
  expect((await read('tour/a', 'ja')).title).toBe('あ');
});

test('a page that was moved stays where it is when its file comes again', async () => {
  const admin = await site.admin();
  const files = {
    'manual.yml': '',
    'wiki/a.md': '[b](b.md) ![p](p.png)',
    'wiki/b.md': '[a](a.md)',
    'wiki/p.png': PICTURE,
  };
  await load(aFolder(files));
  await admin.call('doc_move', { slug: 'wiki/a', to: 'far/away/a' });

  await load(aFolder({ ...files, 'wiki/a.md': `${files['wiki/a.md']} Changed.` }));

  expect(await read('wiki/a')).toMatchObject({ slug: 'far/away/a', version: 2 });
  expect(await addresses('far/away/a')).toEqual(['/docs/wiki/b', 'file:en/wiki/p.png']);
  expect(await addresses('wiki/b')).toEqual(['/docs/far/away/a']);
  const { code, stdout } = await site.stoa(['docs', 'check']);
  expect(code).toBe(1);
  expect(stdout).toContain('zh/ops/net.md:11: cannot be shown: --8<--');
  expect(lossesIn(stdout).filter((line) => !/learn|tour|ops/.test(line))).toEqual([]);
});

test('pages get the sidebar’s names and the rewritten addresses, and one that is excluded later goes', async () => {
  const config = (more: string) =>
    `export default { rewrites: { 'pkg/:name/src/:rest*': 'kit/:name/:rest*' }, ${more} }`;
  const root = aFolder({
    '.vitepress/config.ts': config(''),
    '.vitepress/sidebar.json': JSON.stringify([
      { text: 'Kit', items: [{ text: 'The API', link: '/kit/a/api' }] },
    ]),
    'pkg/a/src/api.md':
      'See [b](../b/use#install) and [c](../b/more#extra).\n\n<!--@include: ../../b/part.txt-->',
    'pkg/b/part.txt': '[use](./src/use.md)',
    'pkg/b/src/use.md': '# Use\n\n## Install\n\n## Run',
    'pkg/b/src/more.md': '# More\n\n## First\n\n## Extra',
    'zh/kit/b/use.md':
      '# 使用\n\n## 安装\n\n## 运行\n\n[装](#install) [多](./more#extra) [跑](/kit/b/use#run) [无](#none)',
    'zh/kit/b/more.md': '# 更多\n\n## 第一',
    'kit/plans.md': '# Plans',
  });

  expect(lossesIn((await load(root)).stdout)).toEqual(['zh/kit/b/use.md:7: dead anchor: #none']);
  expect(await read('pkg/a/src/api')).toMatchObject({ slug: 'kit/a/api', title: 'The API' });
  expect(await addresses('kit/a/api')).toEqual([
    '/docs/kit/b/use#install',
    '/docs/kit/b/more#extra',
    '/docs/kit/b/use',
  ]);
  expect(await addresses('kit/b/use', 'zh')).toEqual([
    '#安装',
    '/docs/kit/b/more?lang=en#extra',
    '/docs/kit/b/use#运行',
    '#none',
  ]);
  expect((await read('kit/plans')).title).toBe('Plans');

  writeFiles(root, { '.vitepress/config.ts': config('srcExclude: hidden()') });
  expect(await load(root)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('config.ts:1 may keep'),
  });
  writeFiles(root, { '.vitepress/config.ts': config(`srcExclude: ['**/plans.md', 'zh/**/more.md']`) });
  expect((await load(root)).stdout).toMatch(/skipped zh\/kit\/b\/more.md: .*still shown/);
  expect((await site.visitor().refusal('doc_detail', { slug: 'kit/plans' })).code).toBe('NOT_FOUND');
});

test.each([
  [
    'VitePress excludes',
    'vite',
    {
      '.vitepress/config.ts': `export default { srcExclude: ['**/plans.md'] }`,
      'vite/open.md': '# Open',
      'vite/plans.md': '# Plans',
    },
  ],
  [
    'Docusaurus does not list',
    'saurus',
    {
      'docusaurus.config.js': 'module.exports = {}',
      'docs/saurus/open.md': '# Open',
      'docs/saurus/plans.md': '---\nunlisted: true\n---\n# Plans',
    },
  ],
])('a page that %s stays out of sight', async (_, section, files) => {
  await load(aFolder(files));

  const [{ items }] = (await site.visitor().call('doc_navigation', { section, locale: 'en' })).sections;
  expect(items.map(({ title }) => title)).toEqual(['Open']);
  expect((await site.visitor().refusal('doc_detail', { slug: `${section}/plans` })).code).toBe('NOT_FOUND');
});
