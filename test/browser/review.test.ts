import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { aTeam } from '../knowledge/organizations/team.js';
import { aConnectedTeam, GUIDE, guideWith } from '../knowledge/proposals/desk.js';
import { audit, browse, chromiumPath, see, visit } from '../support/browser.js';
import { Person, postgresServer, sharedSite, startSite, unique } from '../support/index.js';
import { speaking } from './words.js';

const site = sharedSite();

function aFolderWithTheGuide() {
  const parent = mkdtempSync(join(tmpdir(), 'stoa-review-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  mkdirSync(join(parent, 'handbook/ops'), { recursive: true });
  writeFileSync(join(parent, 'handbook/ops/guide.md'), GUIDE);
  writeFileSync(join(parent, 'handbook/README.md'), '# Sample handbook\n');
  return join(parent, 'handbook');
}

/** On a PostgreSQL server, the agent and the reviewer each have a server process of their own. */
async function twoDoors() {
  if (!postgresServer) return [site, site];
  const first = await startSite();
  return [first, await first.secondProcess()];
}

describe.skipIf(!chromiumPath)('reviewing', { timeout: 300_000 }, () => {
  test('from an uploaded folder to two of an agent’s three hunks', async () => {
    const [agentsSite, reviewersSite] = await twoDoors();
    const { org, owner } = await aTeam(agentsSite);
    const page = await browse(
      Object.assign(new Person(reviewersSite), { cookie: owner.cookie }),
      `/orgs/${org}/upload`,
    );
    const { field, press, follow, read, heading } = speaking(page, 'en');
    const path = 'handbook/ops/guide.md';

    await field('orgs-documents:a_folder').setInputFiles(aFolderWithTheGuide());
    await press('orgs-documents:upload');
    await read('orgs-documents:finished');
    await follow('orgs:nav.collections');
    await field('orgs:name').fill('Ops');
    await press('orgs-collections:create');
    await field('orgs-collections:add_label').fill('handbook/');
    await press('orgs-collections:add');
    await see(page, path);
    await follow('orgs-collections:connect');
    await field('orgs:name').fill('Sample agent');
    await press('orgs-collections:create_key');
    const [token] = /stoa_[\w-]+/.exec(await page.locator('#new-token').innerText()) ?? [''];

    const agent = await agentsSite.agent('/mcp/collection', token);
    const { markdown, version } = await agent.call('read_document', { path });
    expect(markdown).toBe(GUIDE);
    const edit = {
      path,
      proposedMarkdown: guideWith(0, 1, 2),
      baseDocVersion: version,
      note: 'The rota has changed.',
    };
    const { suggestionId: proposalId } = await agent.call('suggest_edit', edit);

    await follow('orgs:nav.reviews');
    await see(page, '3 changes');
    await audit(page, 'queue');
    await page.getByRole('link', { name: 'Guide' }).click();
    await heading('Guide');
    await page.getByLabel('Accept change 2').uncheck();
    await field('review:message').fill('Why seven backups?');
    const asked = agent.call('await_proposal_review', { proposalId });
    await press('review:send');
    expect((await asked).messages).toMatchObject([{ role: 'reviewer', body: 'Why seven backups?' }]);
    await expect.poll(() => field('review:message').inputValue()).toBe('');
    await agent.call('reply_to_proposal', {
      proposalId,
      body: 'One for **each day**. <script>alert(1)</script>',
    });
    await see(page, 'One for each day. <script>');
    await see(page, '2 of 3 changes chosen');
    await audit(page, 'review');

    const decided = agent.call('await_proposal_review', { proposalId });
    await press('review:approve');
    expect(await decided).toMatchObject({
      outcome: 'partially_applied',
      acceptedHunks: [0, 2],
      timedOut: false,
    });
    expect(await agent.call('read_document', { path })).toMatchObject({
      markdown: guideWith(0, 2),
      version: 2,
    });
    await read('review:left_out');
    await audit(page, 'settled');
  });

  test('in Chinese and without scripts, a conflicting hunk is left out and a rejection needs its note', async () => {
    const team = await aConnectedTeam(site);
    const [merged, rejected] = [
      await team.suggest(),
      await team.suggest('# 新文档\n', { path: 'new.md', baseDocVersion: 0 }),
    ];
    const clashing = await team.suggest(guideWith(1));
    await team.write('guide.md', GUIDE.replace('five', 'six'));
    await audit(
      await browse(team.owner, `/orgs/${team.org}/reviews/${merged}`, { locale: 'zh' }),
      'conflict-zh',
    );
    const page = await browse(team.owner, `/orgs/${team.org}/reviews/${merged}`, {
      locale: 'zh',
      javaScript: false,
    });
    const { field, press, read } = speaking(page, 'zh');

    await read('review:conflict');
    await press('review:approve');
    await read('review:left_out');
    expect(await team.text()).toBe(guideWith(0, 2).replace('five', 'six'));

    await visit(page, `/orgs/${team.org}/reviews/${clashing}`);
    expect(await page.locator('form .button.primary').first().isDisabled()).toBe(true);

    await visit(page, `/orgs/${team.org}/reviews/${rejected}`);
    await press('review:reject');
    await page.locator('[name=note][aria-invalid]').waitFor();
    await field('review:note').fill('暂不需要');
    await press('review:reject');
    await read('review:ended.rejected');
    expect((await team.agent.call('get_proposal_result', { proposalId: rejected })).reviewerNote).toBe(
      '暂不需要',
    );
  });

  test('a writer imports a file and watches it become a proposal, or fail', async () => {
    const team = await aTeam(site);
    const page = await browse(await team.join('writer'), `/orgs/${team.org}/imports`, { locale: 'zh' });
    const { field, press, follow, read } = speaking(page, 'zh');

    await field('importing:file').setInputFiles({
      name: 'broken.pdf',
      mimeType: 'application/pdf',
      buffer: Buffer.from('%PDF-1.7'),
    });
    await press('importing:send_file');
    await read('imports:problem.damaged');
    await follow('importing:title');
    await field('importing:url').fill(site.url);
    await press('importing:send_url');
    await read('imports:problem.private_address');
    await follow('importing:title');
    await field('importing:file').setInputFiles(
      join(import.meta.dirname, '../knowledge/imports/samples/runbook.html'),
    );
    await press('importing:send_file');
    await read('importing:state.done');
    await audit(page, 'import-zh');
    await page.getByRole('link', { name: 'Sample runbook' }).click();
    await page.getByRole('cell', { name: 'North' }).waitFor();
    await audit(page, 'new-document-zh');
    await visit(page, `/orgs/${team.org}/imports`);
    await audit(page, 'imports-zh');
  });

  test('a reader’s edit and an answered question reach the manual through the same review', async () => {
    const [admin, reader] = [await site.admin(), await site.member()];
    const doc = { slug: `notes/${unique()}`, locale: 'en', title: 'Sample page' };
    await admin.call('doc_upsert', { ...doc, body: 'Teh text.\n' });
    const readers = await browse(reader, `/docs/${doc.slug}`);
    const asReader = speaking(readers, 'en');
    await asReader.follow('docs:suggest');
    await asReader.field('review:page_body').fill('The text.\n');
    await admin.call('doc_upsert', { ...doc, body: 'Teh new text.\n' });
    await asReader.press('review:suggest_send');
    await asReader.read('site:conflict.field');
    await audit(readers, 'suggest');
    await asReader.press('review:suggest_send');
    await asReader.read('review:outcome.open');

    const admins = await browse(admin, readers.url());
    const { press, follow, read } = speaking(admins, 'en');
    await press('review:approve');
    await see(readers, 'published as version 3');
    await follow('review:document');
    await see(admins, 'The text.');

    const { id: post_id } = await reader.call('post_create', {
      kind: 'question',
      title: 'A sample question',
    });
    const answer = await admin.call('comment_create', { post_id, body: 'A sample answer.' });
    await reader.call('post_accept_answer', { post_id, comment_id: answer.id });
    await visit(admins, `/posts/${post_id}`);
    await press('thread:to_manual');
    await read('review:new_document');
    await see(admins, 'A sample answer.');
    await follow('review:back');
    await read('review:manual_title');
    await audit(admins, 'manual-queue');
  });
});
