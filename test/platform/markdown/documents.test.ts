import { select, selectAll } from 'hast-util-select';
import { fromHtml } from 'hast-util-from-html';
import { toString } from 'hast-util-to-string';
import { expect, test } from 'vitest';
import {
  headingsOf,
  inspectMarkdown,
  plainTextOf,
  renderMarkdown,
} from '../../../dist/backend/platform/markdown/index.js';

const page = async (text) => fromHtml(await renderMarkdown(text), { fragment: true });
const texts = (selector, tree) => selectAll(selector, tree).map((node) => toString(node).trim());

test.each([
  ':::tip Outer\none\n:::warning[Inner]\ntwo\n:::\nthree\n:::\nafter',
  ':::: tip Outer\r\n- one\r\n::: warning Inner\r\ntwo\r\n:::\r\nthree\r\n::::\r\nafter',
  '!!! tip "Outer"\n    one\n\n    !!! warning "Inner"\n\n        two\n\n    three\n\nafter',
  '//// tip | Outer\none\n/// admonition | Inner\n    type: warning\ntwo\n///\nthree\n////\nafter',
])('boxes nest: %j', async (text) => {
  const tree = await page(text);
  expect(texts('.box.green > .box-title', tree)).toEqual(['Outer']);
  expect(texts('.box.green > .box.amber > p', tree)).toEqual(['Inner', 'two']);
  expect(texts('.box.green > p:last-child', tree)).toEqual(['three']);
  expect(toString(tree.children.at(-1))).toBe('after');
});

test('a box folds, and is titled by its kind', async () => {
  const tree = await page('??? note\n    a\n\n???+ tip "Open"\n    b\n\n::: details More\nc\n:::');
  expect(texts('details > summary', tree)).toEqual(['Note', 'Open', 'More']);
  expect(texts('details[open] > p', tree)).toEqual(['b']);
});

test.each([
  '<Tabs>\n  <TabItem value="a" label="npm">\n    ```\n    one\n    ```\n  </TabItem>\n  <TabItem value="Yarn">\n\n    two\n\n  </TabItem>\n</Tabs>',
  '```mdx-code-block\nimport Tabs from "@theme/Tabs";\n\n<Tabs\n  values={[\n    { label: "npm", value: "a" },\n  ]}\n>\n<TabItem value={"a"}>\n```\n\none\n\n```mdx-code-block\n</TabItem>\n<TabItem value="Yarn">two</TabItem>\n</Tabs>\n```',
  '::: code-group\n\n```text [npm]\none\n```\n\n```text [Yarn]\ntwo\n```\n\n:::',
  '=== "npm"\n\n    one\n\n=== "Yarn"\n    two',
  '/// tab | npm\n```text\none\n```\n///\n\n/// tab | Yarn\n\ntwo\n\n///',
])('tabs are one group, and all are in the plain text: %j', async (text) => {
  const tree = await page(text);
  expect(selectAll('.tab-group', tree)).toHaveLength(1);
  expect(texts('.tab-group > label:has(input[checked])', tree)).toEqual(['npm']);
  expect(texts('label + .tab-panel', tree)).toEqual(['one', 'two']);
  expect(plainTextOf(text)).toBe('npm\none\nYarn\ntwo');
});

test('Material’s keys, definitions, abbreviations and icons show, and what cannot is named', async () => {
  const text = [
    'Press ++ctrl+page-up++ in C++ or C++20, over TLS, for `a[i][j]` or b[i][j].',
    ':material-check: yes :material-hammer-wrench:{ .lg } [:octicons-file-code-24:](a.md) [PEP 8][]',
    'Term\n:   Its meaning.',
    '*[TLS]: Transport Layer Security',
  ].join('\n\n');
  const tree = await page(text);

  expect(texts('kbd, dt, dd', tree)).toEqual(['Ctrl', 'Page Up', 'Term', 'Its meaning.']);
  expect(texts('abbr[title="Transport Layer Security"]', tree)).toEqual(['TLS']);
  expect(plainTextOf(text).split('\n', 2)).toEqual([
    'Press Ctrl+Page Up in C++ or C++20, over TLS, for a[i][j] or b[i][j].',
    '✓ yes file code [PEP 8][]',
  ]);
  expect(inspectMarkdown(text).unshown.map(({ construct }) => construct)).toEqual([
    ':material-hammer-wrench:{ .lg }',
    ':octicons-file-code-24:',
    '[PEP 8][]',
  ]);
  expect(plainTextOf('/// tip\n++tab++', { forum: true })).toBe('/// tip\n++tab++');
});

test('a heading takes the anchor that it is given', () => {
  const headings = headingsOf(
    '## b\n## 安装 {#install}\n## Two { #b }\n## `use` <Badge text="new" />\n## Set {a, b}',
  );
  expect(headings.map(({ text, id }) => `${text}|${id}`)).toEqual([
    'b|b-1',
    '安装|install',
    'Two|b',
    'use|use',
    'Set {a, b}|set-a-b',
  ]);
});

test.each([
  '```text title="a.txt" {2}\none\ntwo\n```',
  '``` text title="a.txt" hl_lines="2"\none\ntwo\n```',
  '```text title=a.txt\none\n// highlight-next-line\ntwo\n```',
  '```text [a.txt]\none\ntwo // [!code highlight]\n```',
])('a fence has its title and marked lines: %j', async (text) => {
  const tree = await page(text);
  expect(texts('.code-title, .line.marked', tree)).toEqual(['a.txt', 'two']);
  expect(toString(select('pre', tree))).toBe('one\ntwo\n');
});

test('MDX and Vue code is unseen, and prose that looks like it is kept', () => {
  const code = [
    "import A, { B } from './a';",
    'export const C = () => {\n\n  return 1;\n};',
    '<head>\n  <title>a</title>\n</head>',
    '<script setup>\n\nconst a = 1\n</script>',
    '{/* a\n\nnote */}',
    '<Card title="a">\n\n**Inside** {/* b */}\n\n</Card>',
  ];
  const prose = [
    'import the file from disk',
    'export PATH=/bin',
    'Use <IP> or <your-token>.',
    '<script>a()</script>',
  ];
  expect(plainTextOf([...code, ...prose].join('\n\n'))).toBe(['Inside', ...prose].join('\n'));
});

test('a box keeps a title that has no quotes', async () => {
  const tree = await page('!!! note Read this\n    a\n\n!!! my own kind\n    b\n\n!!! tip inline end\n    c');
  expect(texts('.box-title', tree)).toEqual(['Read this', 'my own kind', 'Tip']);
});

test('marked, lowered and raised text shows in a manual, and is plain in a post', async () => {
  const text = '==very **much**==, 这是==重点==, ^^new^^, CH~3~CH~2~OH, x^2^y^a\\ b^, ~~old~~';
  const tree = await page(text);
  expect(texts('mark, mark > strong, ins', tree)).toEqual(['very much', 'much', '重点', 'new']);
  expect([texts('sub', tree), texts('sup', tree), texts('s', tree)]).toEqual([
    ['3', '2'],
    ['2', 'a b'],
    ['old'],
  ]);
  expect(await renderMarkdown(text, { forum: true })).not.toMatch(/<(mark|ins|sub|sup)/);
});

test('a picture for one colour scheme keeps that, wherever it is stored', async () => {
  const text = '![a](a.png#only-light) <img src="b.png#gh-dark-mode-only"> ![c](c.png)';
  const html = await renderMarkdown(text, { rewrite: () => '/stored' });
  expect(html.match(/only-\w+/g)).toEqual(['only-light', 'only-dark']);
});

test('an exported text is filled in, and what only running the code could give is named', () => {
  const text = [
    "# Version {V}\n\nexport const V = '2.1', next = V + 1;\nexport const app = { name: `*Stoa*`, url: '/a' };",
    "import data from './data.json'\n{app.name} { V } `{V}` <a href={app.url}>here</a>",
    '{next} {data.size} {V.trim()} {props.name} {other}',
  ].join('\n\n');
  expect(plainTextOf(text).split('\n', 2)).toEqual(['Version 2.1', '*Stoa* 2.1 {V} here']);
  expect(inspectMarkdown(text)).toMatchObject({
    links: [{ url: '/a' }],
    unshown: ['{next}', '{data.size}', '{V.trim()}', '{props.name}'].map((construct) => ({
      construct,
      line: 9,
    })),
  });
});

test.each([
  '%{#testing}%',
  '%{ #testing .wide }%',
  '{{#testing}}',
  '{% #testing %}',
  '[#testing]',
  '[[#testing]]',
])('a site may write an anchor as %s', (anchor) => {
  expect(headingsOf(`## 测试 ${anchor}\n## Fixed [#12]\n## Set {a=1}`)).toMatchObject([
    { text: '测试', id: 'testing' },
    { text: 'Fixed [#12]' },
    { text: 'Set {a=1}' },
  ]);
});

test('links, anchors and what could not be shown are named with their lines', () => {
  const text = [
    'See [a](a.md#b){: target="_blank" } and',
    '<a id="here" href="/c">c</a>. `[no](code.md)`',
    '',
    '<img',
    '  src={require("@site/static/d.png").default}',
    '/>',
    '',
    '<Chart data={[1]} />',
    '',
    '<<< @/e.js',
    '',
    '| a |\n| - |\n| ![f](f.png) |',
  ].join('\n');
  expect(inspectMarkdown(text)).toMatchObject({
    anchors: ['here'],
    links: [
      { url: 'a.md#b', kind: 'link', line: 1 },
      { url: '/c', kind: 'link', line: 2 },
      { url: '@site/static/d.png', kind: 'image', line: 4 },
      { url: 'f.png', kind: 'image', line: 14 },
    ],
    unshown: [
      { construct: '<Chart data={[1]} />', line: 8 },
      { construct: '<<< @/e.js', line: 10 },
    ],
  });
});
