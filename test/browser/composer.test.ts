import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';

const site = sharedSite();
const publish = (page) => page.getByRole('button', { name: 'Publish' }).click();
const lastPostOf = async (member) =>
  member.call('post_detail', { post_id: (await member.call('post_my_list')).items[0].id });

describe.skipIf(!chromiumPath)('the composer', () => {
  test('keeps a draft over a reload and a lost connection, until it is published', async () => {
    const page = await browse(await site.member(), '/new?kind=feature');
    await page.getByLabel('Title').fill('Half a title');
    await page.getByLabel('Text').fill('**Half** a text');
    await visit(page, '/new');
    await see(page, 'Your draft is back.');
    expect(await page.getByLabel('Title').inputValue()).toBe('Half a title');
    expect(await page.locator('[name=kind]').inputValue()).toBe('feature');

    await page.getByRole('button', { name: 'Preview' }).click();
    expect(await page.locator('.prose strong').textContent()).toBe('Half');

    await page.context().setOffline(true);
    await publish(page);
    await see(page, 'That was not sent.');
    await page.context().setOffline(false);
    await publish(page);
    await page.getByRole('heading', { name: 'Half a title' }).waitFor();
    await visit(page, '/new');
    expect(await page.getByLabel('Title').inputValue()).toBe('');
  });

  test('suggests posts and manual pages, and typing goes on while they are late', async () => {
    const member = await site.member();
    const filed = await member.call(
      'post_create',
      aBug({ title: `${unique()} ${unique()} crashes`, body: '' }),
    );
    const page = await browse(member, '/new');
    const title = page.getByLabel('Title');

    let answer;
    const release = new Promise((resolve) => (answer = resolve));
    await page.route('**/post_similar', (route) => release.then(() => route.continue()));
    const asked = page.waitForRequest('**/post_similar');
    await title.pressSequentially(filed.title.slice(0, 5));
    await asked;
    await title.pressSequentially(filed.title.slice(5));
    expect(await title.inputValue()).toBe(filed.title);
    answer();
    await page.getByRole('link', { name: filed.title }).waitFor();
    await audit(page, 'composer-similar');

    await title.fill('Writing a post');
    // As a page, or inside an answer that is still folded.
    await page.locator('a[href^="/docs/forum/writing"]').first().waitFor({ state: 'attached' });
  });

  test('completes a tag that the site uses', async () => {
    const [member, tag] = [await site.member(), unique()];
    await (await site.admin()).call('tag_describe', { name: tag });
    const page = await browse(member, '/new');
    await page.getByLabel('Tags').fill(`mine, ${tag.slice(0, 6)}`);
    await page.getByRole('button', { name: tag }).click();
    expect(await page.getByLabel('Tags').inputValue()).toBe(`mine, ${tag}, `);
  });

  test.each([true, false])('asks before a secret is posted, with JavaScript %s', async (javaScript) => {
    const member = await site.member();
    const body = `It fails with the key sk-or-v1-${'0123456789abcdef'.repeat(4)}`;
    const page = await browse(member, '/new', { javaScript });
    await page.getByLabel('Title').fill('Key refused');
    await page.getByLabel('Text').fill(body);
    await publish(page);
    await see(page, 'looks like a secret');
    expect((await member.call('post_my_list')).items).toEqual([]);

    await page.getByLabel('post it anyway').check();
    await publish(page);
    await page.getByRole('heading', { name: 'Key refused' }).waitFor();
    expect((await lastPostOf(member)).body).toBe(body);
  });

  test('takes files that are picked, pasted and dropped, and names one that it refuses', async () => {
    const page = await browse(await site.member(), '/new');
    const text = page.getByLabel('Text');
    await page.getByLabel('Title').fill('With files');
    const buffer = await sharp({ create: { width: 40, height: 30, channels: 3, background: 'teal' } })
      .png()
      .toBuffer();

    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Attach' }).click();
    await (
      await chooser
    ).setFiles([
      { name: 'screen.png', mimeType: 'image/png', buffer },
      { name: 'empty.log', mimeType: 'text/plain', buffer: Buffer.alloc(0) },
    ]);
    await see(page, 'empty.log: The file is empty.');
    for (const way of ['paste', 'drop']) {
      await text.evaluate((area, way) => {
        const data = new DataTransfer();
        data.items.add(new File(['line 1'], `${way}.log`));
        area.dispatchEvent(
          way === 'paste'
            ? new ClipboardEvent(way, { clipboardData: data, bubbles: true })
            : new DragEvent(way, { dataTransfer: data, bubbles: true }),
        );
      }, way);
      await expect.poll(() => text.inputValue()).toContain(`${way}.log`);
    }
    await publish(page);

    await page.locator('.prose').getByRole('link', { name: 'drop.log' }).waitFor();
    await expect
      .poll(() => page.locator('.prose img').evaluate((image: HTMLImageElement) => image.naturalWidth))
      .toBe(40);
  });

  test.each([true, false])('shares a workflow file, with JavaScript %s', async (javaScript) => {
    const member = await site.member();
    const workflow = {
      nodes: [
        { id: 'a', label: 'Fetch' },
        { id: 'b', label: 'Store' },
      ],
      edges: [{ source: 'a', target: 'b' }],
    };
    const page = await browse(member, '/new?kind=workflow', { javaScript });
    await page.getByLabel('Title').fill('Nightly copy');
    await page.getByLabel('Workflow file').setInputFiles({
      name: 'flow.json',
      mimeType: 'application/json',
      buffer: Buffer.from(`\ufeff${JSON.stringify(workflow)}`),
    });
    await publish(page);
    await see(page, '2 nodes');
    expect(await lastPostOf(member)).toMatchObject({ kind: 'workflow', body: '' });
  });
});
