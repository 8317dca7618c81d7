import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see } from '../support/browser.js';
import { aBug, root, sharedSite, unique } from '../support/index.js';

const site = sharedSite();
const workflow = readFileSync(`${root}/config/demo/weekly-digest.json`, 'utf8');

describe.skipIf(!chromiumPath)('in a browser', () => {
  test('a member shares a file without scripts, and is shown its graph, what was replaced and the download', async () => {
    const page = await browse(await site.member(), '/new?kind=workflow', { javaScript: false });
    await page.locator('[name=title]').fill(unique());
    await page
      .locator('[name=workflow]')
      .setInputFiles({ name: 'flow.json', mimeType: 'application/json', buffer: Buffer.from(workflow) });
    await page.locator('[name=title]').press('Enter');

    await see(page, '3 secrets were replaced');
    expect(await page.getByRole('img', { name: 'Graph of the workflow' }).locator('rect').count()).toBe(8);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download' }).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(
      workflow.replace(/sample-(key|token)-\d+/g, '__REDACTED__'),
    );
  });

  test.each(['en', 'zh'])(
    'an author keeps a value of a workflow, and has a log attached unmasked, in %s',
    async (locale) => {
      const [sheet, key] = ['1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms', 'Zq8vT3mKx9Lw2RbN7cYd'];
      const file = (name: string, text: string) => ({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      });
      const flow = (apiKey: string) =>
        JSON.stringify({ nodes: [{ parameters: { sheet, apiKey } }], edges: [] });
      const author = await site.member();
      const page = await browse(author, '/new?kind=workflow', { locale });
      await page.locator('[name=title]').fill(unique());
      await page.locator('[name=workflow]').setInputFiles(file('flow.json', flow(key)));
      await page.getByLabel(sheet).check();
      await page.locator('[type=file][multiple]').setInputFiles(file('app.log', 'password=example1'));
      const unmask = page.getByRole('button', { name: /It is no secret|这不是机密/ });
      await unmask.waitFor();
      await audit(page, `workflow-keep-${locale}`);
      const body = page.locator('[name=body]');
      const masked = await body.inputValue();
      await unmask.click();
      await expect.poll(() => body.inputValue()).not.toBe(masked);
      const [log] = /\/api\/v1\/attachments\/\w+/.exec(await body.inputValue());
      await page.locator('[name=title]').press('Enter');
      await page.waitForURL(/posts/);

      const post_id = Number(/posts\/(\d+)/.exec(page.url())[1]);
      expect((await author.call('workflow_share_payload', { post_id })).workflow).toBe(flow('__REDACTED__'));
      expect(await (await site.visitor().fetch(log)).text()).toBe('password=example1');
    },
  );

  test('markup in a workflow stays text, and a wide graph scrolls inside its frame', async () => {
    const markup = '</text><script>alert(1)</script>';
    const nodes = [markup, '一个名字非常非常非常非常长的节点', 'c', 'd', 'e', 'f'].map((label, id) => ({
      id,
      label,
      [markup]: { token: 'abc' },
    }));
    const edges = [
      [0, 1],
      [0, 2],
      [0, 3],
      [0, 4],
      [1, 5],
      [0, 5],
      [5, 0],
    ];
    const { url } = await (
      await site.member()
    ).call('workflow_share_create', { title: unique(), workflow: { nodes, edges } });

    const page = await browse(site.visitor(), url, { locale: 'zh' });

    await see(page, '已替换 6 处机密');
    await page.getByText('以列表查看步骤').click();
    await see(page, `f → ${markup}`);
    await audit(page, 'workflow-zh');
  });

  test('an attached image is shown, until its author deletes it', async () => {
    const author = await site.member();
    const png = await sharp({ create: { width: 320, height: 90, channels: 3, background: 'teal' } })
      .png()
      .toBuffer();
    const image = await author.call('attachment_upload', { filename: 'screen.png' }, png);
    const { url } = await author.call('post_create', aBug({ body: image.markdown }));

    const page = await browse(author, url);
    await expect
      .poll(() => page.getByAltText('screen.png').evaluate((img: HTMLImageElement) => img.naturalWidth))
      .toBe(320);
    const row = page.getByRole('listitem').filter({ hasText: 'screen.png' });
    await row.locator('summary').click();
    await audit(page, 'attachments');
    await row.getByRole('button', { name: 'Delete' }).click();

    await row.waitFor({ state: 'detached' });
    expect((await author.fetch(image.url)).status).toBe(404);
  });
});
