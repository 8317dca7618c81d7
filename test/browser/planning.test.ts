import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';
import { wordsIn } from './words.js';

const site = sharedSite();

const ways = [
  { locale: 'en', javaScript: true },
  { locale: 'zh', javaScript: false },
] as const;

describe.skipIf(!chromiumPath).each(ways)('in $locale, with JavaScript $javaScript', (way) => {
  const t = wordsIn(way.locale);
  const named = (key) => ({ name: t(key), exact: true });

  test(
    'staff plan a milestone, fill it from the filtered board, and release it',
    { timeout: 180_000 },
    async () => {
      const [author, fan, admin] = await Promise.all([site.member(), site.member(), site.admin()]);
      const [tag, name] = [unique(), `2.0/${unique()}`];
      await admin.call('tag_describe', { name: tag, colour: 'purple', description: 'Keeping devices alike' });
      const file = (title, tags = []) =>
        author.call('post_create', aBug({ title: `${title} ${tag}`, tags: [tag, ...tags] }));
      const [first, second, later] = [
        await file('Sync stalls'),
        await file('同步时丢失附件'),
        await file('Sync by Bluetooth', ['later']),
      ];
      await admin.call('post_moderate', {
        post_id: later.id,
        status: 'planned',
        priority: 'high',
        assignee: 'me',
      });
      await fan.call('post_support', { post_id: first.id });

      const page = await browse(admin, '/milestones', way);
      await page.getByLabel(t('milestones:name')).fill(name);
      await page.getByLabel(t('milestones:due_on')).fill('2031-03-01');
      await page.getByRole('button', named('milestones:create')).click();
      await page.getByRole('heading', { name, level: 1 }).waitFor();
      const address = new URL(page.url()).pathname;
      await admin.call('post_moderate', { post_id: later.id, milestone: name });

      await visit(page, `/?tag=${tag}`);
      await page.locator('summary', { hasText: t('filters:title') }).click();
      const filters = page.getByRole('form', named('filters:title'));
      await filters.getByLabel(t('site:status.open'), { exact: true }).check();
      await filters.getByLabel(t('site:status.planned'), { exact: true }).check();
      await filters.getByLabel(t('filters:without_tags')).fill('Later, other');
      await audit(page, `filters-${way.locale}`);
      await filters.getByRole('button').click();
      await page.waitForURL(/statuses=open&statuses=planned.*without_tags=Later/);
      await page.getByText(later.title).waitFor({ state: 'detached' });

      for (const { title } of [first, second]) await page.getByRole('checkbox', { name: title }).check();
      const bulk = page.getByRole('form', named('bulk:title'));
      await bulk.getByRole('button', named('bulk:title')).click();
      await see(page, t('bulk:no_change'));
      await bulk.getByLabel(t('fields:status')).selectOption('resolved');
      await bulk.getByLabel(t('fields:milestone')).selectOption(name);
      await audit(page, `bulk-${way.locale}`);
      await bulk.getByRole('button', named('bulk:title')).click();
      await see(page, t('board:none_match'));

      await visit(page, address);
      await page.locator('summary', { hasText: t('milestones:release') }).click();
      await audit(page, `milestone-${way.locale}`);
      await page.getByRole('button', named('milestones:release_now')).click();
      await see(page, t('milestones:reopen'));
      const told = async () =>
        (await fan.call('notification_list')).items.filter(({ kind }) => kind === 'released');
      await expect.poll(told, { timeout: 20_000 }).toHaveLength(1);

      const reader = await browse(fan, '/notifications', way);
      await see(reader, name);
      await visit(reader, '/changelog');
      const release = reader.getByRole('article').filter({ hasText: name });
      expect(await release.getByRole('listitem').getByRole('link').allTextContents()).toEqual([
        first.title,
        second.title,
      ]);
      await audit(reader, `changelog-${way.locale}`);
      await release.getByRole('link', { name: first.title }).click();
      await reader.getByRole('heading', { name: first.title, level: 1 }).waitFor();
      await see(reader, t('site:fixed_in').replace('{{name}}', name));
      await admin.call('tag_remove', { name: tag });
    },
  );
});
