import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { browse, chromiumPath, hydrated, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';
import { keyboardFaults, tabTo } from '../support/keyboard.js';

const site = sharedSite();

async function press(control: Locator, key = 'Enter') {
  await tabTo(control);
  await control.page().keyboard.press(key);
}

async function type(field: Locator, text: string) {
  await press(field, 'Control+a');
  await field.page().keyboard.type(text);
}

describe.skipIf(!chromiumPath)('with only a keyboard', () => {
  test('a member signs in, posts, comments, votes and makes a token', async () => {
    const member = await site.member();
    const title = `Export fails on ${unique()}`;
    const page = await browse(site.visitor(), '/new');
    const main = page.getByRole('main');

    await type(main.locator('[name=login]'), member.username);
    await type(main.locator('[name=password]'), `${member.password}\n`);
    await page.waitForURL('/new');
    await hydrated(page);
    await type(main.locator('[name=title]'), title);
    await type(main.locator('.ProseMirror'), 'It stops at 1/2, ');
    await page.keyboard.press('Control+b');
    await page.keyboard.type('halfway');
    await main.locator('.prose strong').waitFor();
    await press(main.locator('button.primary'));
    await page.getByRole('heading', { level: 1, name: title }).waitFor();

    await tabTo(main.getByRole('textbox', { name: 'Your comment' }));
    await main.locator('.ProseMirror:focus').waitFor();
    await page.keyboard.type('Only with large files.');
    await page.keyboard.press('Control+Enter');
    await main.locator('#comments article').waitFor();
    await press(main.getByRole('button', { name: /^Support/ }), 'Space');
    await main.getByRole('button', { name: 'Support 1', pressed: true }).waitFor();
    expect(await page.locator(':focus').textContent()).toContain('Support');

    await visit(page, '/account');
    await type(main.getByRole('textbox', { name: 'Name', exact: true }), 'Laptop\n');
    const agent = await site.agent('/mcp', (await page.locator('#new-token').textContent()) ?? '');
    expect((await agent.call('post_my_list')).items).toMatchObject([
      { title, comment_count: 1, support_count: 1 },
    ]);
  });

  test('a moderator sets a status from the menu, and hides a post', async () => {
    const [author, moderator] = await Promise.all([site.member(), site.moderator()]);
    const { id: post_id } = await author.call('post_create', aBug());
    const stored = () => author.call('post_detail', { post_id });
    const page = await browse(moderator, `/posts/${post_id}`);

    await press(page.locator('summary', { hasText: 'Moderate' }).first());
    await press(page.getByRole('button', { name: 'Planned', exact: true }));
    await expect.poll(async () => (await stored()).status).toBe('planned');

    await visit(page, `/posts/${post_id}/hide`);
    await type(page.getByLabel('Reason (optional)'), 'A test');
    await press(page.getByRole('main').getByRole('button', { name: 'Hide', exact: true }));
    await see(page, 'Only its author and the moderators can see this post.');
    expect((await stored()).hidden).toBe(true);
  });

  test('the audit of each page notices a control that Tab skips or does not mark', async () => {
    const page = await browse(site.visitor(), '/login');
    expect(await keyboardFaults(page)).toEqual([]);
    await page.locator('[name=login]').evaluate((field) => (field.tabIndex = -1));
    await page.locator('[name=password]').evaluate((field) => (field.style.outline = 'none'));
    expect(await keyboardFaults(page)).toEqual([
      expect.stringMatching(/^unreached: .*name="login"/),
      expect.stringMatching(/^unmarked: .*name="password"/),
    ]);
  });
});
