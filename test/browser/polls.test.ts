import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, hydrated, see, visit } from '../support/browser.js';
import { sharedSite } from '../support/index.js';

const site = sharedSite();

describe.skipIf(!chromiumPath)('a poll', () => {
  test('is made with its post, and takes votes with and without JavaScript, and before it has come', async () => {
    const member = await site.member();
    const page = await browse(member, '/new?kind=feature');
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    await page.getByLabel('Title').fill('Our next meeting');
    await page.getByText('Add a poll').click();
    await page.getByLabel('What the poll asks').fill('Which day?');
    await page.getByLabel('Choices').fill('Monday');
    await page.getByLabel('Last day').fill('2999-01-01');
    await press('Publish');
    await see(page, 'from 2 to 20');
    expect((await member.call('post_my_list')).items).toEqual([]);

    await page.getByLabel('Choices').fill('Monday\nFriday\n');
    await press('Publish');
    await page.getByRole('radio', { name: 'Friday' }).check();
    await press('Vote');
    await see(page, '1 voter');
    await audit(page, 'poll-en');

    const plain = await browse(await site.member(), page.url(), { javaScript: false, locale: 'zh' });
    await plain.getByRole('radio', { name: 'Monday' }).check();
    await plain.getByRole('button', { name: '投票', exact: true }).click();
    await see(plain, '2 人参与');

    const slow = await browse(await site.moderator());
    let arrive;
    const scripts = new Promise((resolve) => (arrive = resolve));
    await slow.route('**/*.js', (route) => scripts.then(() => route.continue()));
    await slow.goto(page.url(), { waitUntil: 'commit' });
    await slow.getByRole('radio', { name: 'Monday' }).check();
    const priority = slow.locator('select[name=priority]');
    await priority.selectOption('high');
    arrive();
    await hydrated(slow);
    expect(await slow.getByRole('radio', { name: 'Monday' }).isChecked()).toBe(true);
    expect(await priority.inputValue()).toBe('high');

    await press('Take my vote back');
    await expect.poll(() => page.getByRole('radio', { name: 'Friday' }).isChecked()).toBe(false);

    await visit(page, `${page.url().split(/[?#]/)[0]}/edit`);
    await page.getByLabel('Last day').fill('2998-01-01');
    await press('Save');
    await see(page, '2998');
  });
});
