import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see } from '../support/browser.js';
import { sharedSite } from '../support/index.js';

const site = sharedSite();

describe.skipIf(!chromiumPath)('a poll', () => {
  test('is made with its post, and takes votes with and without JavaScript', async () => {
    const member = await site.member();
    const page = await browse(member, '/new?kind=discussion');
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

    await page.goto(`${page.url().split(/[?#]/)[0]}/edit`);
    await page.getByLabel('Last day').fill('2998-01-01');
    await press('Save');
    await see(page, '2998');
  });
});
