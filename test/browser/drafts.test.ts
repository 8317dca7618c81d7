import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';

const site = sharedSite();
const press = (page, name) => page.getByRole('main').getByRole('button', { name, exact: true }).click();

async function signIn(page, { username, password }) {
  await page.locator('[name=login]').fill(username);
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.waitForURL((url) => url.pathname !== '/login');
}

async function anotherTab(page, path) {
  const tab = await page.context().newPage();
  await visit(tab, path);
  return tab;
}

describe.skipIf(!chromiumPath)('what somebody types', () => {
  test('outlives a session that ends elsewhere', async () => {
    const member = await site.member();
    const page = await browse(member, '/new?kind=question');
    await page.getByLabel('Title').fill('Where is the log?');
    await page.getByLabel('Text').fill('A long text');
    await member.call('auth_logout');
    await press(page, 'Publish');
    await see(page, 'Your session has ended');
    await signIn(page, member);
    await see(page, 'Your draft is back.');
    await press(page, 'Publish');
    await page.getByRole('heading', { name: 'Where is the log?' }).waitFor();
    await see(page, 'A long text');
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('outlives it without JavaScript too, and a thread that is locked meanwhile', async () => {
    const [member, moderator, title] = [await site.member(), await site.moderator(), unique()];
    const page = await browse(member, '/new', { javaScript: false });
    await page.getByLabel('Title').fill(title);
    await page.getByLabel('Text').fill('A long text');
    await member.call('auth_logout');
    await press(page, 'Publish');
    expect(await page.getByLabel('Your text').inputValue()).toBe('A long text');

    const opened = page.context().waitForEvent('page');
    await page.getByRole('link', { name: 'Sign in in a new tab' }).click();
    await signIn(await opened, member);
    await press(page, 'Send again');
    await page.getByRole('heading', { name: title }).waitFor();

    await page.getByLabel('Your comment').fill('Too late');
    await moderator.call('post_moderate', { post_id: page.url().split('/').at(-1), locked: true });
    await press(page, 'Comment');
    expect(await page.getByLabel('Your text').inputValue()).toBe('Too late');
  });

  test('belongs to its tab, whatever another tab does', async () => {
    const first = await browse(await site.member(), '/new');
    const second = await anotherTab(first, '/new');
    await second.getByLabel('Title').fill('Written in the second');
    await first.getByRole('link', { name: 'Feature' }).click();
    await first.waitForURL('/new?kind=feature');
    await first.getByLabel('Title').fill('Written in the first');

    await visit(second, '/new');
    await see(second, 'Your draft is back.');
    expect(await second.getByLabel('Title').inputValue()).toBe('Written in the second');

    const third = await anotherTab(first, '/new');
    await press(third, 'Discard it');
    await expect.poll(() => third.evaluate(() => localStorage.length)).toBe(2);
    await Promise.all([first.close(), second.close()]);
    for (const title of ['Written in the first', 'Written in the second']) {
      await visit(third, '/new');
      await see(third, 'Your draft is back.');
      expect(await third.getByLabel('Title').inputValue()).toBe(title);
      await press(third, 'Discard it');
    }
  });

  test('never widens the audience that the address, or its writer, asked for', async () => {
    const member = await site.member();
    const page = await browse(member, '/new?kind=question');
    await page.getByLabel('Title').fill(unique());
    for (const path of ['/new?confidential=true&kind=bug', '/new']) {
      await visit(page, path);
      await see(page, 'Your draft is back.');
      expect(await page.getByLabel('Who can see it').inputValue()).toBe('true');
      await page.getByLabel('Text').fill('The key is readable.');
    }
    await press(page, 'Publish');
    await page.waitForURL(/posts/);
    expect((await member.call('post_my_list')).items).toMatchObject([{ kind: 'bug', confidential: true }]);
  });

  test('is not copied by a tab that only looked, outlives a discard and being offline, and ends with signing out', async () => {
    const page = await browse(await site.member(), '/new');
    const text = page.getByLabel('Text');
    await text.fill('A beginning');
    await (await anotherTab(page, '/new')).close();
    await text.fill('A beginning, and all the rest');
    await page.context().setOffline(true);
    await page.getByRole('link', { name: 'Feature' }).click();
    await page.locator('[aria-current]', { hasText: 'Feature' }).waitFor();
    await page.context().setOffline(false);

    const later = await anotherTab(page, '/new');
    await page.close();
    await press(later, 'Discard it');
    await press(later, 'Bring it back');
    expect(await later.getByLabel('Text').inputValue()).toBe('A beginning, and all the rest');
    expect(await later.evaluate(() => localStorage.length)).toBe(1);

    await later.getByRole('banner').locator('summary').last().click();
    await later.getByRole('button', { name: 'Sign out' }).click();
    await later.getByRole('link', { name: 'Sign in' }).first().waitFor();
    expect(await later.evaluate(() => localStorage.length)).toBe(0);
  });

  test('keeps its parent, and stays in sight when the post is locked', async () => {
    const [member, moderator] = [await site.member(), await site.moderator()];
    const { id: post_id } = await member.call('post_create', aBug());
    const { id } = await moderator.call('comment_create', { post_id, body: 'Which version?' });
    const page = await browse(member, `/posts/${post_id}?reply=${id}`);
    await page.getByLabel('Your comment').fill('The latest');
    await moderator.call('post_moderate', { post_id, locked: true });
    await see(page, 'This post has been closed to comments.');
    await audit(page, 'locked-while-typing');

    await moderator.call('post_moderate', { post_id, locked: false });
    await visit(page, `/posts/${post_id}`);
    await see(page, `Replying to ${moderator.username}`);
    await press(page, 'Comment');
    await page.waitForURL(/#comment-\d/);
    expect((await member.call('comment_list', { post_id })).items[1]).toMatchObject({
      body: 'The latest',
      parent_id: id,
    });
  });

  test('is a translation of the source that it began from', async () => {
    const [admin, doc] = [await site.admin(), { slug: `notes/${unique()}`, locale: 'en', title: 'Sample' }];
    await admin.call('doc_upsert', { ...doc, body: 'Old.' });
    const path = `/manual/edit/${doc.slug}?locale=zh`;
    const page = await browse(admin, path);
    await page.locator('[name=title]').fill('示例');
    await page.locator('[name=body]').fill('旧的。');
    await admin.call('doc_upsert', { ...doc, body: 'New.' });
    await visit(page, path);
    await see(page, 'Your draft is back.');
    await press(page, 'Save');
    await page.waitForURL(/docs/);
    expect(await admin.call('doc_detail', { ...doc, locale: 'zh' })).toMatchObject({
      title: '示例',
      outdated: true,
    });
  });

  test('is posted again when it is said again, and once when its answer is lost', async () => {
    const [member, other] = [await site.member(), await site.member()];
    const { id: post_id } = await member.call('post_create', aBug());
    const bodies = async () => (await member.call('comment_list', { post_id })).items.map(({ body }) => body);
    const page = await browse(member, `/posts/${post_id}`);
    const box = page.getByLabel('Your comment');

    const loseAnswer = (route) => route.fetch().then(() => route.abort());
    await page.route((url) => url.search.includes('/comment'), loseAnswer, { times: 1 });
    await box.fill('Still failing');
    await press(page, 'Comment');
    await see(page, 'That was not sent.');
    await other.call('comment_create', { post_id, body: 'Try now' });
    await visit(page, `/posts/${post_id}`);
    await see(page, 'Your draft is back.');
    await press(page, 'Comment');
    await page.waitForURL(/#comment-\d/);
    await page.locator('form[aria-busy]').waitFor({ state: 'detached' });
    expect(await bodies()).toEqual(['Still failing', 'Try now']);

    await box.fill('Still failing');
    await press(page, 'Comment');
    await expect.poll(bodies).toEqual(['Still failing', 'Try now', 'Still failing']);
  });

  test.each([true, false])(
    'replaces a newer version only when told of it, with JavaScript %s',
    async (javaScript) => {
      const member = await site.member();
      const { id: post_id } = await member.call('post_create', aBug());
      const stored = async () => (await member.call('post_detail', { post_id })).body;
      const page = await browse(member, `/posts/${post_id}/edit`, { javaScript });
      await page.getByLabel('Text').fill('Mine');
      await member.call('post_update', { post_id, body: 'By my agent' });
      if (javaScript) {
        await visit(page, `/posts/${post_id}/edit`);
        await see(page, 'Your draft is back.');
      }
      await press(page, 'Save');
      await see(page, 'somebody else changed this meanwhile');
      expect(await page.getByRole('definition').allTextContents()).toEqual(['By my agent', 'Mine']);
      expect(await stored()).toBe('By my agent');
      if (javaScript) await audit(page, 'edit-overtaken');
      await press(page, 'Save');
      await expect.poll(stored).toBe('Mine');
    },
  );
});
