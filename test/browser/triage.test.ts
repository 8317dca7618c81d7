import { describe, expect, test } from 'vitest';
import { aClient } from '../people/oauth/flow.js';
import { anAgentOf, somePosts, suggestionsFor } from '../staff/triage/team.js';
import { audit, browse, chromiumPath, hydrated, see, visit } from '../support/browser.js';
import { sharedSite, unique } from '../support/index.js';

const site = sharedSite();

describe.skipIf(!chromiumPath)('triage', () => {
  test('staff go through ten posts by keyboard alone', async () => {
    const admin = await site.admin();
    const [subject, area, saved, milestone] = [
      unique('gadget'),
      unique('area'),
      unique('Version'),
      unique('v'),
    ];
    const same = { title: `${subject} freezes at noon`, body: `The ${subject} freezes at noon.` };
    const others = Array.from({ length: 8 }, () => ({ title: unique('Sample'), body: unique() }));
    const { author, tag, ids } = await somePosts(site, [
      same,
      { ...same, body: `${same.body} Again.` },
      ...others,
    ]);
    await admin.call('doc_upsert', { slug: subject, locale: 'en', title: same.title, body: 'Restart it.' });
    await admin.call('saved_reply_save', { name: saved, body: 'Which version, {author}?' });

    const page = await browse(admin, `/triage?tag=${tag}&post=${ids[0]}`);
    const on = (index: number) =>
      page.locator('h2', { hasText: new RegExp(`#${ids[index]}\\s*$`) }).waitFor();
    /** Keys by name, and in brackets text to type. */
    async function press(keys: string, next: number) {
      for (const [, text, key] of keys.matchAll(/\[(.+?)\]|(\S+)/g))
        await (text ? page.keyboard.type(text) : page.keyboard.press(key));
      await on(next);
    }

    await press(`t [${area}] Escape s [Pl] Escape 7 e`, 1);
    await audit(page, 'triage-inbox-en');
    await visit(page, page.url());
    await press('1 4 e', 2);
    await press(`. [${saved}] Escape i`, 3);
    await press(`p [U] Escape a [${admin.username}] Escape m [${milestone}] Enter`, 4);
    await press('j', 5);
    await press('k', 4);
    await press('r [Thanks, see you.] Control+Enter', 5);
    await press(`d [#${ids[5]}] Enter`, 5);
    await page.locator('[name=duplicate_of][aria-invalid=true]').waitFor();
    await press(`Control+a [${site.origin}/posts/${ids[3]}?comment=1] Enter`, 6);
    await press('c [Q] Escape n [ again] Enter', 7);
    await admin.call('post_moderate', { post_id: ids[7], priority: 'low' });
    await press('e', 8);
    await press('s [D] Escape e', 9);
    await page.keyboard.press('e');
    await see(page, 'Nothing to triage');

    expect(await Promise.all(ids.map((post_id) => admin.call('post_detail', { post_id })))).toMatchObject([
      { status: 'planned', tags: [tag, area], comment_count: 1 },
      { duplicate_of: ids[0], tags: [tag, area] },
      { needs_info: true, triaged: false },
      { priority: 'urgent', assignee: { id: admin.id }, milestone },
      { triaged: true, comment_count: 1 },
      { duplicate_of: ids[3] },
      { kind: 'question', title: `${others[4].title} again` },
      { priority: 'low' },
      { status: 'declined' },
      { status: 'open', triaged: true, comment_count: 0 },
    ]);
    const replyTo = async (post_id) => (await admin.call('comment_list', { post_id })).items[0].body;
    expect(await replyTo(ids[0])).toContain(`/docs/${subject}`);
    expect(await replyTo(ids[2])).toBe(`Which version, ${author.username}?`);

    await author.call('comment_create', { post_id: ids[2], body: 'The latest.' });
    const plain = await browse(admin, `/triage?tag=${tag}`, { locale: 'zh', javaScript: false });
    await see(plain, 'The latest.');
    await plain.locator('[name=saved]').selectOption({ label: saved });
    await plain.getByRole('button', { name: '完成' }).click();
    await see(plain, '没有待分诊的帖子');
    expect(await admin.call('post_detail', { post_id: ids[2] })).toMatchObject({
      triaged: true,
      comment_count: 3,
    });
  }, 240_000);

  test('old posts are set aside in one step, and keys typed during a save reach no other post', async () => {
    const moderator = await site.moderator();
    const { tag, ids } = await somePosts(site, [{}, {}, {}, {}]);
    await site.sql(`UPDATE posts SET last_activity_at = '2020-01-01' WHERE id = ANY($1)`, [ids.slice(0, 2)]);
    const triaged = () =>
      Promise.all(ids.map(async (post_id) => (await moderator.call('post_detail', { post_id })).triaged));

    const page = await browse(moderator, `/triage?tag=${tag}`);
    const on = (index: number) =>
      page.locator('h2', { hasText: new RegExp(`#${ids[index]}\\s*$`) }).waitFor();
    for (const round of ['to bring back', 'to keep']) {
      await page.getByText('Set old posts aside').click();
      await page.getByRole('button', { name: 'Set aside' }).click();
      await see(page, '2 posts are set aside.');
      expect(await triaged()).toEqual([true, true, false, false]);
      if (round === 'to keep') break;
      await page.getByRole('button', { name: 'Bring them back' }).click();
      await on(0);
    }
    expect((await moderator.call('post_detail', { post_id: ids[0] })).last_activity_at).toMatch(/^2020/);

    // The save is held back until the typing has begun, which then goes on over the next post.
    let release;
    const typing = new Promise((resolve) => (release = resolve));
    await page.route(/decide/, (route) => typing.then(() => route.continue()));
    await page.keyboard.type('et');
    release();
    while (!page.url().includes('done=')) await page.keyboard.type('mob', { delay: 20 });
    await page.keyboard.type('ile', { delay: 20 });
    await on(3);
    await page.waitForLoadState('networkidle');
    expect(await triaged()).toEqual([true, true, true, false]);
    expect(await moderator.call('post_detail', { post_id: ids[3] })).toMatchObject({ needs_info: false });
  }, 120_000);

  test('a maintainer lets an agent in, and accepts its suggestions singly and together', async () => {
    const moderator = await site.moderator();
    const page = await browse(moderator, '/account');
    await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Sample agent');
    await page.getByRole('radio', { name: /^Triage/ }).check();
    await page.getByRole('radio', { name: /^Applies/ }).check();
    await page.getByRole('button', { name: 'Create token' }).click();
    await page.locator('[data-endpoint$="/mcp/team"]').waitFor();
    expect((await moderator.call('token_list')).items).toMatchObject([{ scope: 'triage', mode: 'apply' }]);

    const client = await aClient(site, { redirect_uris: [`${site.origin}/healthz`] });
    await page.goto(
      client.address({
        resource: `${site.origin}/mcp/team`,
        scope: 'triage',
        redirect_uri: `${site.origin}/healthz`,
      }),
    );
    await hydrated(page);
    await page.getByRole('radio', { name: /^Applies/ }).check();
    await page.getByRole('button', { name: 'Allow' }).click();
    await page.waitForURL(/code=/);
    expect((await moderator.call('oauth_client_list')).items).toMatchObject([
      { scopes: ['triage'], mode: 'apply' },
    ]);

    const { ids } = await somePosts(site, [{}, {}, {}, {}]);
    const reason = unique('Because');
    const changes = ids.map((post_id) => ({ post_id, status: 'planned', add_tags: ['sync'], reason }));
    await (await anAgentOf(moderator)).call('post_triage', { changes });
    await moderator.call('post_moderate', { post_id: ids[3], status: 'declined' });

    await visit(page, '/triage/suggestions');
    const rows = page.getByRole('listitem').filter({ hasText: reason });
    await rows.last().getByText('Changed since').waitFor();
    await audit(page, 'triage-suggestions-en');
    await rows.first().getByRole('button', { name: 'Dismiss' }).click();
    await see(page, 'Dismissed.');
    // Other tests' suggestions wait on this site too.
    await page.getByLabel('All', { exact: true }).uncheck();
    for (const box of await rows.getByRole('checkbox').all()) await box.check();
    await page.getByRole('button', { name: 'Accept selected' }).click();
    await see(page, 'so it was not applied');
    const statuses = () =>
      Promise.all(ids.map(async (post_id) => (await moderator.call('post_detail', { post_id })).status));
    expect(await statuses()).toEqual(['open', 'planned', 'planned', 'declined']);
    await rows.getByRole('button', { name: 'Accept anyway' }).click();
    await see(page, 'Accepted.');
    expect([await statuses(), await suggestionsFor(moderator, ids)]).toEqual([
      ['open', 'planned', 'planned', 'planned'],
      [],
    ]);

    await page.getByRole('link', { name: 'Saved replies' }).click();
    await page.getByRole('textbox', { name: 'Name' }).last().fill(reason);
    await page.getByRole('textbox', { name: 'Text' }).last().fill('Thank you.');
    await page.getByRole('button', { name: 'Add reply' }).click();
    await page.locator('summary', { hasText: reason }).click();
    await page.locator('details[open] textarea').fill('Many thanks.');
    await page.locator('details[open]').getByRole('button', { name: 'Save' }).click();
    await see(page, `${reason} Many thanks.`);
    expect(
      (await moderator.refusal('saved_reply_save', { name: reason.toUpperCase(), body: 'a' })).details,
    ).toHaveProperty('name');
  }, 240_000);
});
