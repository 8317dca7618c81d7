import { describe, expect, test } from 'vitest';
import { aPage } from '../documents/manual/pages.js';
import { audit, browse, chromiumPath, hydrated, see, visit } from '../support/browser.js';
import { sharedSite, unique } from '../support/index.js';
import enDocs from '../../config/locales/en/docs.json';
import enEditor from '../../config/locales/en/docs-editor.json';
import zhDocs from '../../config/locales/zh/docs.json';
import zhEditor from '../../config/locales/zh/docs-editor.json';

const site = sharedSite();
const words = {
  en: { ...enDocs, ...enEditor, save: 'Save', edit: 'Edit' },
  zh: { ...zhDocs, ...zhEditor, save: '保存', edit: '编辑' },
};

describe.skipIf(!chromiumPath)('the manual in a browser', () => {
  test('a visitor reads on, copies a command, and changes language without leaving the page', async () => {
    const page = await browse(site.visitor(), '/docs');
    await audit(page, 'manual-overview');
    // Other tests give the site pages of its own, which fold these away in the overview.
    await visit(page, '/docs/start/what-is-stoa');
    await page.locator('article').getByRole('link', { name: 'Maintaining the manual' }).click();
    await page.locator('article .prose').getByRole('link', { name: 'files in a folder' }).click();
    await page.getByRole('heading', { level: 1, name: 'The manual as files' }).waitFor();

    await page.getByRole('button', { name: 'Copy' }).first().click();
    await see(page, 'Copied');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^stoa docs import \.\/docs/);
    await audit(page, 'manual-page');

    await page.locator('article').getByRole('link', { name: '中文' }).click();
    await page.getByRole('navigation', { name: '本页内容' }).getByRole('link', { name: '图片' }).click();
    await expect.poll(() => page.locator(':target').textContent()).toBe('图片');
    await page.locator('a[rel=prev]').click();
    await page.getByRole('heading', { level: 1, name: '维护手册' }).waitFor();
    await audit(page, 'manual-page-zh');

    await visit(page, '/docs/reference/mcp');
    expect(await page.getByRole('link', { name: '建议修改' }).count()).toBe(0);
    await see(page, 'doc_navigation');
  });

  test.each([
    { locale: 'en', other: 'zh', javaScript: true },
    { locale: 'zh', other: 'en', javaScript: true },
    { locale: 'en', other: 'zh', javaScript: false },
  ] as const)('a maintainer writes, translates and restores: %j', async ({ locale, other, javaScript }) => {
    const say = words[locale];
    const admin = await site.admin();
    const slug = `${unique()}/安装 #1`;
    const page = await browse(admin, '/docs', { locale, javaScript });
    const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
    const field = (name: string) => page.getByLabel(name, { exact: true });
    const look = (name: string) => javaScript && audit(page, `manual-${name}-${locale}`);
    const follow = async (name: string) => {
      await page.getByRole('link', { name, exact: true }).first().click();
      await page.waitForURL(/\/manual\//);
      await hydrated(page);
    };
    const save = async () => {
      await press(say.save);
      await page.waitForURL(/\/docs\//);
    };

    await follow(say.new_page);
    await field(say.slug).fill(slug);
    await field(say.title).fill('Install');
    await field(say.body).fill('**警告：**先备份\n\nSee the [FAQ](../start/faq.md).');
    await page.getByText(say.settings).click();
    await field(say.last_verified).fill('soon');
    await press(say.save);
    await page.locator('[aria-invalid=true]').waitFor();
    await field(say.last_verified).fill('2026-03-01');
    await field(say.sources).fill('https://example.com/notes\njavascript:alert(1)');
    await press(say.preview);
    await page.locator('.prose strong').waitFor();
    await look('new');
    await save();
    await see(page, '2026-03-01');
    expect(await page.locator('a[href^="javascript"]').count()).toBe(0);
    expect(await page.locator('.prose a').getAttribute('href')).toBe('/docs/start/faq');
    const address = new URL(page.url()).pathname;

    await visit(page, `${address}?locale=${other}`);
    await follow(say.translate);
    expect(await field(say.source_title).inputValue()).toBe('Install');
    await field(say.title).fill('Translated');
    await field(say.body).fill('A translation.');
    await save();

    await visit(page, address);
    await follow(say.edit);
    await admin.call('doc_upsert', aPage({ slug, locale, body: 'Somebody else was quicker.' }));
    await field(say.body).fill('Second thoughts.');
    await field(say.note).fill('Reword');
    await press(say.save);
    await see(page, 'Somebody else was quicker.');
    expect(await field(say.body).inputValue()).toBe('Second thoughts.');
    await save();

    await visit(page, `${address}?locale=${other}`);
    await see(page, { en: enDocs, zh: zhDocs }[locale].outdated);
    await look('outdated');
    await visit(page, `/manual/untranslated?locale=${other}`);
    await look('untranslated');
    await visit(page, `${address.replace('/docs', '/manual/edit')}?locale=${other}`);
    await page.locator('ins', { hasText: 'Second thoughts.' }).waitFor();
    await look('translate');
    await page.getByLabel(say.matches).check();
    await save();
    expect(await admin.call('doc_detail', { slug, locale: other })).toMatchObject({
      outdated: false,
      version: 1,
    });

    await visit(page, address);
    await follow(say.history);
    await see(page, 'Reword');
    await look('history');
    await page.getByRole('button', { name: say.restore }).last().click();
    await page.locator('ins', { hasText: '先备份' }).waitFor();
    expect((await admin.call('doc_detail', { slug, locale })).version).toBe(4);

    await visit(page, address.replace('/docs', '/manual/edit'));
    await page.locator('summary', { hasText: say.delete }).click();
    await page.locator('details.confirm[open] button').click();
    await page.waitForURL('**/docs');
    expect((await admin.fetch(address)).status).toBe(404);
  });
});
