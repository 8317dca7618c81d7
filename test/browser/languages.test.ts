import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';

const site = sharedSite();

describe.skipIf(!chromiumPath)('a shipped language', () => {
  test.each([
    ['de', 'Deutsch (KI-übersetzt)', '1 Kommentar', 'Die Verbindung bricht nach dem Neustart ab'],
    ['ja', '日本語（AI翻訳）', '1件のコメント', '再起動するとサーバーに接続できない'],
  ])('%s is marked in the switch, and fits a phone', async (locale, name, oneComment, title) => {
    const [member, tag] = [await site.member(), unique()];
    const { id } = await member.call('post_create', aBug({ title, body: title, tags: [tag] }));
    await member.call('comment_create', { post_id: id, body: title });
    await (await site.moderator()).call('post_moderate', { post_id: id, status: 'in_progress' });

    const page = await browse(member, `/?tag=${tag}`, { locale });
    expect(await page.locator('footer [aria-current="true"]').innerText()).toBe(name);
    await audit(page, `board-${locale}`);
    await visit(page, `/posts/${id}`);
    await see(page, oneComment);
    await audit(page, `thread-${locale}`);
    await visit(page, '/new');
    await audit(page, `composer-${locale}`);
  });
});
