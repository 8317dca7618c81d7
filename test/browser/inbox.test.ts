import { describe, expect, test } from 'vitest';
import { settled } from '../delivery/notifications/inbox.js';
import { audit, browse, chromiumPath, hydrated, visit } from '../support/browser.js';
import { aBug, sharedSite } from '../support/index.js';

describe.skipIf(!chromiumPath)('a member', () => {
  const site = sharedSite();

  test('finds an opened notification read after Back, and deletes a comment that went out of sight', async () => {
    const [member, moderator] = [await site.member(), await site.moderator()];
    const { id: post_id, title } = await moderator.call('post_create', aBug());
    await member.call('comment_create', {
      post_id,
      body: 'The same happens to me when I export a long list.',
    });
    await moderator.call('comment_create', { post_id, body: 'Thank you.' });
    await settled(site);

    const page = await browse(member, '/notifications');
    const badges = page.locator('main .rows .badge');
    await hydrated(page);
    expect(await badges.count()).toBe(1);
    await page.getByRole('link', { name: title }).click();
    await page.getByRole('heading', { name: title, level: 1 }).waitFor();
    await page.goBack();
    await page.getByRole('link', { name: title }).waitFor();
    await expect.poll(() => badges.count()).toBe(0);

    await moderator.call('post_moderate', { post_id, confidential: true });
    await visit(page, '/account/data');
    await audit(page, 'stranded-en');
    await audit(await browse(member, '/account/data', { locale: 'zh' }), 'stranded-zh');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.locator('a[download]').click(),
    ]);
    expect(download.suggestedFilename()).toBe(`${member.username}.json`);
    await page.getByRole('button', { name: 'Delete for good' }).click();
    await page.getByText('The same happens').waitFor({ state: 'detached' });
  });
});
