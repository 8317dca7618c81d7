// A reader never loses typed words without a sign. The plain text is what a reader sees and what search reads.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  hasHiddenText,
  inspectMarkdown,
  plainTextOf,
  renderMarkdown,
} from '../../../dist/backend/platform/markdown/index.js';
import { formulas, posts } from './real-posts.js';

const forum = { forum: true };
const seen = (text) => plainTextOf(text, forum);

const LOOKALIKES = [
  'stoa add <a file name> now',
  'copy <source path> to <table name>, <hr team> or <a name>',
  '<div element> is wrong',
  'if a<b and c>d',
  'an empty <div></div>, <span class="x"></span> or <b/>',
  '<source src="film.mp4"> and <a href="page">here</a>',
  '[ERROR]: timeout',
  '[WARN]: retrying (twice)',
  '[INFO]: https://example.com/health',
  '[ERROR]: /var/log/a',
  'handlers[0](event) and calls[1]()',
  '$5 or 10$',
  '$5-10$, $5或10$, $PROJECT_DIR$ and $x=5%+y$',
  'pid is $$ and then echo $$',
  '$$ is the pid, so kill $$',
  'std::thread::join and a::b::c',
  '2*3*4 is a*(b+c)*d, and 2**8 or 3**2',
  'see __init__.py in src/*/a/*/b',
];

test.each(LOOKALIKES)('%j is shown as it was typed', (text) => expect(seen(text)).toBe(text));

test.each([
  ['use <b> for <b>bold</b>', 'use <b> for bold'],
  ['- the <li> is wide\n\n| a |\n| - |\n| its <td> too |', 'the <li> is wide\na\nits <td> too'],
  ['> | a | b |\n> | - | - |\n> | x | y || z |', 'a\nb\nx\ny || z'],
  ['```TypeError: no such file\nat main\n```', 'TypeError: no such file\nat main'],
  ['404. missing\n500. broken', '404. missing\n500. broken'],
  ['1. one\n1. two', 'one\ntwo'],
  ['[^0-9]: no digit', '[^0-9]:\nno digit'],
  ['[](https://example.com/a)', '[](https://example.com/a)'],
  ['[a]\n\n[a]: https://one.test\n[a]: https://two.test', 'a\n[a]: https://two.test'],
  ['[ERROR]: /var/log/a\n[ERROR] again', '[ERROR]: /var/log/a\n[ERROR] again'],
  [
    ':tada::tada: *un*safe, *many*(most), __bold__ and [a][b]\n\n[b]: /docs',
    '🎉🎉 unsafe, many(most), bold and a',
  ],
])('%j reads %j', (text, words) => expect(seen(text)).toBe(words));

test('words that are nested too deep are still there', () => {
  expect(seen(`${'> '.repeat(120)}deep\n\n${'- '.repeat(60)}deeper\n\nafter`)).toMatch(
    /deep\n.*deeper\nafter/,
  );
});

test('a percentage does not end a formula', async () => {
  await expect
    .poll(() => renderMarkdown('$$\n50% \\cdot z\n$$', forum), { timeout: 30_000 })
    .toContain('<mi>z</mi>');
}, 40_000);

const aPost = fc.nat(posts.length - 1).map((index) => posts[index]);
const places = (text, pattern) => [...text.matchAll(pattern)].map(({ index }) => index);

test('a word typed anywhere in a real post is seen, unless it is in a comment that is flagged', () => {
  // A tag with values, and the title of a link, are markup whatever else they hold.
  const MARKUP = /<\w+\s[^<>]*=[^<>]*>|\]\([^()]*"[^()]*\)/g;
  const property = fc.property(aPost, fc.array(fc.nat(), { minLength: 10, maxLength: 10 }), (post, picks) => {
    const gaps = [0, ...places(post, /[ >|]|$/gm)];
    const chosen = [...new Set(picks.map((pick) => gaps[pick % gaps.length]))].sort((a, b) => b - a);
    const typed = chosen.reduce((text, at) => `${text.slice(0, at)} word${at}x${text.slice(at)}`, post);
    const shown = seen(typed) + (typed.match(MARKUP) ?? []).join();
    const flagged = hasHiddenText(typed) ? (typed.match(/<!--[^]*?-->/g) ?? []).join() : '';
    expect(chosen.filter((at) => !(shown + flagged).includes(`word${at}x`))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 600, endOnFailure: true });
});

test('a look-alike above a real post stays as it was typed, and takes nothing from the post', () => {
  const property = fc.property(aPost, fc.constantFrom(...LOOKALIKES), (post, lookalike) => {
    expect(seen(`${lookalike}\n\n${post}`)).toBe(`${lookalike}\n${seen(post)}`.trim());
  });
  fc.assert(property, { seed: 7, numRuns: 300, endOnFailure: true });
});

test('real formulas are still formulas', () => {
  const all = [...new Set(['x^2', 'a b', '2', 'ra_1, ra_2', 'n \\log n', 'f(x) = ax + b', ...formulas])];
  const missed = all.filter((tex) => seen(`So $${tex}$ holds.`) !== `So ${tex.replace(/\s+/g, ' ')} holds.`);
  expect(missed.length, missed.join('\n')).toBeLessThanOrEqual(all.length / 50);
});

test.each([
  'export default is',
  'export default is the keyword that names the main export.',
  'export function names must differ',
  'export const a = 1 is how it is written',
  'export * means all',
  '!!! this is important',
  '??? what happened',
  '[ERROR]: timeout',
  'if (a){b=1} or /users/{id}',
  'a==b and c==d, ~/a:~/b, 1~3天或5~7天, HEAD~1..HEAD~2, x^2+y^2, a^n+b^n, ^1.2||^2.0',
])('in the manual, %j is shown as it was typed', (text) => {
  expect(plainTextOf(text)).toBe(text);
  expect(inspectMarkdown(text).unshown).toEqual([]);
});
