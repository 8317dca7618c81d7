import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Disk } from '../../../dist/backend/features/moving/manual/disk.js';
import { readFolder } from '../../../dist/backend/features/moving/manual/read.js';
import { aFolder } from '../../documents/manual/pages.js';

const limits = { tool_result_bytes: 500_000 };
const pages = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '# Page']));

async function read(
  files: Record<string, string>,
  { below = '', hasRoot = false, assumePublic = false } = {},
) {
  const root = aFolder(files);
  const folder = await readFolder(new Disk(join(root, below), hasRoot ? root : undefined), limits, {
    assumePublic,
  });
  return {
    ...folder,
    paths: folder.pages.map(({ path }) => path),
    bodies: Object.fromEntries(folder.pages.map(({ path, file }) => [path, file.body])),
  };
}

test('what MkDocs or its plugins keep out of sight is left out, whichever folder is named', async () => {
  const files = {
    'base.yml':
      'exclude_docs: |\n  /ops/keys.md   # Not for readers\n  staff/\nplugins: { exclude: { glob: ["*.tmp.md"] } }',
    'mkdocs.yml': 'INHERIT: base.yml\nnot_in_nav: "/ops/o*.md"\nnav: [ops/open.md]\nplugins: { search: {} }',
    ...pages(...['open', 'keys', 'old', 'a.tmp', 'staff/pay', 'beta/x'].map((name) => `docs/ops/${name}.md`)),
    'docs/ops/staff/pay.png': 'picture',
    'docs/ops/beta/.pages': 'hide: true',
    'docs/ops/locked.md': '---\npassword: sample\n---\n# Locked',
  };

  expect(await read(files)).toMatchObject({ paths: ['ops/open.md'], pictures: new Map() });
  expect((await read(files, { below: 'docs' })).paths).toEqual(['ops/open.md']);
  expect((await read(files, { below: 'docs/ops', hasRoot: true })).paths).toEqual(['open.md']);
  expect((await read(files, { assumePublic: true })).paths).toEqual([
    'ops/beta/x.md',
    'ops/old.md',
    'ops/open.md',
  ]);
});

test('exclusions are read from settings that are code, and computed ones raise a doubt', async () => {
  const vitepress = (config: string) =>
    read({
      '.vitepress/config.mts': `import { shared } from './shared.js';\nexport default defineConfig({ ...shared });`,
      '.vitepress/shared.ts': `const notes = ['**/TODO.md'] as const;\n// srcExclude: ['a.md']\n${config}`,
      ...pages('a.md', 'guide/TODO.md', 'internal/deep/b.md'),
    });
  const docusaurus = await read({
    'docusaurus.config.js': `module.exports = { presets: [['classic', { docs: { exclude: ['team/**'] }, blog: { exclude: ['a.md'] } }]] }`,
    ...pages('docs/a.md', 'docs/team/b.md'),
    'docs/c.md': '---\nunlisted: true\n---\n# C',
  });

  const plain = await vitepress(`export const shared = { srcExclude: [...notes, './internal'] };`);
  expect([plain.paths, plain.site.doubt, docusaurus.paths]).toEqual([['a.md'], undefined, ['a.md']]);
  for (const computed of [
    '{ srcExclude: isPublic ? notes : [] }',
    '{ srcExclude: notes }; notes.push("a.md")',
  ])
    expect((await vitepress(`export const shared = ${computed}`)).site.doubt).toBe('.vitepress/shared.ts:3');
});

test('includes are filled in over several lines, with their links, and unknown ones are named', async () => {
  const { bodies, losses } = await read({
    'mkdocs.yml': 'site_name: Sample',
    'README.md':
      'Badges\n<!--a-->\n# About\n\n[Set up](docs/guide/setup.md#run) `[x](docs/index.md)`\n<!--b-->\nLicence',
    'docs/index.md': [
      '# Home\n\n{%\n  include-markdown "../README.md"\n  start="<!--a-->"\n  end=\'<!--b-->\'\n  heading-offset=1\n%}',
      '--8<-- "docs/guide/note.txt"',
      '{* ../src/x.py hl[3] *}',
      '`{* shown as code *}`',
      '::: sample.module',
    ].join('\n\n'),
    'docs/guide/setup.md': '# Set up',
    'docs/guide/note.txt': '[own](setup.md) [from the page](guide/setup.md)',
  });

  expect(bodies['index.md']).toMatch(
    /^# Home\n+## About\n\n\[Set up\]\(\.\/guide\/setup\.md#run\) `\[x\]\(docs\/index\.md\)`\n+\[own/,
  );
  expect(bodies['index.md']).toContain('[own](./guide/setup.md) [from the page](guide/setup.md)');
  expect(losses).toEqual([
    { file: 'docs/index.md', line: 12, kind: 'unknown_include', text: '{* ../src/x.py hl[3] *}' },
    { file: 'docs/index.md', line: 16, kind: 'unknown_include', text: '::: sample.module' },
  ]);
});
