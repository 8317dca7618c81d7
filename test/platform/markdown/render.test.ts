import { describe, expect, test } from 'vitest';
// The built module, because the typesetter's thread runs from its own built file.
import {
  excerptOf,
  hasHiddenText,
  headingsOf,
  linksOf,
  mentionsOf,
  plainTextOf,
  renderMarkdown,
} from '../../../dist/backend/platform/markdown/index.js';

const post = (text, options = {}) => renderMarkdown(text, { forum: true, ...options });

describe('writing', () => {
  test('emphasis closes beside Chinese punctuation', async () => {
    expect(await post('**警告：**先备份')).toBe('<p><strong>警告：</strong>先备份</p>');
  });

  test('Chinese punctuation ends a bare address, and a file name is no address', async () => {
    expect(linksOf('见https://example.com/a，然后读 README.md')).toEqual([
      { url: 'https://example.com/a', kind: 'link' },
    ]);
  });

  test('tables align by class and task lists are labelled checkboxes', async () => {
    const html = await post('| a |\n| -: |\n| 1 |\n\n- [x] done\n- [ ] next\n- \\[x] text');
    expect(html).toContain('<td align="right">1</td>');
    expect(html).toContain('<label><input type="checkbox" disabled checked>done</label>');
    expect(html).toContain('<label><input type="checkbox" disabled>next</label>');
    expect(html).toContain('<li>[x] text</li>');
  });

  test('code is coloured by class, and an unknown language stays plain', async () => {
    const text = '```js\nconst a = "<b>";\n```\n```constructor\nconst <i>\n```';
    await expect
      .poll(() => post(text), { timeout: 30_000 })
      .toContain('<span class="hl-keyword">const</span>');
    expect(await post(text)).toContain('<span class="hl-string">"&lt;b>"</span>');
    expect(await post(text)).toContain('<code>const &lt;i>\n</code>');
  }, 40_000);

  test('a post keeps its line breaks and a manual page does not', async () => {
    expect(await post('a\nb')).toBe('<p>a<br>\nb</p>');
    expect(await renderMarkdown('a\nb')).toBe('<p>a\nb</p>');
  });

  test('plain text has the words and none of the markup', () => {
    expect(plainTextOf('# Title\n\n**Bold** [link](/a) `code`\nnext')).toBe('Title\nBold link code next');
  });
});

describe('headings', () => {
  test.each(['\n', '\r\n'])('repeated and Chinese headings get their own anchors and lines (%j)', (eol) => {
    const text = ['## 示例', 'one', '### 🚀', '```', '## code', '```', '## 示例', 'two'].join(eol);
    expect(headingsOf(text)).toEqual([
      { level: 2, text: '示例', id: '示例', start: 0, end: 6 },
      { level: 3, text: '🚀', id: 'section', start: 2, end: 6 },
      { level: 2, text: '示例', id: '示例-1', start: 6, end: 8 },
    ]);
  });

  test('the page shows those anchors, below its h1 and skipping no level', async () => {
    const html = await renderMarkdown('# A\n#### 示例\n#### 示例');
    expect(html.match(/<h\d id="[^"]*"/g)).toEqual(['<h2 id="a"', '<h3 id="示例"', '<h3 id="示例-1"']);
    expect(await post('### Steps')).toBe('<h2>Steps</h2>');
  });
});

describe('@name and #123', () => {
  test('are links in text, Chinese included', async () => {
    expect(await post('请@Ada，看#12。')).toBe(
      '<p>请<a class="mention" href="/u/Ada">@Ada</a>，看<a href="/posts/12">#12</a>。</p>',
    );
    expect((await post('#1/#2 crash (again), #3 [bug]')).match(/\/posts\/\d/g)).toHaveLength(3);
  });

  test.each([
    ['@Ada, (@li_wei) and @ada.', ['ada', 'li_wei']],
    ['cc @ana/@ben/@张三 cc/@cy @di/ _@ed_', ['ana', 'ben', '张三', 'cy', 'di', 'ed']],
    ['@mira.sample, @jo.li.discourse. @ada.github.io @example.com', ['mira.sample', 'jo.li.discourse']],
    ['@jürgen @さくら', ['jürgen', 'さくら']],
    ['> @ana wrote\n> to @ben\n@cy, do you agree?', ['cy']],
    ['- > @ana\n\n<blockquote>@ben</blockquote>\n\n> [!NOTE]\n> @cy', ['cy']],
  ])('%j mentions %j', (text, names) => expect(mentionsOf(text)).toEqual(names));

  test.each([
    '`@admin #12`',
    '```\n@admin #12\n```',
    '    @admin #12',
    '\\@admin \\#12',
    'me@admin.test @admin/package owner/repo#12 #12ab34',
    '[@admin #12](/docs)',
    'medium.com/@admin node_modules/@types @SuppressWarnings("all")',
    '#1  0x00007f30 in main ()\n#2 0x7f30\n#3  run (n=1) at a.c:7\nframe #4: 0x10',
    '#1 /var/www/a.php(12): f()\n#2 {main}\n#5 [2/4] RUN make\n#5 0.312 cc\n#5 DONE 0.4s',
    'color: #333; "background":"#123456", in step #2 on Linux #1 SMP',
  ])('are left alone in %j', async (text) => {
    expect(await post(text)).not.toMatch(/href="\/(u|posts)\//);
    expect(mentionsOf(text)).toEqual([]);
  });
});

describe('links and images', () => {
  test('only the site’s own images are loaded', async () => {
    const text =
      '![a](https://forum.test/a.png) ![b](https://forum.test.example/b.png) ![c](//example.com/c)';
    const html = await post(text, { origin: 'https://forum.test' });
    expect(html.match(/src="[^"]*"/g)).toEqual(['src="/a.png"']);
    expect(html).toContain(
      '<a href="https://forum.test.example/b.png" rel="noreferrer" class="picture-link">b</a>',
    );
  });

  test('nofollow marks only links that leave the site', async () => {
    const text = '[a](https://example.com) [b](/docs)';
    expect((await post(text, { nofollow: true })).match(/nofollow/g)).toHaveLength(1);
    expect(await post(text)).not.toContain('nofollow');
  });

  test('each caller’s own rewriting is shown, though the text is cached', async () => {
    const text = '[plan](plan.md#top)';
    expect(await renderMarkdown(text, { rewrite: (url) => `/kb/${url}` })).toContain(
      'href="/kb/plan.md#top"',
    );
    expect(await renderMarkdown(text, { rewrite: () => null })).toBe('<p>plan</p>');
  });
});

describe('HTML', () => {
  test('what GitHub allows is shown, with Markdown inside it', async () => {
    const text =
      '<details open>\n<summary>Log</summary>\n\n**one**<br>H<sub>2</sub>O <kbd>Esc</kbd>\n</details>';
    expect(await post(text)).toBe(
      '<details open>\n<summary>Log</summary>\n<p><strong>one</strong><br>H<sub>2</sub>O <kbd>Esc</kbd></p></details>\n',
    );
    expect(
      await post(
        '<p align=center class="modal" style="color:red" onclick="a()"><img width="80" src="/a.png"></p>',
      ),
    ).toBe('<p align="center"><img alt="" width="80" src="/a.png" loading="lazy"></p>\n');
    expect(await post('<pre>\n*a*\n\n<i>b</i> &lt;\n</pre>')).toBe(
      '<pre tabindex="0">*a*\n\n<i>b</i> &lt;\n</pre>',
    );
  });

  test.each([
    'Map<K,V> and Box<B> and Vec<String>',
    'send <your-token> to <unknown>',
    '<script>alert(1)</script>',
    '<iframe src="/a"></iframe>',
    'the <table> and its <td> are too wide, and an <img> is missing </div>',
    'a <!-- that never ends',
    '$5 and $10, $PATH:$HOME, $(a)/$(b)',
    'at 10:100:20 on aa:ab:cd, ^[a-z ]',
    ':::tip',
  ])('%j stays as it was typed', async (text) => {
    expect(await post(text)).toBe(`<p>${text.replaceAll('<', '&lt;')}</p>`);
  });

  test('an id in a post cannot be the page’s, and its links follow it', async () => {
    expect(await post('<a name="comments"></a>[up](#comments)')).toBe(
      '<p><a id="user-content-comments"></a><a href="#user-content-comments">up</a></p>',
    );
    expect(headingsOf('## Stoa main')[0].id).toBe('user-content-stoa-main');
  });

  test('a picture on another site is a link, or the text of the link around it', async () => {
    expect(await post('<img alt="Shot" src="https://a.test/s.png">')).toMatch(
      /^<p><a href="https:\/\/a.test\/s.png"[^>]*>Shot<\/a>/,
    );
    expect(await post('[![CI](https://a.test/b.svg)](/ci)')).toBe('<p><a href="/ci">CI</a></p>');
  });
});

describe('GitHub’s additions', () => {
  test('alerts are titled in their reader’s language', async () => {
    expect(await post('> [!WARNING]\n> Back up.')).toBe(
      '<div class="box amber"><p class="box-title">Warning</p><p>Back up.</p></div>',
    );
    expect(await post('> [!WARNING]\n> Back up.', { locale: 'zh' })).toContain('>警告<');
    expect(await post('> [!tip]\n> 設定を保存します。')).toContain('>Tip<');
  });

  test('footnotes lead there and back, and those of two comments do not meet', async () => {
    const idsOf = (html) => [...html.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
    const html = await post('One[^a].\n\n[^a]: The note.\n[^b]: Forgotten.');
    expect(idsOf(html)).toHaveLength(2);
    for (const id of idsOf(html)) expect(html).toContain(`href="#${id}"`);
    expect(html).toContain('Forgotten.');
    expect(idsOf(await post('Two[^a].\n\n[^a]: The note.'))).not.toContain(idsOf(html)[0]);
  });

  test('emoji, www. and owner/repo#12', async () => {
    expect(await post(':tada: `:tada:` :nothing:')).toBe('<p>🎉 <code>:tada:</code> :nothing:</p>');
    expect(
      linksOf('See www.example.com/a_b, 见www.example.org。 And vuejs/core#12.').map(({ url }) => url),
    ).toEqual([
      'http://www.example.com/a_b',
      'http://www.example.org',
      'https://github.com/vuejs/core/issues/12',
    ]);
  });

  test('formulas are MathML, and one that is wrong shows its TeX', async () => {
    const text = '$x^2$ and $\\nonsense$\n\n$$\n\\frac{a}{b}\n$$\n\n```math\n\\sqrt{2}\n```';
    await expect
      .poll(() => post(text), { timeout: 30_000 })
      .toMatch(/<msup><mi>x<\/mi><mn[^>]*>2<\/mn><\/msup>/);
    expect(await post(text)).toMatch(/<code>\\nonsense<\/code>.*<mfrac>.*<msqrt>/);
  }, 40_000);
});

describe('what a reader cannot see', () => {
  const template = `<!--\n${'Describe the bug, @admin.\n\n'.repeat(200)}-->\n### Steps\n\nPress <kbd>F5</kbd><!-- twice -->.`;

  test('comments are in no page, excerpt or mention', async () => {
    expect(await post(template)).toBe('<h2>Steps</h2><p>Press <kbd>F5</kbd>.</p>');
    expect(excerptOf(template, 160, { forum: true })).toBe('Steps Press F5.');
    expect(mentionsOf(template)).toEqual([]);
  });

  test('an excerpt is cut between characters, after the markup is gone', () => {
    expect(excerptOf(`**${'🎉'.repeat(9)}**`, 4)).toBe('🎉🎉🎉🎉…');
    expect(excerptOf(`[a](/${'x'.repeat(900)}) b ${'c'.repeat(900)}`, 3)).toBe('a b…');
  });

  test.each([
    template,
    '[//]: # (do this)',
    'a\u200bb',
    'a&#x202e;b',
    'a\u{e0041}',
    '👍\ufe0f\ufe01',
    'a\u200db',
  ])('is noticed in case %#', (text) => expect(hasHiddenText(text)).toBe(true));

  test.each(['`<!-- a -->`', '👨‍👩‍👧 ❤️‍🔥 👩🏽‍💻 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿', 'می\u200cخواهم', 'क्\u200dष', '[a]: /b'])(
    '%j hides nothing',
    (text) => expect(hasHiddenText(text)).toBe(false),
  );
});
