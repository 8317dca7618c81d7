import sharp from 'sharp';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../../support/browser.js';
import { aBug, ownSite, unique, type Person } from '../../support/index.js';

// Its own, as every test changes the whole site.
const site = ownSite();
let admin: Person;
beforeAll(async () => void (admin = await site.admin()));

const htmlOf = async (person: Person, path: string, headers = {}) =>
  (await person.fetch(path, { headers })).text();
const password = 'a long test password';
const applicant = (fields = {}) => ({
  username: unique(),
  email: `${unique()}@example.com`,
  password,
  ...fields,
});

async function write(name: string, body: string, locale = 'en') {
  await admin.call('site_page_save', { name, locale, body });
  onTestFinished(async () => void (await admin.call('site_page_save', { name, locale, body: '' })));
}

async function set(settings: object) {
  const before = await admin.call('site_settings');
  await admin.call('site_update', settings);
  const undo = Object.fromEntries(
    [...Object.keys(settings), 'registration'].map((name) => [name, before[name]]),
  );
  onTestFinished(async () => void (await admin.call('site_update', undo)));
}

test('links are read as people type them, and none can run a script', async () => {
  const typed = ['example.com/shop', 'help@example.com', '/docs', 'HTTPS://example.com'];
  await set({ header_links: typed.map((url) => ({ label: '<b>Shop', url })) });
  expect((await site.visitor().call('site_info')).header_links.map(({ url }) => url)).toEqual([
    'https://example.com/shop',
    'mailto:help@example.com',
    '/docs',
    'HTTPS://example.com',
  ]);
  expect(await htmlOf(site.visitor(), '/')).toMatch(/href="https:\/\/example.com\/shop"[^]{0,80}&lt;b>Shop/);
  for (const url of [
    'javascript:alert(1)',
    'data:text/html,x',
    '//example.com',
    '/\\example.com',
    'https://',
    'shop',
    '',
  ])
    expect(
      (await admin.refusal('site_update', { footer_links: [{ label: 'A', url }] })).message,
      url,
    ).toContain('Give a web address');
});

test('a members-only site shows visitors its legal pages, and nothing else of the owner’s', async () => {
  const member = await site.member();
  await write('imprint', 'Sample Ltd\nSample Street 1');
  await write('imprint', '示例公司', 'zh');
  await write('privacy', 'Sample policy');
  await write('home', 'Inside news');
  await write('banner', 'Inside notice');
  await set({ members_only: true, header_links: [{ label: 'Inside link', url: '/x' }] });

  const visitor = site.visitor();
  expect(await htmlOf(visitor, '/imprint')).toContain('Sample Ltd<br>');
  expect(await htmlOf(visitor, '/imprint', { 'accept-language': 'zh' })).toContain('示例公司');
  expect(await htmlOf(visitor, '/privacy', { 'accept-language': 'zh' })).toContain('Sample policy');
  expect(await htmlOf(visitor, '/login')).toContain('href="/imprint"');
  for (const path of ['/login', '/about', '/api/v1/site', '/api/v1/site/pages/banner'])
    expect(await htmlOf(visitor, path)).not.toContain('Inside');
  expect((await visitor.fetch('/terms')).status).toBe(404);
  expect((await htmlOf(member, '/about')).match(/>Inside \w+/g)).toEqual(
    expect.arrayContaining(['>Inside news', '>Inside notice']),
  );
});

test('a banner shows through its last day', async () => {
  const day = (offset: number) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
  await write('banner', 'Down for **maintenance**');
  await set({ banner_ends_on: day(0.01) });
  expect(await htmlOf(site.visitor(), '/login')).toContain('<strong>maintenance</strong>');
  await admin.call('site_update', { banner_ends_on: day(-1) });
  expect(await htmlOf(site.visitor(), '/login')).not.toContain('maintenance');
  expect(
    (await admin.refusal('site_page_save', { name: 'banner', body: 'x'.repeat(501) })).message,
  ).toContain('500');
});

test('with terms, nobody joins without consent, and its date is kept', async () => {
  const early = await site.member();
  await write('terms', 'Sample terms');
  const [newcomer, details] = [site.visitor(), applicant()];
  expect((await newcomer.refusal('auth_register', details)).details).toHaveProperty('consent');
  const { id: user_id } = await newcomer.call('auth_register', { ...details, consent: true });
  const { consented_at } = await admin.call('member_record', { user_id });
  expect(Date.now() - Date.parse(consented_at)).toBeLessThan(60_000);
  expect((await newcomer.call('account_export')).account.consented_at).toBe(consented_at);
  expect((await early.call('account_detail')).consented_at).toBeNull();

  const { stdout } = await site.stoa(['user', 'create', unique(), `${unique()}@example.com`]);
  const [invited, token] = [site.visitor(), /token=(\S+)/.exec(stdout)?.[1]];
  expect(await htmlOf(invited, `/reset-password?token=${token}`)).toContain('type="checkbox" name="consent"');
  expect((await invited.refusal('password_reset', { token, password })).details).toHaveProperty('consent');
  await invited.call('password_reset', { token, password, consent: true });
  expect((await invited.call('account_detail')).consented_at).not.toBeNull();
});

test('a part that is switched off leaves the pages, the search and the sitemap, except for staff', async () => {
  const member = await site.member();
  const word = unique();
  await admin.call('doc_upsert', { slug: 'notes/sample', locale: 'en', title: word, body: `About ${word}.` });
  const paths = [
    '/roadmap',
    '/changelog',
    '/docs/notes/sample',
    '/docs/notes/sample.md',
    '/llms.txt',
    '/orgs',
  ];
  const statuses = (person: Person) =>
    Promise.all(paths.map(async (path) => (await person.fetch(path)).status));
  const traces = async () => {
    const pages = await Promise.all(
      ['/', '/new', '/sitemap.xml', `/search?q=${word}`].map((path) => htmlOf(member, path)),
    );
    return new Set(
      pages
        .join()
        .match(/href="\/(roadmap|docs|orgs)|kind=workflow|\/roadmap<|notes\/sample[<"#]/g)
        ?.map((trace) => trace.slice(0, 12)),
    );
  };
  await expect
    .poll(async () => (await member.call('manual_search', { query: word })).items, { timeout: 20_000 })
    .toHaveLength(1);
  expect([new Set(await statuses(member)), (await traces()).size]).toEqual([new Set([200]), 6]);

  await set({ parts: [] });
  expect([new Set(await statuses(member)), await traces()]).toEqual([new Set([404]), new Set()]);
  expect(new Set(await statuses(admin))).toEqual(new Set([200]));
  expect((await member.refusal('organization_create', { name: 'Sample' })).message).toContain('switched off');
  expect(
    (await member.refusal('workflow_share_create', { title: 'Sample', workflow: '{}' })).message,
  ).toContain('switched off');
});

describe.skipIf(!chromiumPath)('in a browser', () => {
  const picture = (background: string, width = 64) =>
    sharp({ create: { width, height: 64, channels: 3, background } })
      .png()
      .toBuffer();

  test.each(['en', 'zh'] as const)('the owner’s site is whole, in %s', async (locale) => {
    await write('terms', '## Sample terms\n\nBe kind.\n\n- No spam\n- No secrets');
    await write('privacy', 'Sample policy');
    await write('banner', 'The sample site rests on Sunday. [Read more](/about)');
    await set({
      header_links: [
        { label: 'Shop', url: 'example.com' },
        { label: 'Status', url: 'example.com/status' },
      ],
    });
    await admin.call('site_logo_upload', {}, await picture('navy', 120));
    const { dark_logo_url } = await admin.call(
      'site_logo_upload',
      { which: 'dark' },
      await picture('gold', 120),
    );
    const { icon_url } = await admin.call('site_logo_upload', { which: 'icon' }, await picture('teal'));

    const page = await browse(site.visitor(), '/terms', { locale });
    await audit(page, `terms-${locale}`);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect
      .poll(() => page.locator('header img').evaluate((logo: HTMLImageElement) => logo.currentSrc))
      .toBe(dark_logo_url);
    expect(await page.locator('link[rel~=icon]').evaluate((link: HTMLLinkElement) => link.href)).toBe(
      icon_url,
    );

    await write(
      'home',
      `## Welcome to the sample site\n\n${'Ask, answer and tell us what to build next. '.repeat(5)}`,
    );
    await admin.call('post_create', aBug());
    await visit(page, '/');
    await see(page, 'Welcome to the sample site');
    await audit(page, `home-${locale}`);

    await visit(page, '/register');
    await audit(page, `register-${locale}`);
    for (const [name, value] of Object.entries(applicant())) await page.locator(`[name=${name}]`).fill(value);
    await page.locator('[name=consent]').check();
    await page.locator('main button.primary').click();
    await page.waitForURL((url) => url.pathname !== '/register');

    const desk = await browse(admin, '/admin/links', { locale });
    await audit(desk, `links-${locale}`);
    await visit(desk, '/admin/pages?name=banner');
    await audit(desk, `pages-${locale}`);
  });
});
