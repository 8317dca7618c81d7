import { beforeAll, describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../../support/browser.js';
import { aBug, ownSite } from '../../support/index.js';
import { ISSUE_FORM } from './issue-form.js';
import { paste, SPREADSHEET } from '../../browser/pasting.js';
import sharp from 'sharp';

// A form changes the composer for everyone.
const site = ownSite();
const BUGS = { space: 'general', kind: 'bug' };
const RULES = 'I read the [rules](https://example.com/rules)';
let admin;
beforeAll(async () => {
  admin = await site.admin();
  await admin.call('tag_describe', { name: 'checked', reserved: true });
  await admin.call('form_save', { ...BUGS, yaml: ISSUE_FORM });
});

const answersOf = (given) => Object.entries(given).map(([id, value]) => ({ id, value }));

test('answers become headed Markdown, without the empty ones', async () => {
  const member = await site.member();
  const given = {
    what: '```\nopen',
    folder: 'C:\\_a_',
    version: '1.10',
    steps: '1.\n2.',
    log: 'a ``` b',
    terms: RULES,
    gone: 'Kept',
  };

  expect(await member.call('form_fill', { ...BUGS, answers: answersOf(given) })).toEqual({
    tags: ['bug'],
    body: [
      '### What happened?\n\n```\nopen\n```',
      '### Folder\n\nC:\\\\\\_a\\_',
      '### Version\n\n1.10',
      '### Log\n\n````shell\na ``` b\n````',
      `### Before you send\n\n- [x] ${RULES}\n- [ ] I can help`,
      '### gone\n\nKept',
    ].join('\n\n'),
  });
  const { details } = await member.refusal('form_fill', {
    ...BUGS,
    answers: answersOf({ ...given, what: ' ', terms: 'I can help' }),
  });
  expect(Object.keys(details)).toEqual(['answer-what', 'answer-terms']);
});

test('an answer keeps the heading that it was written under, when its form is gone', async () => {
  const member = await site.member();
  const shown = await (await member.fetch('/new?kind=bug')).text();
  const [, name, label] = /name="(_label\.what)" value="([^"]*)"/.exec(shown) ?? [];
  const sent = await member.fetch('/new', {
    method: 'POST',
    body: new URLSearchParams({
      kind: 'feature',
      title: 'It stops at once',
      _filled: 'true',
      'answer-what': 'It stops.',
      [name]: label,
    }),
  });
  expect(sent.status).toBeLessThan(400);
  const [{ id: post_id }] = (await member.call('post_my_list')).items;
  expect((await member.call('post_detail', { post_id })).body).toBe('### What happened?\n\nIt stops.');
});

test('an agent learns the form from me, and is told what its post lacks', async () => {
  const agent = await (await site.member()).agent();
  const [form] = (await agent.call('me')).forms;
  expect(form).toMatchObject(BUGS);
  expect(form.fields.filter(({ required }) => required).map(({ label }) => label)).toEqual([
    'What happened?',
    'Version',
    'Before you send',
  ]);

  const post = await agent.call(
    'post_create',
    aBug({ body: '## what happened\n\nIt stops.\n\n### Version\n\n_No response_' }),
  );
  expect(post).toMatchObject({
    missing_fields: ['Version', 'Before you send'],
    warnings: [expect.stringContaining('Version, Before')],
  });
  expect((await agent.call('post_create', aBug({ kind: 'feature' }))).missing_fields).toBeUndefined();
});

test('the form of a private space is not told to others', async () => {
  await admin.call('space_create', {
    slug: 'inner',
    name: 'Inner',
    readers: ['staff'],
    writers: ['staff'],
    repliers: ['staff'],
  });
  await admin.call('form_save', { space: 'inner', kind: 'bug', fields: [{ type: 'short', label: '版本' }] });
  const spacesOf = async (person) =>
    [...(await person.call('me')).forms, ...(await person.call('form_list')).items].map(({ space }) => space);

  expect(await spacesOf(admin)).toEqual(['general', 'inner', 'general', 'inner']);
  expect(await spacesOf(await site.member())).toEqual(['general', 'general']);
});

test.each([
  ['body:\n  - type: input\n   id: a', 'line 3'],
  ['---\nname: Bug\nabout: A template in Markdown', 'under body:'],
  ['body:\n  - type: slider', 'Element 1 of body has a wrong or missing type'],
  ['body:\n  - type: dropdown\n    attributes: {label: A}', 'needs options'],
])('%j is refused by its cause, and the form stays', async (yaml, cause) => {
  expect((await admin.refusal('form_save', { ...BUGS, yaml })).details.yaml).toContain(cause);
  expect((await admin.call('form_list')).items[0].fields).toHaveLength(7);
});

describe.skipIf(!chromiumPath)('in a browser', () => {
  const PATH = String.raw`C:\Users\mary\_backup_\*.nim`;
  const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
  const contentOf = (prose) =>
    prose.evaluate((element) => ({
      lines: [...element.querySelectorAll(':scope > p')].map((line) => line.innerText.trim()).filter(Boolean),
      cells: [...element.querySelectorAll('tr')].map((row) => [...row.cells].map((cell) => cell.textContent)),
      pictures: [...element.querySelectorAll('img[src]')].map((picture) => picture.src),
      files: [...element.querySelectorAll('a[href^="/api"]')].map((link) => link.textContent),
    }));

  test('a member who types no Markdown files a bug, and it shows as it did in the editor', async () => {
    const page = await browse(await site.member(), '/new?kind=bug&version=1.9', { rich: true });
    const what = page.locator('.ProseMirror').first();
    expect(await page.getByLabel('Title').inputValue()).toBe('[Bug]: ');
    await page.getByLabel('Title').fill('[Bug]: The backup stops');
    await page.getByLabel('I read the rules').check();
    await what.waitFor();
    await press(page, 'Publish');
    await see(page, '“What happened?” needs an answer.');

    await what.click();
    await page.keyboard.type(`It stops at ${PATH} or <a file name>\n-----\n`);
    await paste(page, SPREADSHEET);
    await paste(
      page,
      {},
      await sharp({ create: { width: 240, height: 60, channels: 3, background: 'teal' } })
        .png()
        .toBuffer(),
    );
    await what.locator('img[src]').waitFor();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Attach a file')]);
    await chooser.setFiles({
      name: 'invoice_1.pdf',
      mimeType: 'application/pdf',
      buffer: Buffer.from('%PDF-1.7\n'),
    });
    await what.getByText('invoice_1.pdf').waitFor();
    const written = await contentOf(what);
    expect(written).toMatchObject({
      lines: [`It stops at ${PATH} or <a file name>`, '-----', 'invoice_1.pdf'],
      cells: [
        ['Version', 'Result'],
        ['2.1', 'a|b'],
        ['', 'fails'],
      ],
    });

    // A draft holds the answers, also while another kind is on show.
    await page.getByRole('link', { name: 'Question' }).click();
    await visit(page, '/new');
    await page.getByRole('link', { name: 'Bug', exact: true }).click();
    await expect.poll(() => contentOf(what)).toEqual(written);
    await audit(page, 'form-en');
    await press(page, 'Publish');

    const post = page.locator('article .prose');
    expect(await contentOf(post)).toEqual({ ...written, lines: [...written.lines, '1.9'] });
    expect(await post.getByRole('heading').allTextContents()).toEqual([
      'What happened?',
      'Version',
      'Before you send',
    ]);
    await audit(page, 'filed-en');
  });

  test('an administrator builds a form, which works without JavaScript', async () => {
    const page = await browse(admin, '/admin/forms');
    await audit(page, 'forms-en');
    await page.locator('a[href="/admin/forms/general/discussion"]').click();
    const adding = page.locator('form[action="?/add"]');
    for (const [label, type] of [
      ['Idea', 'long'],
      ['Urgent', 'checkboxes'],
    ]) {
      await adding.getByLabel('Label').fill(label);
      await adding.getByLabel('Kind of answer').selectOption(type);
      await adding.getByLabel('Required').setChecked(type === 'long');
      await press(page, 'Add a field');
      await page.locator('summary', { hasText: label }).waitFor();
      await page.locator('form[aria-busy]').waitFor({ state: 'detached' });
    }
    await page.locator('summary', { hasText: 'Urgent' }).click();
    await press(page, 'Move up');
    await page.locator('ol > li:first-child', { hasText: 'Urgent' }).waitFor();
    await audit(page, 'form-builder-en');

    const plain = await browse(await site.member(), '/new?kind=discussion&title=Sample', {
      javaScript: false,
      locale: 'zh',
    });
    await plain.getByLabel('Urgent').check();
    await press(plain, '发布');
    await see(plain, '请填写“Idea”。');
    await plain.getByLabel('Idea').fill('**More** tea');
    await press(plain, '发布');
    expect(await plain.locator('article .prose').innerText()).toMatch(/^Urgent\s+是\s+Idea\s+More tea$/);
  });
});
