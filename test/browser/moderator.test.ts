import { afterAll, describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, hydrated, see, visit } from '../support/browser.js';
import { aBug, ownSite, unique } from '../support/index.js';
import { startMailServer } from '../support/mail.js';
import { controlsIn } from './controls.js';

const mail = await startMailServer();
afterAll(() => mail.stop());

describe.skipIf(!chromiumPath)('a moderator', () => {
  const site = ownSite({ env: { ...mail.env, STOA_NOTIFICATIONS_MAIL_DELAY_SECONDS: '0' } });
  const INERT = '<img src=x onerror="throw 1">';

  test.each(['en', 'zh'] as const)(
    'deals with a report, a spammer, a duplicate and a newcomer, in %s',
    async (locale) => {
      const { word, button, link } = controlsIn(locale);
      const [moderator, admin] = [await site.moderator(), await site.admin()];
      const [reporter, spammer] = [await site.member({ username: unique('ada') }), await site.member()];
      await site.sql('UPDATE users SET locale = $1 WHERE id = ANY($2)', [
        locale,
        [reporter.id, moderator.id],
      ]);
      await admin.call('site_update', { hold_first_posts: false });
      const spam = await (
        await spammer.agent()
      ).call('post_create', aBug({ title: `Cheap watches ${INERT}`, body: `Visit today. ${INERT}` }));
      const original = await admin.call(
        'post_create',
        aBug({ title: `Export to CSV stops halfway (${locale})` }),
      );
      const duplicate = await reporter.call('post_create', aBug({ title: 'CSV export stops halfway' }));

      const member = await browse(reporter, `/posts/${spam.id}`, { locale });
      await member.getByLabel(word('post-tools:more_post')).click();
      await link(member, 'post-tools:report').click();
      await member.getByLabel(word('post-tools:details')).fill(`An advert. ${INERT}`);
      await audit(member, `report-${locale}`);
      await button(member, 'post-tools:send_report').click();
      await see(member, word('post-tools:reported'));

      const page = await browse(
        moderator,
        (await mail.next(moderator.email, word('notifications:kind.reports_waiting'))).links[0],
        { locale },
      );
      await see(page, `An advert. ${INERT}`);
      await audit(page, `reports-${locale}`);
      await page.getByRole('link', { name: spammer.username }).click();
      await button(page, 'moderation:suspend').click();
      await button(page, 'moderation:reinstate').waitFor();
      await button(page, 'moderation:sweep_now').click();
      await button(page, 'moderation:undo').waitFor();
      await audit(page, `member-${locale}`);
      expect((await reporter.refusal('post_detail', { post_id: spam.id })).code).toBe('NOT_FOUND');
      await mail.next(reporter.email, word('notifications:kind.report_action_taken'));

      await visit(page, `/posts/${duplicate.id}`);
      await page
        .locator('summary', { hasText: word('post-tools:moderate') })
        .first()
        .click();
      await audit(page, `post-menu-${locale}`);
      await button(page, 'site:status.planned').click();
      await mail.next(reporter.email, word('site:status.planned'));
      await visit(page, `/posts/${duplicate.id}/moderate`);
      await audit(page, `moderate-${locale}`);
      await page.getByRole('textbox', { name: word('post-tools:original') }).fill(original.url);
      await button(page, 'post-tools:merge_now').click();
      await page.waitForURL(`**/posts/${duplicate.id}`);
      expect((await reporter.call('post_detail', { post_id: duplicate.id })).duplicate_of).toBe(original.id);

      await admin.call('site_update', { hold_first_posts: true });
      await (
        await site.member()
      ).call('comment_create', { post_id: original.id, body: 'It happens with large files only.' });
      await visit(page, '/moderation/held');
      await audit(page, `held-${locale}`);
      await button(page, 'post-tools:approve').click();
      await see(page, word('moderation:none_held'));
      await link(page, 'moderation:audit').click();
      await page
        .locator('strong', { hasText: word('fields:visibility.approved') })
        .first()
        .waitFor();
      await audit(page, `audit-${locale}`);

      const letter = await mail.next(reporter.email, original.title);
      await visit(member, '/notifications/reports');
      await audit(member, `my-reports-${locale}`);
      await visit(member, '/notifications');
      await audit(member, `inbox-${locale}`);
      await member.getByRole('link', { name: original.title }).click();
      await member.waitForURL(/#comment-/);
      await hydrated(member);
      await button(member, 'post-tools:unfollow').click();
      await button(member, 'post-tools:follow').waitFor();

      const signedOut = await browse(site.visitor(), letter.links[1], { locale });
      await audit(signedOut, `unsubscribe-${locale}`);
      await button(signedOut, 'notifications:unsubscribe.confirm').click();
      await signedOut.getByRole('status').waitFor();
      await visit(member, '/account/notifications');
      await audit(member, `preferences-${locale}`);
      expect(await member.getByRole('checkbox', { checked: true }).count()).toBe(0);
    },
    400_000,
  );

  test('reads the history, erases a version, hides and deletes, with no JavaScript', async () => {
    const { word, button, link } = controlsIn('en');
    const [moderator, author] = [await site.moderator(), await site.moderator()];
    const { id: post_id } = await author.call(
      'post_create',
      aBug({ body: 'It stops.\nMy password is swordfish.' }),
    );
    await author.call('post_update', {
      post_id,
      title: 'Export stops',
      body: 'It stops.\nI have signed in.',
      tags: ['export'],
    });
    const { id: comment_id } = await author.call('comment_create', { post_id, body: 'Never mind.' });
    const looker = await browse(moderator);
    for (const tool of ['history', 'hide', 'delete']) {
      await visit(looker, `/posts/${post_id}/${tool}`);
      await audit(looker, tool);
    }

    const page = await browse(moderator, `/posts/${post_id}/history`, { javaScript: false });
    await page.getByText(word('post-tools:erase'), { exact: true }).click();
    await button(page, 'post-tools:erase_for_good').click();
    await see(page, word('post-tools:erased'));
    expect(await page.content()).not.toContain('swordfish');

    await author.call('comment_report', { comment_id, reason: 'other' });
    await visit(page, '/moderation');
    await page.getByLabel(word('moderation:note')).fill('As you wish.');
    await button(page, 'post-tools:hide').click();
    await see(page, word('moderation:no_reports'));
    expect((await author.call('my_reports')).items).toMatchObject([
      { outcome: 'action_taken', note: 'As you wish.' },
    ]);
    await moderator.call('comment_restore', { comment_id });

    await visit(page, `/posts/${post_id}`);
    const openMenu = () => page.getByLabel(word('post-tools:more_comment')).click();
    await openMenu();
    await link(page, 'post-tools:hide').click();
    await button(page, 'post-tools:hide').click();
    await openMenu();
    await button(page, 'post-tools:restore').click();
    await openMenu();
    await link(page, 'site:delete').click();
    await button(page, 'post-tools:delete_for_good').click();
    await page.waitForURL(`**/posts/${post_id}`);
    const { items } = await moderator.call('audit_list', { post_id, limit: 3 });
    expect(items).toMatchObject(
      ['deleted', 'visibility', 'visibility'].map((field) => ({ action: `comment.${field}`, comment_id })),
    );
  }, 200_000);
});
