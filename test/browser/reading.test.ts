import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';
import { controlsIn } from './controls.js';

describe.skipIf(!chromiumPath)('a member who reads', () => {
  const site = sharedSite();

  test.each(['en', 'zh'] as const)('gets a face, and catches up with the board, in %s', async (locale) => {
    const { word, button } = controlsIn(locale);
    const [reader, writer, moderator] = await Promise.all([site.member(), site.member(), site.moderator()]);
    await writer.call('account_update', { name: locale === 'en' ? 'Sample Writer' : '示例作者' });
    const page = await browse(reader, '/account', { locale });
    const buffer = await sharp({ create: { width: 300, height: 200, channels: 3, background: 'orchid' } })
      .jpeg()
      .toBuffer();
    await page.locator('[type=file]').setInputFiles({ name: 'me.jpg', mimeType: 'image/jpeg', buffer });
    await button(page, 'account:picture_upload').click();
    await page.locator('header img.avatar').waitFor();
    await reader.call('account_update', { name: 'Sample Reader' });
    await audit(page, `picture-${locale}`);

    const tags = [unique()];
    const file = (person, kind: string, title: string) =>
      person.call('post_create', aBug({ kind, title: `${title} ${unique()}`, tags }));
    await file(writer, 'question', 'How do I export?');
    const bug = await file(reader, 'bug', 'The export stops');
    await moderator.call('post_moderate', { post_id: bug.id, status: 'planned', priority: 'high' });
    await writer.call('post_support', { post_id: bug.id });
    await visit(page, `/?tag=${tags[0]}`);
    await site.sql(`UPDATE board_visits SET seen_at = now() - interval '1 hour' WHERE user_id = $1`, [
      reader.id,
    ]);
    await site.sql(`UPDATE posts SET last_activity_at = now() - interval '2 hours' WHERE tags = $1`, [tags]);
    const talk = await file(writer, 'discussion', 'Say hello');
    await moderator.call('post_moderate', { post_id: talk.id, priority: 'high', status: 'planned' });
    await reader.call('comment_create', { post_id: talk.id, body: 'Hello.' });
    const { id: comment_id } = await writer.call('comment_create', { post_id: talk.id, body: 'Welcmoe.' });

    // The line stays where it is through a visit.
    await visit(page, '/');
    await visit(page, `/?tag=${tags[0]}`);
    const rows = await page.locator('main .rows > li').allInnerTexts();
    expect(rows.map((row) => row.trim() === word('board:last_visit'))).toEqual([false, true, false, false]);
    expect(rows.map((row) => row.includes(word('site:status.planned')))).toEqual([false, false, true, false]);
    expect(await page.locator('main .rows > li').first().locator('.votes').count()).toBe(0);
    await audit(page, `reading-${locale}`);

    await visit(page, `/posts/${talk.id}`);
    await writer.call('comment_update', { comment_id, body: 'Welcome.' });
    await see(page, 'Welcome.');
    expect(await page.locator('aside').innerText()).not.toContain(word('fields:priority'));
    await audit(page, `talk-${locale}`);

    const feature = await file(writer, 'feature', 'Export as PDF');
    await page.setViewportSize({ width: 360, height: 740 });
    await visit(page, '/?mine=unread');
    expect((await page.locator('main .rows').boundingBox())?.y).toBeLessThan(740 / 3);
    await audit(page, `unread-${locale}`);
    await button(page, 'board:mark_read').click();
    await page.getByText(feature.title).waitFor({ state: 'detached' });
  });

  test('keeps the thread while the site is away, and catches up once it is back', async () => {
    const { word } = controlsIn('en');
    const [reader, writer] = await Promise.all([site.member(), site.member()]);
    const post = await writer.call('post_create', aBug());
    await writer.call('comment_create', { post_id: post.id, body: 'Seen here too.' });
    const page = await browse(reader, `/posts/${post.id}`);
    const reply = page.locator('a[data-in-place][href*="reply="]');

    await page.route(`**/posts/${post.id}{,?*}`, (route) => route.abort());
    await reply.click();
    await see(page, word('site:error.unreached'));
    await see(page, 'Seen here too.');

    const missed = page.waitForEvent('requestfailed');
    await writer.call('comment_create', { post_id: post.id, body: 'Said meanwhile.' });
    await missed;

    await page.unrouteAll();
    await see(page, 'Said meanwhile.');
    await page.getByText(word('site:error.unreached')).waitFor({ state: 'detached' });
    await reply.first().click();
    await page.waitForURL(/reply=/);
  });

  test('keeps their place in the list while changing several posts, and sees what a failure left', async () => {
    const { word, button } = controlsIn('en');
    const [moderator, writer] = await Promise.all([site.moderator(), site.member()]);
    const tags = [unique()];
    const posts = [];
    while (posts.length < 4) posts.unshift(await writer.call('post_create', aBug({ tags })));
    const [first, second, third, fourth] = posts;
    const page = await browse(moderator, `/?tag=${tags[0]}&sort=new&status=open`);
    const form = page.locator('#stoa-bulk');
    const box = ({ title }) => page.getByRole('checkbox', { name: title });
    async function plan(...ticked) {
      for (const post of ticked) await box(post).check();
      await form.getByLabel(word('fields:status')).selectOption('planned');
      await button(page, 'bulk:title').click();
    }

    await plan(second);
    await see(page, word('bulk:changed'));
    expect(await page.locator(':focus').getAttribute('value')).toBe(String(third.id));

    await writer.call('post_delete', { post_id: fourth.id });
    await plan(third, fourth);
    await form.getByRole('alert').waitFor();
    await box(third).waitFor({ state: 'detached' });
    await form.getByRole('button', { name: word('site:cancel') }).click();
    await form.waitFor({ state: 'hidden' });

    await plan(first);
    await page.locator('main:focus').waitFor();
  });
});
