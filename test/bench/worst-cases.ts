// The readers of members' text, on hostile input at a quarter of its size limit and at the limit.
// Time in proportion to size gives a ratio near 4, and quadratic time one near 16.
import { parseQuery, QUERY_CHARACTERS } from '../../dist/backend/features/search/text/query.js';
import { sanitize } from '../../dist/backend/features/forum/workflows/sanitizer/sanitize.js';
import { hasHiddenText, renderMarkdown } from '../../dist/backend/platform/markdown/index.js';
import { findSecrets } from '../../dist/backend/platform/secrets/index.js';

const fill = (unit: string) => (size: number) => unit.repeat(size / unit.length);
const repeating = (...units: string[]) =>
  Object.fromEntries(units.map((unit) => [JSON.stringify(unit), fill(unit)]));
const SECRET_LIKE = [
  'a',
  'a=',
  'password: ',
  'token a1b2 ',
  'mysql ',
  'get("token",',
  'sk-',
  'eyJa.',
  'https://a:',
  '-----BEGIN PRIVATE KEY-----',
  'Bearer ',
  '?key=',
];

const MARKDOWN = {
  ...repeating('*a ', '**警告：', '[', '[a](', '![', '`a``', '> ', '- ', '@a ', '#1 ', 'http://a.', 'a@b.'),
  ...repeating('# a\n', '- [ ] a\n', '[a]: b\n', '&#', '~~a', 'www.a', 'a/b#1 ', ':a', ':tada: '),
  ...repeating(
    '<a ',
    '<a b="',
    '<a b={',
    '<b></i>',
    '<div>',
    '<div>\n',
    '<table><td>',
    '<!--',
    '<!--\n',
    '<pre>\n',
  ),
  ...repeating('$a', '$a$ ', '$$\n', '> [!NOTE]\n\n', '```mermaid\n```\n'),
  ...repeating(
    '@a/',
    '@请',
    '#1 a',
    ':a:',
    'a*b',
    '[a]()',
    '<b></b>',
    '$$a b',
    '[a]: /b\n',
    '9. a\n',
    '> @a\n',
  ),
  'extra cells': (size: number) => `|a|\n|-|\n${fill('|a|b|\n')(size)}`,
  'open notes': (size: number) => `[^a]: b\n\n${fill('[^')(size)}`,
  'many notes': (size: number) =>
    Array.from({ length: size / 20 }, (_, n) => `[^${n}]\n\n[^${n}]: a\n\n`).join(''),
  'deep tags': (size: number) => `${fill('<b>')(size / 2)}${fill('a #1</b>')(size / 2)}`,
  table: (size: number) => `${fill('|a')(size / 6)}\n${fill('|-')(size / 6)}\n${fill('a\n')(size / 2)}`,
  code: (size: number) => `\`\`\`js\n${fill('f(`${"a"/b/\n')(size)}\n\`\`\``,
  'one line of code': (size: number) => `\`\`\`ts\n${fill('<a<(')(size)}\n\`\`\``,
};
const DOCUMENTS = {
  ...repeating(
    ':::tip\n',
    ':::\n',
    '!!! note\n',
    '=== "a"\n',
    '<Tabs><TabItem>\n',
    '<A/>',
    '{/*',
    '{/*\n\n',
    '{{',
    '){a=b ',
  ),
  ...repeating(
    'import {\n\n',
    'export const a = {\n\n',
    '<script setup>\n\n',
    '## a {#a}\n',
    'a^[b ',
    '```mdx-code-block\n',
  ),
  ...repeating('/// tab | a\n', '///\n', ':material-a:{', '++a+', '[a][', '[[a][b]', 'a\n: b\n\n', ': a\n'),
  ...repeating('==a ', '^^a ', '~a', '^a', '%{', "import a from 'a'\n", 'export default a b\n\n'),
  'a long export': (size: number) => `export const a = [\n\n${fill('1,\n\n')(size)}]`,
  values: (size: number) => `export const a = '${'a'.repeat(300)}'\n\n${fill('{a}')(size)}`,
  abbreviations: (size: number) =>
    Array.from({ length: size / 20 }, (_, n) => `*[a${n}]: b\n`).join('') + fill(' a1a')(size / 2),
  'a long title': (size: number) => `:::tip ${fill('[{ ')(size)}\n\n!!! a ${fill('a "')(size)}b`,
  'marked lines': (size: number) => `\`\`\`text {1-9999}\n${fill('a // [!code ++]\n')(size)}\`\`\``,
};

// The renderer remembers what it has rendered.
let unseen = 0;
const rendering = (forum: boolean) => (text: string) => renderMarkdown(`${unseen++}\n\n${text}`, { forum });

const readers = {
  post: { limit: 60_000, read: rendering(true), cases: MARKDOWN },
  document: { limit: 60_000, read: rendering(false), cases: DOCUMENTS },
  'hidden text': { limit: 60_000, read: hasHiddenText, cases: repeating('👨\u200d', '&#1', '<!--') },
  sanitizer: {
    limit: 500_000,
    read: sanitize,
    cases: {
      ...Object.fromEntries(
        SECRET_LIKE.map((unit) => [
          JSON.stringify(unit),
          (size: number) => JSON.stringify([fill(unit)(size)]),
        ]),
      ),
      'many secrets': (size: number) => `[${fill('{"password":"hunter22"},')(size)}0]`,
      'many nodes': (size: number) => `[${fill('[[[0]]],')(size)}0]`,
      'JSON in strings': (size: number) => `[${fill('"{\\"token\\":\\"a1b2c3d4\\"}",')(size)}0]`,
    },
  },
  'secret finder': { limit: 60_000, read: findSecrets, cases: repeating(...SECRET_LIKE) },
  'query parser': {
    limit: QUERY_CHARACTERS,
    read: parseQuery,
    cases: repeating('"', '"a ', '-', '-a ', 'a', 'aB', 'a.', '连', 'ｆ ', 'y'),
  },
};

/** Processor time, so that other work on the machine does not count. */
async function quickest(read: (text: string) => unknown, text: string) {
  const times = [];
  for (let tries = 0; tries < 5; tries++) {
    const started = process.cpuUsage();
    await read(text);
    const { user, system } = process.cpuUsage(started);
    times.push((user + system) / 1000);
  }
  return Math.min(...times);
}

// Arguments name the readers to try; without any, all are.
const wanted = process.argv.slice(2);
const rows = [];
for (const [reader, { limit, read, cases }] of Object.entries(readers)) {
  if (wanted.length > 0 && !wanted.includes(reader)) continue;
  for (const [input, make] of Object.entries(cases)) {
    const [whole, quarter] = [await quickest(read, make(limit)), await quickest(read, make(limit / 4))];
    rows.push({
      reader,
      input,
      'ms at a quarter': +quarter.toFixed(2),
      'ms at the limit': +whole.toFixed(2),
      ratio: +(whole / quarter).toFixed(1),
    });
  }
}
console.table(rows);
