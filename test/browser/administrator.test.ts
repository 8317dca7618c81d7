import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { aRepository } from '../delivery/github/repository.js';
import { settled } from '../delivery/notifications/inbox.js';
import { startReceiver } from '../delivery/webhooks/receiver.js';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, ownSite, unique } from '../support/index.js';
import { startMailServer } from '../support/mail.js';
import { controlsIn } from './controls.js';

const mail = await startMailServer();
afterAll(() => mail.stop());

describe.skipIf(!chromiumPath)('an administrator', () => {
  const site = ownSite({
    env: {
      ...mail.env,
      STOA_NOTIFICATIONS_MAIL_DELAY_SECONDS: '0',
      STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.0/8',
    },
  });

  test.each(['en', 'zh'] as const)(
    'sets up the site, its staff, its tags and a webhook, in %s',
    async (locale) => {
      const { word, button, link } = controlsIn(locale);
      const [admin, member, receiver] = [await site.admin(), await site.member(), await startReceiver()];
      const [tag, missing] = [unique('tag'), unique()];
      const post = await (await member.agent()).call('post_create', aBug({ tags: [tag] }));
      await admin.call('comment_create', { post_id: post.id, body: 'Thank you.' });
      await member.call('post_search', { query: missing });
      expect((await member.fetch('/admin')).status).toBe(403);

      const page = await browse(admin, '/admin', { locale });
      const field = (key: string) => page.getByLabel(word(key), { exact: true }).filter({ visible: true });
      await see(page, word('admin:chart.wait'));
      await audit(page, `admin-${locale}`);

      await link(page, 'admin:site').click();
      await field('admin:site.name').fill(`Acme <${locale}>`);
      await field('admin:site.colour').fill('#0f766e');
      await button(page, 'site:save').first().click();
      await page.getByRole('banner').getByText(`Acme <${locale}>`).waitFor();
      const buffer = await sharp({ create: { width: 64, height: 64, channels: 3, background: 'teal' } })
        .png()
        .toBuffer();
      await field('admin:site.logo_light').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
      await button(page, 'admin:site.upload').first().click();
      await page.getByAltText(word('admin:site.current_logo')).waitFor();
      await audit(page, `site-${locale}`);
      await button(page, 'admin:site.remove_logo').click();
      await page.getByAltText(word('admin:site.current_logo')).waitFor({ state: 'detached' });

      await link(page, 'admin:members').click();
      await page.waitForURL('**/admin/members');
      const row = page.getByRole('listitem').filter({ hasText: member.username });
      await row.getByRole('combobox').selectOption('moderator');
      await row.getByRole('button').click();
      await expect.poll(async () => (await member.call('me')).role, { timeout: 30_000 }).toBe('moderator');
      await admin.call('post_report', { post_id: post.id, reason: 'other' });
      await mail.next(member.email, `[Acme <${locale}>] Reports are waiting`);
      await audit(page, `roles-${locale}`);

      await link(page, 'admin:tags').click();
      await page.getByText(tag, { exact: true }).click();
      await field('admin:tags.new_name').fill(`export-${locale}`);
      await audit(page, `tags-${locale}`);
      await button(page, 'admin:tags.rename').click();
      await see(page, `export-${locale}`);

      await link(page, 'admin:webhooks').click();
      await field('admin:webhooks.url').fill(receiver.url);
      await button(page, 'admin:webhooks.add').click();
      await see(page, /whsec_/);
      await audit(page, `webhooks-${locale}`);
      await page.getByRole('link', { name: receiver.url }).click();
      await button(page, 'admin:webhooks.ping').click();
      await expect.poll(() => receiver.requests.length, { timeout: 30_000 }).toBe(1);
      await visit(page, page.url());
      await audit(page, `webhook-${locale}`);
      await page.locator('summary', { hasText: word('admin:webhooks.delete') }).click();
      await button(page, 'admin:webhooks.delete').click();
      await page.waitForURL('**/admin/webhooks');

      receiver.answer = () => [200, { code: 19021, msg: 'sign match fail' }];
      expect(await field('admin:webhooks.bot_secret').count()).toBe(0);
      await field('admin:webhooks.format').selectOption('feishu');
      await field('admin:webhooks.url').fill(receiver.url);
      await field('admin:webhooks.bot_secret').fill('mistyped');
      await field('admin:webhooks.tags').fill('UI，导出');
      await button(page, 'admin:webhooks.add').click();
      await button(page, 'admin:webhooks.ping').click();
      await expect.poll(() => receiver.requests.length, { timeout: 30_000 }).toBe(2);
      await settled(site, 'deliver-webhook');
      await visit(page, page.url());
      await see(page, '19021 sign match fail');
      expect(await field('admin:webhooks.tags').inputValue()).toBe('ui, 导出');
      await audit(page, `chat-${locale}`);

      await admin.call('github_disconnect');
      await visit(page, '/admin/github');
      await button(page, 'github:connect').click();
      await see(page, word('github:copy_secret'));
      await audit(page, `github-${locale}`);
      const github = aRepository(site, await page.locator('pre').last().innerText());
      await github.pull('closed', { merged: true, body: `Fixes ${post.url}` });
      await visit(page, post.url);
      await see(page, word('thread:code.merged'));
      await audit(page, `fixed-${locale}`);

      await visit(page, '/?kind=bug');
      await button(page, 'watch:start').click();
      await button(page, 'watch:stop').waitFor();
      await audit(page, `watched-${locale}`);
      await visit(page, '/account/notifications');
      await field('watch:add_tag').fill('UI');
      await button(page, 'watch:start').click();
      await page.getByRole('button', { name: 'ui', exact: true, pressed: true }).waitFor();
      await audit(page, `watching-${locale}`);

      await visit(page, '/triage/gaps');
      await see(page, missing);
      await audit(page, `gaps-${locale}`);
      await button(page, 'gaps:dismiss').click();
      await see(page, word('gaps:none'));
    },
    400_000,
  );
});
