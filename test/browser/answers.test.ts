import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { audit, browse, chromiumPath, hydrated, screenshot, see, visit } from '../support/browser.js';
import { sharedSite, unique, type Person } from '../support/index.js';
import { controlsIn } from './controls.js';

describe.skipIf(!chromiumPath)('answers on the site', () => {
  const site = sharedSite();
  const [slug, symbol, secret] = [unique(), unique(), unique()];
  const error = `undefined symbol ${symbol} while linking`;
  let admin: Person, member: Person;

  beforeAll(async () => {
    [admin, member] = [await site.admin(), await site.member()];
    const body = `## Linking\n\n\`\`\`\n${error}\n\`\`\`\n\n### Solution\n\nPass the quokka flag, as in [Flags](#flags).\n\n## Flags\n\nMany.`;
    await admin.call('doc_upsert', { slug, locale: 'en', title: 'Sample build faults', body });
    const { id: post_id } = await member.call('post_create', {
      kind: 'question',
      title: 'Sample: no build',
      body: error,
    });
    const { id: comment_id } = await admin.call('comment_create', {
      post_id,
      body: 'Clear the `build` folder.',
    });
    await member.call('post_accept_answer', { post_id, comment_id });
    const own = await member.call('post_create', {
      kind: 'bug',
      title: `${secret} leaks`,
      confidential: true,
    });
    await admin.call('comment_create', { post_id: own.id, body: 'You need to rotate it.' });
  });

  /** A product's page, on an origin of its own. */
  async function aProduct(html: string) {
    const server = createServer((_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(`<!doctype html><title>Product</title><h1>A product</h1>${html}`),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  test.each(['en', 'zh'] as const)(
    'are read in the search and the composer, and judged there and on a page, in %s',
    async (locale) => {
      const { word, button } = controlsIn(locale);
      const solved = async () => (await admin.call('team_overview')).solved_without_post;
      const before = await solved();
      const page = await browse(await site.member(), `/search?${new URLSearchParams({ q: error })}`, {
        locale,
      });
      const manual = page.locator('details', { hasText: 'Sample build faults › Linking' });
      await page.locator('details:not([open]) > summary', { hasText: 'Sample' }).first().click();
      await see(page, 'Pass the quokka flag');
      await see(page, 'Clear the build folder.');
      expect(await manual.getByRole('link', { name: 'Flags' }).getAttribute('href')).toBe(
        `/docs/${slug}#flags`,
      );
      await audit(page, `answers-${locale}`);
      await manual.getByRole('button', { name: word('answers:solved') }).click();
      await see(page, word('answers:thanks.solved'));
      expect(await solved()).toBe(before + 1);

      await visit(page, `/new?${new URLSearchParams({ kind: 'question', title: error })}`);
      await see(page, word('answers:for_draft'));
      await audit(page, `answers-composer-${locale}`);

      await visit(page, `/docs/${slug}`);
      await screenshot(page, `answers-page-${locale}`);
      await button(page, 'answers:unhelpful').click();
      await see(page, word('answers:thanks.unhelpful'));
    },
  );

  test('without a script, a page is judged, and a gap leads to writing its page', async () => {
    const page = await browse(await site.member(), `/docs/${slug}`, { javaScript: false });
    await page.getByRole('button', { name: 'No', exact: true }).click();
    await see(page, 'this page needs work');

    const question = `how to feed ${unique()} to ${unique()}`;
    await visit(page, `/search?q=${question}`);
    const desk = await browse(admin, '/triage/gaps?sort=recent');
    await screenshot(desk, 'gaps');
    await desk.locator('li', { hasText: question }).getByRole('link', { name: 'Write the page' }).click();
    await expect
      .poll(() => desk.locator('input[name=title]').inputValue(), { timeout: 15_000 })
      .toBe(question);
  });

  test('the Help button on another origin answers from what is public, and hands over a filled-in report', async () => {
    const fields =
      'data-kind="bug" data-tags="desktop" data-body="Version 2.4.1 &amp; Linux" data-confidential="true"';
    const product = await aProduct(`<script src="${site.origin}/embed.js" ${fields}></script>`);
    expect(
      (await admin.refusal('site_update', { help_origins: ["https://a.example;script-src'"] })).code,
    ).toBe('VALIDATION_FAILED');
    expect((await admin.refusal('site_update', { help_origins: ['https://*.example.com'] })).code).toBe(
      'VALIDATION_FAILED',
    );
    const { help_origins } = await admin.call('site_update', { help_origins: [`${product}/app/`] });
    expect(help_origins).toEqual([product]);
    const name = unique('v');
    await admin.call('milestone_create', { name, description: 'Now **faster**.' });
    await admin.call('milestone_release', { name });
    const script = await site.visitor().fetch('/embed.js?lang=zh');
    expect([(await script.text()).length < 5000, script.headers.getSetCookie()]).toEqual([true, []]);

    // The member's cookie goes with the frame's requests, as both origins are one site.
    const page = await browse(member);
    await page.goto(product);
    await page.getByRole('button', { name: 'Help' }).click();
    const panel = page.frameLocator('iframe');
    await panel.getByText('What is new').waitFor();
    await screenshot(page, 'help-opened');
    async function ask(question: string, expected: string) {
      await panel.getByRole('textbox').fill(question);
      await panel.getByRole('button', { name: 'Find the answer' }).click();
      await panel.getByText(expected).waitFor();
    }
    await ask(error, 'Sample build faults › Linking');
    await screenshot(page, 'help-answered');
    await panel.getByRole('textbox').press('Escape');
    await page.locator('iframe').waitFor({ state: 'hidden' });
    await page.keyboard.press('Enter');
    await panel.getByRole('button', { name: 'This solved it' }).first().click();
    await panel.getByText('Thanks for telling us').waitFor();
    await ask(`${secret} leaks\nIt says: a&b=c`, 'Nothing here answers that yet');
    await panel.getByRole('textbox').fill(`${secret} leaks\nIt says: a&b=d`);

    const [composer] = await Promise.all([
      page.context().waitForEvent('page'),
      panel.getByRole('button', { name: 'Report a problem' }).click(),
    ]);
    await hydrated(composer);
    await composer.getByRole('button', { name: 'Publish' }).click();
    await composer.waitForURL(/\/posts\/\d+/);
    expect(await member.call('post_detail', { post_id: composer.url().split('/').at(-1) })).toMatchObject({
      kind: 'bug',
      title: `${secret} leaks`,
      body: `${secret} leaks\nIt says: a&b=d\n\nVersion 2.4.1 & Linux`,
      tags: ['desktop'],
      confidential: true,
    });

    await page.setViewportSize({ width: 360, height: 640 });
    await page.goto(`${site.origin}/embed?lang=zh`);
    await screenshot(page, 'help-zh');
    await audit(await browse(admin, '/admin/help'), 'admin-help');
  });

  test('an origin that is not listed cannot frame the panel, and a listed one nothing else', async () => {
    const frames = `<iframe src="${site.origin}/embed"></iframe><iframe src="${site.origin}/search"></iframe>`;
    const [listed, unlisted] = [await aProduct(frames), await aProduct(frames)];
    await admin.call('site_update', { help_origins: [listed] });
    // A context of its own, since a refusal by the policy fails any other.
    const context = await (await browse(site.visitor())).context().browser().newContext();
    onTestFinished(() => context.close());
    const page = await context.newPage();
    async function shownAt(origin: string) {
      await page.goto(origin);
      return Promise.all(
        page
          .mainFrame()
          .childFrames()
          .map((frame) => frame.locator('#stoa-main').count()),
      );
    }
    expect([await shownAt(listed), await shownAt(unlisted)]).toEqual([
      [1, 0],
      [0, 0],
    ]);
  });
});
