import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';
import { controlsIn } from './controls.js';

const site = sharedSite();

describe.skipIf(!chromiumPath)('in a thread', () => {
  test('a member reports in confidence, and a moderator triages it, writes a note and makes it public', async () => {
    const [en, zh] = [controlsIn('en'), controlsIn('zh')];
    const [author, moderator] = [await site.member(), await site.moderator()];
    const member = await browse(author, '/new', { locale: 'zh' });
    await member.getByLabel(zh.word('composer:title'), { exact: true }).fill(`会话不会过期 ${unique()}`);
    await member.getByLabel(zh.word('composer:audience')).selectOption('true');
    await zh.button(member, 'composer:publish').click();
    await see(member, zh.word('thread:confidential'));
    const path = new URL(member.url()).pathname;
    expect((await site.visitor().fetch(path)).status).toBe(404);

    const page = await browse(moderator, path);
    await page.getByLabel(en.word('fields:assignee')).selectOption(moderator.username);
    await page.getByLabel(en.word('fields:priority')).selectOption('urgent');
    await page.getByLabel(en.word('site:needs_info')).check();
    await en.button(page, 'staff-tools:apply').click();
    await see(
      page,
      `assigned it to ${moderator.username}, set the priority to Urgent, asked for more information`,
    );
    await moderator.call('comment_create', {
      post_id: path.split('/')[2],
      body: 'Which browser do you use?',
    });
    await page.getByLabel(en.word('staff-tools:note')).fill('Seen in the **logs** too.');
    await en.button(page, 'staff-tools:add_note').click();
    await see(page, 'Seen in the logs too.');
    await audit(page, 'thread-staff');

    await visit(page, `${path}/moderate`);
    await page.locator('summary', { hasText: en.word('post-tools:disclose') }).click();
    await en.button(page, 'post-tools:disclose').click();
    await see(page, 'made it public');
    await see(member, zh.word('fields:confidential.cleared'));
    await audit(member, 'thread-history-zh');
    expect(await member.content()).not.toContain('logs');
  });

  test('Revoke offers to undo what the token did, with a preview, and needs no script', async () => {
    const { word, button } = controlsIn('en');
    const owner = await site.member();
    const script = site.script(await owner.token());
    const { id: post_id, title } = await script.call('post_create', aBug());
    await script.call('comment_create', { post_id, body: 'Buy now.' });
    const status = async () => (await site.visitor().send('post_detail', { post_id })).status;

    const page = await browse(owner, '/account', { javaScript: false });
    await page.locator('summary', { hasText: word('account:revoke') }).click();
    await page.getByLabel(word('account:then_undo')).check();
    await button(page, 'account:revoke').click();
    await see(page, title);
    expect(await status()).toBe(200);
    await button(page, 'undo:now').click();
    await see(page, word('undo:nothing'));
    expect(await status()).toBe(404);
    await button(page, 'undo:reverse').click();
    await see(page, title);
    expect(await status()).toBe(200);
    await audit(await browse(owner, page.url().split('?')[0], { locale: 'zh' }), 'undo-zh');
  });
});
