import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { sharedSite } from '../support/index.js';

const site = sharedSite();

test('pages come with a policy that allows nothing inline and no third party', async () => {
  const policy = (await site.visitor().fetch('/')).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'self'");
  expect(policy).toMatch(/script-src 'self'( 'nonce-[^']+')?(;|$)/);
  expect(policy).not.toMatch(/unsafe-(inline|eval)|\*|https?:|data:/);
});

test('an asset that does not exist is a plain 404', async () => {
  expect((await site.visitor().fetch('/theme/aa3300.css')).status).toBe(200);
  for (const path of ['/theme/red.css', '/favicon.ico', '/_app/immutable/gone.js', '/src/app.html'])
    expect((await site.visitor().fetch(path)).status).toBe(404);
});

test('a space’s address may end in a slash', async () => {
  const { headers } = await site.visitor().fetch('/s/general/', { redirect: 'manual' });
  expect(headers.get('location')).toBe('/s/general');
});

describe.skipIf(!chromiumPath)('the shell', () => {
  test('follows the browser’s language until the reader picks another', async () => {
    const page = await browse(site.visitor(), undefined, { locale: 'zh' });
    expect((await visit(page, '/no-such-page'))?.status()).toBe(404);
    await see(page, '找不到页面');
    expect(await page.locator('html').getAttribute('lang')).toBe('zh');
    await audit(page, 'not-found');

    await page.getByRole('link', { name: 'English' }).click();
    await see(page, 'Page not found');
    await visit(page, '/no-such-page');
    await see(page, 'Page not found');
  });

  test('a member’s own language wins, and the switch changes it for good', async () => {
    const member = await site.member();
    await member.call('account_update', { locale: 'zh' });
    const page = await browse(member, '/?lang=en');
    await page.getByRole('link', { name: 'Roadmap' }).click();
    await page.getByRole('heading', { name: '路线图' }).waitFor();

    await page.getByRole('button', { name: 'English' }).click();
    await page.getByRole('heading', { name: 'Roadmap' }).waitFor();
    await visit(page, '/');
    await see(page, 'All posts');
  });

  test.each(['en', 'zh'] as const)('its dead ends pass the audit, in %s', async (locale) => {
    const page = await browse(await site.member(), undefined, { locale });
    const paths = {
      logout: '/logout',
      forbidden: '/admin',
      'outside-failed': '/login/oidc/callback?code=stale',
      'oauth-refused': '/oauth/authorize?client_id=unknown&response_type=code',
    };
    for (const [name, path] of Object.entries(paths)) {
      await visit(page, path);
      await audit(page, `${name}-${locale}`);
    }
  });

  test('works by keyboard', async () => {
    const page = await browse(await site.admin(), '/no-such-page');
    const focused = () => page.locator(':focus');

    await page.keyboard.press('Tab');
    expect(await focused().textContent()).toBe('Skip to content');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Tab');
    expect(await focused().textContent()).toBe('Go to the board');

    await page.getByLabel(/^Menu of/).press('Enter');
    await see(page, 'Administration');
    await page.keyboard.press('Escape');
    await page.getByText('Administration').waitFor({ state: 'hidden' });

    await page.keyboard.press('/');
    expect(await focused().getAttribute('name')).toBe('q');
  });
});
