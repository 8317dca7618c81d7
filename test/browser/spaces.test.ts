import { beforeAll, describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, ownSite, sharedSite, type Person } from '../support/index.js';

test('with one space and no group, no page speaks of spaces or readers', async () => {
  const admin = await sharedSite().admin();
  const { id } = await admin.call('post_create', aBug());
  for (const path of [
    '/',
    '/new',
    `/posts/${id}`,
    `/posts/${id}/moderate`,
    '/roadmap',
    '/milestones',
    '/search?q=export',
    '/triage',
    '/account',
  ]) {
    const html = (await (await admin.fetch(path)).text()).replace(/<script[^]*?<\/script>/g, '');
    expect(html, path).not.toMatch(
      /All spaces|Private space|>Space<|>General<|Who can read this|href="\/s\//,
    );
  }
});

describe.skipIf(!chromiumPath)('on the sample board', () => {
  const site = ownSite({ args: ['--demo'] });
  let admin: Person;
  let tester: Person;
  beforeAll(async () => {
    [admin, tester] = [await site.admin(), await site.member()];
    await admin.call('group_member_add', { slug: 'beta-testers', username: tester.username });
  });

  test('a tester posts in the private space, told who will read, and the draft opens nowhere else', async () => {
    const page = await browse(tester, '/');
    await page.getByRole('navigation').getByRole('link', { name: 'Driftnote 4 beta' }).click();
    await page.getByRole('heading', { name: 'Driftnote 4 beta' }).waitFor();
    await audit(page, 'space-en');
    await page.getByRole('link', { name: 'New post' }).click();
    await see(page, 'Who can read this: Beta testers (sample) and the staff');
    await page.locator('[name=title]').fill('The new sync loses my pins');
    await page.locator('textarea[name=body]').fill('Since beta 2.');
    await audit(page, 'space-composer-en');

    await visit(page, '/new');
    await see(page, 'Who can read this: everyone');
    expect(await page.locator('[name=title]').inputValue()).toBe('');
    await visit(page, '/new?space=beta');
    await see(page, 'Your draft is back.');
    await page.getByRole('button', { name: 'Publish' }).click();
    await page.waitForURL(/posts/);
    await see(page, 'Who can read this: Beta testers (sample) and the staff');
    await audit(page, 'space-thread-en');

    await visit(page, '/account');
    await page.locator('form[action^="?/create"] [name=name]').fill('Beta agent');
    await page.getByLabel('Private space').selectOption('beta');
    await page.locator('form[action^="?/create"] button.primary').click();
    await page.locator('.badge', { hasText: 'Driftnote 4 beta' }).waitFor();
  });

  test('staff are told to whom a move would show a post, before it is made', async () => {
    const { id: post_id } = await tester.call('post_create', aBug({ space: 'beta', confidential: true }));
    const page = await browse(admin, `/posts/${post_id}/moderate`);
    await page.locator('#participants [name=kind]').selectOption('group');
    await page.locator('#participants input[name=name]').fill('beta-testers');
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    await page.getByRole('button', { name: 'Remove' }).waitFor();
    await page.getByLabel('Move it to').selectOption('driftboard');
    await page.getByRole('button', { name: 'Move', exact: true }).click();
    await page.getByLabel('Publish').check();
    await page.getByLabel('Move it to').selectOption('driftnote');
    await page.getByLabel('Publish').waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Move', exact: true }).click();
    await page.getByLabel('Publish').waitFor();
    await see(page, 'This would show it to more people: Everyone.');
    await audit(page, 'space-move-en');
    await page.getByLabel('Publish').check();
    await page.getByRole('button', { name: 'Move', exact: true }).click();
    await see(page, 'moved it from Driftnote 4 beta to Driftnote');
    await see(page, `Who can read this: ${tester.username}, Beta testers (sample), and the staff`);
    for (const path of [`/moderation/audit?post_id=${post_id}`, `/moderation/members/${tester.id}`])
      expect(await (await admin.fetch(path)).text()).toContain('Group: Beta testers (sample)');
  });

  test('an administrator makes a group and a space, without a script', async () => {
    const page = await browse(admin, '/admin/groups', { javaScript: false });
    await page.getByLabel('Name').fill('Customers');
    await page.getByLabel('Slug').fill('customers');
    await page.getByRole('button', { name: 'Make the group' }).click();
    await page.getByLabel('Username').fill(tester.username);
    await page.getByRole('button', { name: 'Add to the group' }).click();
    await see(page, 'Members: 1');
    await visit(page, '/admin/spaces');
    await page.getByLabel('Name').fill('Lounge');
    await page.getByLabel('Slug').fill('lounge');
    await page.getByLabel('Customers').check();
    await page.getByLabel('Track its posts').uncheck();
    await page.getByRole('button', { name: 'Make the space' }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    await see(page, 'Saved');
    expect(await tester.call('space_detail', { slug: 'lounge' })).toMatchObject({
      readers: ['customers'],
      tracking: false,
    });
    await tester.call('post_create', aBug({ space: 'lounge', kind: 'discussion' }));
  });

  test.each(['en', 'zh'] as const)('its pages fit and can be used by all, in %s', async (locale) => {
    const page = await browse(admin, undefined, { locale });
    const paths = {
      board: '/',
      roadmap: '/roadmap?space=driftboard',
      spaces: '/admin/spaces',
      space: '/admin/spaces/edit/beta',
      group: '/admin/groups/beta-testers',
      view: '/admin/spaces/view?group=beta-testers',
    };
    for (const [name, path] of Object.entries(paths)) {
      await visit(page, path);
      await audit(page, `spaces-${name}-${locale}`);
    }
  });
});
