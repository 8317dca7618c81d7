import { beforeAll, describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, screenshot, see, visit } from '../support/browser.js';
import { sharedSite, unique } from '../support/index.js';

describe.skipIf(!chromiumPath)('the search page', () => {
  const site = sharedSite();
  const word = unique('sso');
  let commented: number;

  beforeAll(async () => {
    const author = await site.member();
    const file = (kind: string, title: string, body: string, tags: string[] = []) =>
      author.call('post_create', { kind, title, body, tags });
    await file(
      'bug',
      `Sign-in through ${word} loops forever`,
      `After the upgrade ${word} sends me back to the login page.`,
      ['auth'],
    );
    await file(
      'feature',
      'Group mapping',
      `<script>document.title = 'run'</script> Map ${word} groups to roles.`,
      ['auth', 'admin'],
    );
    await file('question', `${word}登录后一直跳转`, `升级以后，${word}登录会回到登录页面。`);
    commented = (await file('discussion', 'Identity providers', 'Which one do you use?')).id;
    await author.call('comment_create', { post_id: commented, body: `We moved to ${word} last year.` });
    const page = {
      slug: unique(),
      locale: 'en',
      title: 'Single sign-on',
      body: `Register Stoa as a client of ${word}.`,
    };
    await (await site.admin()).call('doc_upsert', page);
  });

  test('on a phone, the box has the focus, Back keeps the place, and filters add up', async () => {
    const page = await browse(site.visitor());
    await page.setViewportSize({ width: 360, height: 420 });
    await visit(page, '/?kind=bug');
    await page.getByRole('banner').getByRole('link', { name: 'Search' }).click();
    await page.locator('main [type=search]:focus').fill(word);
    const last = page.getByRole('link', { name: 'Identity providers' });
    await last.scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(100);
    await last.click();
    await page.locator('article:target').waitFor();
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await expect
        .poll(() => page.evaluate(() => [location.pathname, scrollY]), { timeout: 15_000 })
        .toEqual(['/search', top]);
    }

    await visit(page, '/?kind=bug');
    await page.locator('summary', { hasText: 'Filters' }).click();
    const apply = page.getByRole('form', { name: 'Filters' }).getByRole('button');
    const { y, height } = await apply.boundingBox();
    expect(y + height).toBeLessThan(420);
    await page.getByLabel('Open', { exact: true }).check();
    await screenshot(page, 'filter-sheet');
    await apply.click();
    await page.locator('summary', { hasText: 'Open' }).waitFor();
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.locator('main a.tag').first().click();
    await page.waitForURL(/statuses=open&kind=bug&tag=/);
  });

  test('without JavaScript, a visitor searches posts and the manual together and narrows the results', async () => {
    const page = await browse(site.visitor(), '/search', { javaScript: false });
    await page.getByRole('searchbox').fill(word);
    await page.keyboard.press('Enter');
    await see(page, '4 posts');
    await see(page, 'Single sign-on');
    expect(new Set(await page.locator('mark').allTextContents())).toEqual(new Set([word]));
    expect(await page.getByRole('link', { name: 'Identity providers' }).getAttribute('href')).toMatch(
      new RegExp(`^/posts/${commented}\\?comment=\\d+#comment-`),
    );

    await page.getByRole('link', { name: 'auth 2' }).click();
    await see(page, '2 posts');
    await page.getByRole('link', { name: 'Bug 1' }).click();
    await see(page, '1 post');
    expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
      q: word,
      tag: 'auth',
      kind: 'bug',
    });
    await page.getByRole('link', { name: 'auth 1' }).click();
    await page.waitForURL((url) => !url.searchParams.has('tag'));
  });

  test('results follow the typing, and are there again on the way back', async () => {
    const page = await browse(site.visitor(), '/search');
    await audit(page, 'search-empty');
    await page.getByRole('searchbox').pressSequentially(word.slice(0, -2));
    await see(page, '4 posts');
    await see(page, "<script>document.title = 'run'</script>");
    await audit(page, 'search-results');

    await page.getByRole('link', { name: 'Single sign-on' }).click();
    await page.waitForURL(/\/docs\//);
    await page.goBack();
    await see(page, '4 posts');
    await page.getByRole('link', { name: 'auth 2' }).click();
    await see(page, '2 posts');
  });

  test('in Chinese, with a filter and with nothing found', async () => {
    const page = await browse(site.visitor(), `/search?q=${word}登录&kind=question`, { locale: 'zh' });
    await see(page, '1 个帖子');
    await audit(page, 'search-zh');
    await visit(page, `/search?q=${unique()}`);
    await see(page, '没有找到帖子');
    await audit(page, 'search-none-zh');
  });
});
