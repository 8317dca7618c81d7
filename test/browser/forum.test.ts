import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';
import { wordsIn } from './words.js';

const site = sharedSite();
const RICH_TEXT = `### Steps\n\n- [x] Done\n\n| A | B |\n|---|---|\n| 1 | ${'wide'.repeat(40)} |\n\n\`\`\`js\nconst a = '${'long '.repeat(40)}'; // Why\n\`\`\``;

const ways = [
  { locale: 'en', javaScript: true },
  { locale: 'zh', javaScript: false },
] as const;

describe.skipIf(!chromiumPath).each(ways)('in $locale, with JavaScript $javaScript', (way) => {
  const t = wordsIn(way.locale);
  const named = (key) => ({ name: t(key), exact: true });

  test('a visitor filters the board, reads a post, signs in and votes', async () => {
    const [author, member] = await Promise.all([site.member(), site.member()]);
    const tag = unique();
    const bug = await author.call('post_create', aBug({ tags: [tag], body: '**警告：**先备份' }));
    const question = await author.call('post_create', aBug({ kind: 'question', tags: [tag] }));

    const page = await browse(site.visitor(), `/?tag=${tag}`, way);
    await see(page, question.title);
    await page.getByRole('link', named('board:kind.bug')).click();
    await page.waitForURL(`/?tag=${tag}&kind=bug`);
    await page.getByText(question.title).waitFor({ state: 'detached' });

    await page.getByRole('link', { name: bug.title }).click();
    await page.getByRole('heading', { level: 1, name: bug.title }).waitFor();
    expect(await page.locator('.prose strong').textContent()).toBe('警告：');

    await page.getByRole('link', named('thread:support')).click();
    await page.locator('[name=login]').fill(member.username);
    await page.locator('[name=password]').fill(member.password);
    await page.keyboard.press('Enter');
    await page.getByRole('button', named('thread:support')).click();
    await page.getByRole('button', { name: `${t('thread:support')} 1`, pressed: true }).waitFor();
  });

  test('a member posts, replies, accepts an answer, edits and stars', async () => {
    const [member, helper] = await Promise.all([site.member(), site.member()]);
    const title = `How do I export ${unique()}?`;
    const page = await browse(member, '/new', way);
    const body = page.locator('[name=body]');
    expect(await body.inputValue()).toBe(t('templates:bug'));
    await page.getByRole('link', named('site:kind.question')).click();
    await expect.poll(() => body.inputValue()).toBe(t('templates:question'));

    await page.getByLabel(t('composer:title')).fill(title);
    await body.fill('Line one\nLine two');
    await page.getByLabel(t('composer:tags')).fill('x'.repeat(51));
    await page.getByRole('button', named('composer:publish')).click();
    await page.locator('[name=tags][aria-invalid=true]').waitFor();
    expect(await body.inputValue()).toBe('Line one\nLine two');
    await page.getByLabel(t('composer:tags')).fill('Export，导出');
    await page.getByRole('button', named('composer:publish')).click();
    await page.getByRole('heading', { level: 1, name: title }).waitFor();

    const post_id = Number(page.url().split('/').at(-1));
    const stored = () => member.call('post_detail', { post_id });
    expect(await stored()).toMatchObject({
      kind: 'question',
      body: 'Line one\nLine two',
      tags: ['export', '导出'],
    });

    await (await helper.agent()).call('comment_create', { post_id, body: 'Use the menu.' });
    await visit(page, `/posts/${post_id}`);
    await see(page, t('site:agent'));
    await page.getByRole('link', named('thread:reply')).click();
    await see(page, t('thread:replying').replace('{{name}}', helper.username));
    await page.getByLabel(t('thread:your_comment')).fill('It wroks.');
    await page.getByRole('button', named('thread:send')).click();
    const reply = page.locator('#comments article').nth(1);
    await reply.getByRole('link', { name: `${helper.username} Use the menu.` }).waitFor();
    expect(await page.getByLabel(t('thread:your_comment')).inputValue()).toBe('');

    await reply.getByRole('link', named('site:edit')).click();
    await page.locator('#edited-body:focus').waitFor();
    await page.getByLabel(t('thread:edit_comment')).fill('It works.');
    await page.getByRole('button', named('site:save')).click();
    await reply.locator('.prose').getByText('It works.').waitFor();

    await page.getByRole('button', named('thread:accept')).first().click();
    await page.getByRole('heading', { name: t('thread:accepted') }).waitFor();
    await page.locator('#comments').getByRole('button', named('thread:like')).first().click();
    await page.locator('#comments [aria-pressed=true]').waitFor();
    await page.getByRole('button', named('thread:star')).click();
    await page.getByRole('button', { name: t('thread:star'), pressed: true }).waitFor();

    await page.locator(`a[href="/posts/${post_id}/edit"]`).click();
    await page.getByLabel(t('composer:title')).fill(`${title}!`);
    await page.getByLabel(t('composer:tags')).fill('');
    await page.getByRole('button', named('site:save')).click();
    await page.getByRole('heading', { level: 1, name: `${title}!` }).waitFor();
    expect(await stored()).toMatchObject({ version: 2, tags: [], accepted_answer: { like_count: 1 } });

    await visit(page, '/?mine=star');
    await page.getByRole('button', { name: title }).click();
    await page.getByRole('button', { name: title, pressed: true }).waitFor();
    expect(new URL(page.url()).searchParams.get('mine')).toBe('star');
  });
});

describe.skipIf(!chromiumPath)('the forum’s pages', () => {
  test('a new comment arrives without a reload, and leaves what is being typed alone', async () => {
    const [author, reader] = await Promise.all([site.member(), site.member()]);
    const tag = unique();
    const { id: post_id } = await author.call('post_create', aBug({ tags: [tag] }));
    const page = await browse(reader, `/posts/${post_id}`);
    await page.getByLabel('Your comment').fill('Half a thought');
    await page.getByRole('button', { name: 'Preview' }).waitFor();

    const { id: comment_id } = await author.call('comment_create', { post_id, body: '- [ ] Fresh news' });
    await see(page, 'Fresh news');
    await see(page, 'New comments');
    expect(await page.getByLabel('Your comment').inputValue()).toBe('Half a thought');
    await expect
      .poll(async () => (await reader.call('board_view', { tag })).items[0].first_unread_id)
      .toBe(null);

    await author.call('comment_update', { comment_id, body: '- [x] Old news' });
    await see(page, 'Old news');
    expect(await page.locator('#comments .task input').isChecked()).toBe(true);

    await page.getByRole('link', { name: 'Reply', exact: true }).press('Enter');
    await page.waitForURL(/reply=/);
    await page.getByRole('link', { name: 'Cancel' }).press('Enter');
    await page.waitForURL(`/posts/${post_id}#comment-body`);
    await page.locator('#comment-body:focus').waitFor();
  });

  test('pass axe-core and fit a phone, full of long and rich text', async () => {
    const [author, moderator] = await Promise.all([
      site.member({ username: unique('a'.repeat(30)) }),
      site.moderator(),
    ]);
    const tag = unique('t'.repeat(40));
    const agent = await author.agent();
    const { id: post_id } = await agent.call(
      'post_create',
      aBug({ title: 'W'.repeat(200), body: RICH_TEXT, tags: [tag] }),
    );
    const { id: comment_id } = await author.call('comment_create', { post_id, body: RICH_TEXT });
    await author.call('comment_create', { post_id, body: 'A reply', parent_id: comment_id });
    await author.call('post_accept_answer', { post_id, comment_id });
    await author.call('post_support', { post_id });
    await moderator.call('post_moderate', { post_id, status: 'in_progress', pinned: true });

    const board = `/?tag=${tag}`;
    const post = `/posts/${post_id}`;
    const profile = `/u/${author.username}`;
    const tours = [
      [
        site.visitor(),
        'zh',
        { board, post, roadmap: `/roadmap?tag=${tag}`, profile, empty: `${board}&kind=feature` },
      ],
      [
        author,
        'en',
        {
          board,
          post: `${post}?reply=${comment_id}`,
          comments: `${profile}?show=comments`,
          new: '/new?kind=workflow',
          edit: `${post}/edit`,
        },
      ],
    ] as const;
    for (const [person, locale, paths] of tours) {
      const page = await browse(person, undefined, { locale });
      for (const [name, path] of Object.entries(paths)) {
        await visit(page, path);
        await audit(page, `forum-${name}-${locale}`);
      }
    }
  });

  test('script in any field stays text, in pages and feeds', async () => {
    const attack = `"'></script></title>]]><img src=x onerror=alert(1)>`;
    const markdown = `${attack}\u0007 <script>alert(1)</script> [a](javascript:alert(1))\n\n\`\`\`html\n${attack}\n\`\`\``;
    const author = await site.member();
    const tag = unique();
    const { id: post_id } = await author.call(
      'post_create',
      aBug({ title: attack, body: markdown, tags: [tag, '"><img src=x>'] }),
    );
    const { id: parent_id } = await author.call('comment_create', { post_id, body: markdown });
    await author.call('comment_create', { post_id, body: attack, parent_id });
    await site.sql('UPDATE users SET bio = $1 WHERE id = $2', [attack, author.id]);

    const page = await browse(author);
    // A post may show a picture, without its handlers.
    const ACTIVE = 'main img[src=x]:not(.prose *), [onerror], a[href^=javascript], main script';
    const profile = `/u/${author.username}`;
    for (const path of [
      `/?tag=${tag}`,
      profile,
      `${profile}?show=comments`,
      `/posts/${post_id}/edit`,
      `/posts/${post_id}`,
    ]) {
      await visit(page, path);
      await see(page, attack);
      expect(await page.locator(ACTIVE).count()).toBe(0);
    }

    for (const path of [`/feed.xml?tag=${tag}`, `/posts/${post_id}/feed.xml`]) {
      const feed = await page.evaluate(
        ([xml, active]) => {
          const parser = new DOMParser();
          const atom = parser.parseFromString(xml, 'application/xml');
          const contents = [...atom.querySelectorAll('content')]
            .map((content) => content.textContent)
            .join('');
          return {
            broken: atom.querySelector('parsererror') !== null,
            title: atom.querySelector('entry:last-of-type > title')?.textContent,
            active: parser
              .parseFromString(`<main class="prose">${contents}`, 'text/html')
              .querySelectorAll(active).length,
          };
        },
        [await (await author.fetch(path)).text(), ACTIVE],
      );
      expect(feed).toEqual({ broken: false, title: attack, active: 0 });
    }
  });
});
