import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { generatedTexts } from '../platform/markdown/generated.js';
import { audit, browse, chromiumPath, screenshot, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';

const site = sharedSite();

describe.skipIf(!chromiumPath)('Markdown in a browser', () => {
  test('generated text runs nothing, fetches nothing from elsewhere and covers nothing', async () => {
    const author = await site.moderator();
    const { id } = await author.call('post_create', aBug());
    const texts = fc.sample(generatedTexts, { seed: 7, numRuns: 200 });
    for (let from = 0; from < texts.length; from += 10)
      await author.call('comment_create', {
        post_id: id,
        body: `${from}\n\n${texts.slice(from, from + 10).join('\n\n')}`,
      });

    const page = await browse(site.visitor());
    const [requests, alarms] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('dialog', (dialog) => alarms.push(dialog.message()));
    // The policy would stop what the sanitizer let through, and says so.
    page.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && alarms.push(message.text()),
    );
    await visit(page, `/posts/${id}`);

    expect(await page.locator('article[id^=comment-] .prose').count()).toBe(20);
    expect(await page.locator('.prose :is(script, style, iframe, form, svg, [style])').count()).toBe(0);
    const escaping = await page.evaluate(
      () =>
        [...document.querySelectorAll('.prose, .prose *')].filter((node) => {
          const { position, overflow } = getComputedStyle(node);
          return node.matches('.prose')
            ? overflow !== 'clip'
            : !['static', 'relative'].includes(position) && !node.matches('.button');
        }).length,
    );
    expect(escaping).toBe(0);
    expect(alarms).toEqual([]);
    expect(
      requests.filter(
        (url) => new URL(url).origin !== new URL(page.url()).origin || url.includes('_diagram'),
      ),
    ).toEqual([]);
  });

  test('a very tall picture is folded, and of a light and a dark picture one shows', async () => {
    const author = await site.member();
    const upload = async (height) => {
      const picture = sharp({ create: { width: 400, height, channels: 3, background: 'teal' } });
      return (await author.call('attachment_upload', { filename: 'a.png' }, await picture.png().toBuffer()))
        .url;
    };
    const [tall, low] = [await upload(4000), await upload(40)];
    const body = `> [!TIP]\n> Scroll.\n\n![tall](${tall})\n\n![day](${low}#only-light) ![night](${low}#only-dark)`;
    const { id } = await author.call('post_create', aBug({ body }));

    const page = await browse(site.visitor(), `/posts/${id}`, { locale: 'zh' });
    expect(await page.locator('.box-title').textContent()).toBe('提示');
    const unfold = page.getByRole('button', { name: '显示完整图片' });
    await unfold.waitFor();
    expect(await page.getByAltText('tall').boundingBox()).toMatchObject({ width: 400, height: 480 });
    await audit(page, 'tall-picture');
    await unfold.click();
    expect(await page.getByAltText('tall').boundingBox()).toMatchObject({ width: 400, height: 4000 });

    const shown = () => Promise.all(['day', 'night'].map((alt) => page.getByAltText(alt).isVisible()));
    expect(await shown()).toEqual([true, false]);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await shown()).toEqual([false, true]);
  });

  test('tabs work without scripts, and with them a diagram is drawn apart from the page', async () => {
    const slug = unique();
    const body = [
      ':::tip Before you start\nBack up, as $x^2$ grows[^a].\n:::',
      '=== "npm"\n    ```js title="a.js" {2}\n    const a = 1;\n    const b = 2;\n    ```\n=== "Yarn"\n    Use yarn.',
      '```mermaid\ngraph LR\n  Draft --> Review\n```',
      '$$\\sum_{i=1}^n \\frac{1}{i}$$\n\n[^a]: A note.',
    ].join('\n\n');
    await (await site.admin()).call('doc_upsert', { slug, title: 'Samples', body, locale: 'en' });

    const plain = await browse(site.visitor(), `/docs/${slug}`, { javaScript: false });
    expect(await plain.getByText('Use yarn.').isVisible()).toBe(false);
    await plain.getByLabel('Yarn').check();
    expect(await plain.getByText('Use yarn.').isVisible()).toBe(true);

    const page = await browse(site.visitor(), `/docs/${slug}`);
    await page.locator('.diagram.drawn').waitFor();
    const frame = page.frames()[1];
    expect(await frame.locator('svg').textContent()).toContain('Review');
    expect(await frame.evaluate(() => origin)).toBe('null');
    await screenshot(page, 'markdown');
  });
});
