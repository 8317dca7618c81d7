import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { aTeam, markdown, pathsOf, post } from '../knowledge/organizations/team.js';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { sharedSite } from '../support/index.js';
import { speaking } from './words.js';

const site = sharedSite();

function aFolder(files: Record<string, string | Buffer>) {
  const parent = mkdtempSync(join(tmpdir(), 'stoa-upload-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(parent, 'handbook', path)), { recursive: true });
    writeFileSync(join(parent, 'handbook', path), content);
  }
  return join(parent, 'handbook');
}

const DEPLOY = markdown(
  { title: 'Deploying a release', type: 'runbook', tags: ['sample', 'ops'] },
  'Sample text. Drain the queue, then read [安装](../指南/安装.md).\n\n## Steps\n\n1. Tag the release.\n2. Watch the error rate.\n\n```sh\n./deploy --to production\n```\n',
);
const HANDBOOK = {
  'ops/deploy.md': DEPLOY,
  'ops/keys.md': markdown({ title: '<img src=x onerror=alert(1)>', classification: 'restricted' }),
  '指南/安装.md': '\uFEFF---\r\ntitle: 安装\r\n---\r\n示例：先看[发布](../ops/deploy.md)。\r\n',
  'broken.md': Buffer.from([0xff, 0xfe, 0x41, 0x00]),
  'logo.png': 'not Markdown',
  '.git/notes.md': 'clutter',
  ...Object.fromEntries(
    Array.from({ length: 20 }, (_, index) => [`notes/${index}.md`, `Sample note ${index}.`]),
  ),
};

describe.skipIf(!chromiumPath).each(['en', 'zh'] as const)('in %s', { timeout: 300_000 }, (locale) => {
  test('an owner makes an organization, uploads a folder, reads, edits and restores', async () => {
    const owner = await site.member();
    const page = await browse(owner, '/orgs', { locale });
    const { words, field, press, follow, read, heading } = speaking(page, locale);
    await field('orgs:name').fill('Sample team');
    await press('orgs:create');
    await read('orgs-documents:empty');
    const org = new URL(page.url()).pathname.split('/')[2];

    await follow('orgs-documents:upload');
    await field('orgs-documents:a_folder').setInputFiles(aFolder(HANDBOOK));
    await press('orgs-documents:upload');
    await read('orgs-documents:finished');
    await see(page, words('orgs-documents:outcome.saved').replace('{{count}}', '23'));
    await read('documents:not_utf8');
    await audit(page, `upload-${locale}`);
    const stored = () => owner.call('document_read', { org, path: 'handbook/指南/安装.md' });
    expect((await stored()).markdown).toBe(HANDBOOK['指南/安装.md']);

    await visit(page, `/orgs/${org}/documents?folder=handbook/ops`);
    await see(page, '<img src=x');
    await audit(page, `folder-${locale}`);
    await field('orgs-documents:search').last().fill('drain');
    await page.keyboard.press('Enter');
    await heading(words('orgs-documents:search'));
    await audit(page, `search-${locale}`);
    await page.getByRole('link', { name: 'Deploying a release' }).click();
    await read('orgs-documents:backlinks');
    await audit(page, `reader-${locale}`);
    await page.getByRole('article').getByRole('link', { name: '安装' }).click();
    await heading('安装');

    await follow('site:edit');
    const text = field('orgs-documents:content');
    await text.fill(`${await text.inputValue()}**警告：**先备份\n`);
    await audit(page, `editor-${locale}`);
    await press('docs-editor:preview');
    await page.locator('.prose strong', { hasText: '警告：' }).waitFor();
    await press('site:save');
    await read('orgs-documents:backlinks');
    expect((await stored()).markdown).toBe(`${HANDBOOK['指南/安装.md']}**警告：**先备份\r\n`);

    await follow('orgs-documents:history');
    await page.locator('ins', { hasText: '先备份' }).waitFor();
    await press('orgs-documents:verify');
    await read('orgs-documents:whole');
    await audit(page, `history-${locale}`);
    await follow('docs-editor:restore');
    await press('site:save');
    await read('orgs-documents:backlinks');
    expect(await stored()).toMatchObject({ version: 3, markdown: HANDBOOK['指南/安装.md'] });
  });

  test('an owner fills a collection, connects an agent, sees its calls and cuts it off', async () => {
    const team = await aTeam(site);
    await team.write('ops/deploy.md', DEPLOY);
    await team.write('ops/long.md', 'Sample. '.repeat(5000));
    await team.write('other.md', 'Sample.');
    const page = await browse(team.owner, `/orgs/${team.org}/collections`, { locale });
    const { words, field, press, unfold, follow, read } = speaking(page, locale);
    await field('orgs:name').fill('Ops Runbook');
    await press('orgs-collections:create');
    await field('orgs-collections:add_label').fill('ops/');
    await page.locator('option[value="ops/long.md"]').waitFor({ state: 'attached' });
    await press('orgs-collections:add');
    await page.getByRole('switch', { name: 'ops/long.md' }).click();
    await see(page, '32768');
    await page.getByRole('switch', { name: 'ops/deploy.md' }).click();
    await page.locator(`[role=meter][aria-valuenow="${Buffer.byteLength(DEPLOY)}"]`).waitFor();
    await audit(page, `collection-${locale}`);

    await follow('orgs-collections:connect');
    await field('orgs:name').fill('Laptop');
    await press('orgs-collections:create_key');
    await page.locator('#new-token').waitFor();
    await audit(page, `connect-${locale}`);
    expect(await page.locator('#rules').textContent()).toContain('collection://ops-runbook/outline');
    const [reading, searching] = (await page.locator('[data-client=windsurf] code').allTextContents()).map(
      (settings) => {
        const { serverUrl, headers } = JSON.parse(settings).mcpServers['stoa-ops-runbook'];
        return [new URL(serverUrl).pathname, headers.Authorization.replace('Bearer ', '')] as [
          string,
          string,
        ];
      },
    );
    expect(pathsOf((await (await site.agent(...reading)).call('read_collection')).documents)).toEqual([
      'ops/deploy.md',
    ]);
    expect((await (await site.agent(...searching)).call('search', { query: 'drain' })).items).toHaveLength(1);

    await unfold('orgs-access:revoke');
    await press('orgs-access:revoke');
    await read('orgs-collections:no_connections');
    expect((await post(site, ...reading)).status).toBe(401);
    await follow('orgs-collections:usage');
    await page.getByRole('row', { name: /read_collection/ }).waitFor();
    await audit(page, `usage-${locale}`);

    await follow('orgs-collections:manage');
    const downloading = page.waitForEvent('download');
    await page.getByRole('link', { name: words('orgs-collections:download') }).click();
    expect((await downloading).suggestedFilename()).toBe('ops-runbook.zip');
    await audit(page, `manage-${locale}`);
    await follow('orgs:nav.collections');
    await read('orgs-collections:lead');
    await audit(page, `collections-${locale}`);
  });

  test('an owner invites by a link, and the newcomer makes a token and a proposal', async () => {
    const [team, newcomer] = [await aTeam(site), await site.member()];
    const page = await browse(team.owner, `/orgs/${team.org}/people`, { locale });
    await page.locator('form[action="?/invite"] [value=writer]').check();
    await speaking(page, locale).press('orgs-access:invite');
    const link = await page.locator('#invitation-link').innerText();
    await audit(page, `people-${locale}`);
    await visit(page, `/orgs/${team.org}/settings`);
    await audit(page, `settings-${locale}`);

    const theirs = await browse(newcomer, link, { locale });
    const { field, press, follow, read } = speaking(theirs, locale);
    await audit(theirs, `join-${locale}`);
    await press('orgs:accept');
    await follow('orgs:nav.tokens');
    await field('orgs:name').fill('My agent');
    expect(await theirs.locator('[name=scopes], [name=service]').count()).toBe(2);
    await press('orgs-access:create_token');
    expect((await post(site, '/mcp/knowledge', await theirs.locator('#new-token').innerText())).status).toBe(
      200,
    );
    expect(await theirs.locator('main :checked:is(input)').count(), 'ready for the next token').toBe(3);
    await audit(theirs, `tokens-${locale}`);

    await follow('orgs:nav.documents');
    await follow('orgs-documents:new');
    await field('orgs-documents:path').fill('idea');
    await press('orgs-documents:propose');
    await theirs.waitForURL(/\/reviews\/\d+$/);
    expect((await team.call('concept_list')).items).toEqual([]);
    await follow('orgs:title');
    await read('orgs:lead');
    await audit(theirs, `organizations-${locale}`);
  });
});

describe.skipIf(!chromiumPath)('without JavaScript', () => {
  test('an owner uploads, writes, moves, changes a role and deletes', async () => {
    const team = await aTeam(site);
    const reader = await team.join('reader');
    const page = await browse(team.owner, `/orgs/${team.org}/upload`, { javaScript: false });
    const { field, press, unfold, follow, read, heading } = speaking(page, 'en');
    await field('orgs-documents:a_folder').setInputFiles(aFolder({ '指南/a.md': 'Sample.', 'b.png': '' }));
    await press('orgs-documents:upload');
    await see(page, '1 not Markdown');

    await visit(page, `/orgs/${team.org}/new`);
    await field('orgs-documents:path').fill('first');
    await field('orgs-documents:content').fill('# First\n\nSample.');
    await press('site:save');
    await heading('First');
    await follow('site:edit');
    await unfold('orgs-documents:move');
    await field('orgs-documents:new_path').fill('ops/second');
    await press('orgs-documents:move');
    await see(page, 'ops/second.md');
    expect(pathsOf((await team.call('concept_list')).items)).toEqual(['handbook/指南/a.md', 'ops/second.md']);

    await follow('orgs:nav.people');
    const row = page.getByRole('listitem').filter({ hasText: reader.username });
    await row.getByText('Change', { exact: true }).click();
    await row.locator('[value=reviewer]').check();
    await row.getByRole('button', { name: 'Save' }).click();
    await read('site:saved');
    expect((await reader.call('organization_detail', { org: team.org })).role).toBe('reviewer');

    await follow('orgs:nav.settings');
    await unfold('site:delete');
    await field('orgs:name_again').fill('Sample team');
    await press('orgs:delete');
    await read('orgs:none');
  });

  test('an edit that was overtaken keeps its text, and shows what it would replace', async () => {
    const team = await aTeam(site);
    await team.write('a.md', 'First.');
    const page = await browse(team.owner, `/orgs/${team.org}/edit/a.md`, { javaScript: false });
    const { field, press, read, heading } = speaking(page, 'en');
    const stored = async () => (await team.call('document_read', { path: 'a.md' })).markdown;
    await field('orgs-documents:content').fill('# Mine');
    await team.write('a.md', 'Theirs.');
    await press('site:save');
    await read('site:conflict.field');
    await page.getByRole('definition').filter({ hasText: 'Theirs.' }).waitFor();
    expect(await stored()).toBe('Theirs.');
    await press('site:save');
    await heading('Mine');
    expect(await stored()).toContain('# Mine');
  });
});
