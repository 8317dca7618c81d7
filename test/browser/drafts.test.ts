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
      await see(page, 'somebody else changed the same thing');
      expect(await stored()).toBe('By my agent');
      if (javaScript) await audit(page, 'edit-overtaken');
      await press(page, 'Save');
      await expect.poll(stored).toBe('Mine');
    },
  );
});
