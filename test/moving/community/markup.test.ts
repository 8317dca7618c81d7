import { expect, test } from 'vitest';
import { discourseToMarkdown } from '../../../dist/backend/features/moving/community/markup/discourse.js';
import { jiraToMarkdown } from '../../../dist/backend/features/moving/community/markup/jira.js';

const names = {
  person: (id: string) => id,
  attachment: (name: string) => (name === 'a b.png' ? 'https://j.example/a b.png' : undefined),
};

test.each([
  [
    '*bold* _it_ -gone- +new+ x{^}2{^} {{a_*b*}} f{*}oo{*}',
    '**bold** *it* ~~gone~~ <ins>new</ins> x<sup>2</sup> `a_*b*` f**oo**',
  ],
  ['这是*重点*内容', '这是**重点**内容'],
  ['Map<K,V> a_b_c 2*3 run -x -y --all <em> $a $b', 'Map<K,V> a_b_c 2\\*3 run -x -y --all \\<em> $a $b'],
  ['{{{}key{}}}. {color:red}Red{color} (/)', '`key`. Red ✅'],
  ['See {code:java}a *b*\n```{code} end', 'See\n\n````java\na *b*\n```\n````\n\nend'],
  ['{noformat}\n{code}x\n{noformat}', '```\n{code}x\n```'],
  ['{panel:title=T}\n{quote}a{quote}\n{panel}', '> **T**\n>\n> > a'],
  ['{warning}Hot{warning}', '> [!WARNING]\n> Hot'],
  [
    'h3. T\n# a\n#* b\n# c\n\nbq. q\n----\n    > text',
    '### T\n\n1. a\n   - b\n1. c\n\n> q\n\n---\n\n\\> text',
  ],
  [
    '||A||B||\n|[x|https://e.example]|{{a|b}}|',
    '| A | B |\n| --- | --- |\n| [x](https://e.example) | `a\\|b` |',
  ],
  ['|a|b|', '|  |  |\n| --- | --- |\n| a | b |'],
  ['[INFO] [https://e.example/a_b_] [~jo]', '[INFO] <https://e.example/a_b_> @jo'],
  [
    '!a b.png|width=3! [^lost.log] Wow! Really!',
    '![a b.png](https://j.example/a%20b.png) 📎 lost.log Wow! Really!',
  ],
])('Jira: %j', (markup, markdown) => {
  expect(jiraToMarkdown(markup, names)).toBe(markdown);
});

test.each([
  ['[quote="jo, post:2, topic:5"]\nA\n[quote]\nB\n[/quote]\n[/quote]\nC', '> **jo:**\n>\n> A\n>\n> > B\n\nC'],
  ['[quote]\n```\n[/quote]\n```\n[/quote]', '> ```\n> [/quote]\n> ```'],
  ['[details="Log"]\nText\n[/details]', '<details><summary>Log</summary>\n\nText\n\n</details>'],
  ['It is [spoiler]him[/spoiler]', 'It is\n\n<details><summary>Spoiler</summary>\n\nhim\n\n</details>'],
  ['[date=2024-03-01 time=14:00:00 timezone="Europe/Paris"]', '2024-03-01 14:00:00 (Europe/Paris)'],
  ['[date-range from=2024-03-01T10:00:00 to=2024-03-02]', '2024-03-01 10:00:00 – 2024-03-02'],
  ['![a|690x388, 50%](upload://abc.png)', '![a](https://f.example/uploads/short-url/abc.png)'],
  [
    '[a.log|attachment](upload://z.log) (2 KB)',
    `[a.log](https://cdn.example/original/1X/${'23'.padStart(40, '0')}.log) (2 KB)`,
  ],
  ['[poll type=regular]\n* A\n* B\n[/poll]', '* A\n* B'],
  [
    '[b]a[/b] [url=https://e.example]b[/url] `[b]c[/b]` a[i] [quote](/x)',
    '<b>a</b> [b](https://e.example) `[b]c[/b]` a[i] [quote](https://f.example/x)',
  ],
  ['[code]\n[b]a[/b]\n[/code]', '```\n[b]a[/b]\n```'],
])('Discourse: %j', (raw, markdown) => {
  const cooked = `<a href="//cdn.example/original/1X/${'23'.padStart(40, '0')}.log">`;
  expect(discourseToMarkdown(raw, cooked, 'https://f.example')).toBe(markdown);
});
