import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { aBug, ownSite, runStoa, unique } from '../../support/index.js';
import { startMailServer } from '../../support/mail.js';
import { noManual } from '../../support/server.js';

function aFolder(files: Record<string, object | string>) {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-languages-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const asGiven = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), asGiven ? content : JSON.stringify(content));
  }
  return folder;
}

const folder = aFolder({
  'README.md': 'Our wording.',
  '.git/HEAD': 'ref',
  'fr/site.json': `\ufeff${JSON.stringify({ 'nav.manual': 'Manuel', 'nav.board': '', gone: 'Parti' })}\r\n`,
  'fr/account-mail.json': {
    'reset.subject': 'Nouveau mot de passe pour {{site}}',
    'reset.action': 'Bonjour {{nom}}',
  },
  'en/site.json': { 'nav.board': 'Ideas' },
  'ar/site.json': { 'nav.manual': 'الدليل' },
  'ko/site.json': { 'nav.manual': '설명서' },
  'zh_hant/site.json': { 'nav.manual': '手冊' },
  'zh_hant/language.json': { name: '正體中文' },
  'sv/site.json': { 'nav.manual': 'Handbok' },
});
const mail = await startMailServer();
afterAll(mail.stop);
const site = ownSite({
  env: {
    ...mail.env,
    ...noManual(),
    STOA_LANGUAGES_FOLDER: folder,
    STOA_LANGUAGES_OFFERED: 'fr, en, zh, zh-Hant, ar, ko',
  },
});

const pageIn = async (language: string, path = '/', person = site.visitor()) =>
  (await person.fetch(path, { headers: { 'accept-language': language } })).text();
const shownIn = async (language: string) => /<html lang="(.*?)"/.exec(await pageIn(language))?.[1];

test("a language from the operator's folder is in the switch, with English for what it lacks", async () => {
  const english = await pageIn('en');
  expect(english).toMatch(/<a [^>]*href="\/\?lang=fr"[^>]*>\s*Français/);
  expect(english).toContain('正體中文');
  expect(english).toMatch(/>\s*Ideas\s*</);

  const french = await pageIn('en', '/?lang=fr');
  expect(french).toContain('<html lang="fr" dir="ltr">');
  expect(french).toMatch(/>\s*Ideas\s*<.*>\s*Manuel\s*<.*Powered by Stoa/s);
  expect(await pageIn('ar-EG')).toContain('<html lang="ar" dir="rtl">');
});

test('it is in the manual', async () => {
  const [admin, slug] = [await site.admin(), `guides/${unique()}`];
  await admin.call('doc_upsert', { slug, locale: 'en', title: 'Setting up', body: 'Plug it in.' });
  await admin.call('doc_upsert', { slug, locale: 'fr-FR', title: 'Mise en route', body: 'Branchez-le.' });

  expect(await admin.call('doc_detail', { slug, locale: 'fr' })).toMatchObject({ title: 'Mise en route' });
  expect(await pageIn('fr-CA', `/docs/${slug}`)).toMatch(/<h1 lang="fr"[^>]*>Mise en route.*Branchez-le/s);
  expect(await pageIn('ko', `/docs/${slug}`)).toContain('Plug it in.');
});

test('it is in a mail, also for a member whose own language is no longer offered', async () => {
  for (const locale of ['fr', 'sv']) {
    const member = await site.member();
    await site.sql('UPDATE users SET locale = $1, browser_locale = $1 WHERE id = $2', [locale, member.id]);
    await site.visitor().call('password_forgot', { login: member.email });
    const { html, text } = await mail.next(member.email, 'Nouveau mot de passe pour');
    expect(html).toContain('<html lang="fr">');
    expect(text).toContain('Set a new password\n');
    expect(await pageIn('en;q=0.1, fr', '/account', member)).toContain('<html lang="fr"');
  }
});

test('a reader gets the nearest language that is offered, or else the first', async () => {
  const asked = ['zh-TW', 'zh-Hant-HK', 'zh-CN', 'zh', 'sv, en;q=0.5', 'sv', '*', 'zh-!'];
  expect(await Promise.all(asked.map(shownIn))).toEqual('zh-Hant zh-Hant zh zh en fr fr zh'.split(' '));

  const member = await site.member();
  expect(await pageIn('en')).not.toContain('lang=sv');
  expect((await member.refusal('account_update', { locale: 'sv' })).details.locale).toContain('fr, en');
  expect((await member.call('account_update', { locale: 'zh_TW' })).locale).toBe('zh-Hant');
});

test('a count that is left in English follows the rules of English', async () => {
  const member = await site.member();
  const { id: post_id } = await member.call('post_create', aBug());
  await member.call('comment_create', { post_id, body: 'Again today.' });
  expect(await pageIn('ko', `/posts/${post_id}`)).toMatch(/>\s*1 comment\s*</);
});

test('messages that cannot be used are named, and what a language lacks is listed', async () => {
  const { stdout, stderr, code } = await site.stoa(['languages', 'fr']);
  const lacking = JSON.parse(stdout);

  expect(lacking['site.json']).toMatchObject({ 'nav.board': 'Ideas' });
  expect(lacking['site.json']).not.toHaveProperty(['nav.manual']);
  expect(lacking).not.toHaveProperty(['admin.json']);
  expect(code).toBe(1);
  for (const said of [stderr, site.process.stdout.replaceAll('\\"', '"')]) {
    expect(said).toContain(`${folder}/fr/site.json: "gone" is not used, as there is no such message`);
    expect(said).toContain('"reset.action" is not used, as it has no {{nom}}');
  }
});

test.each([
  ['fr/site.json', '{"save": "Garder",}', /fr\/site\.json: .*JSON/],
  ['fr/site.json', { nav: { manual: 'Manuel' } }, /fr\/site\.json: .*expected a text.*nav/s],
  ['fr/site.json', Buffer.from('{"save": "Créer"}', 'latin1'), /fr\/site\.json: .*utf-8/],
  ['french/site.json', {}, /french: name the folder by a language tag/],
])('a bad %s is refused by name', async (name, content, message) => {
  const { code, stderr } = await runStoa(['languages'], {
    STOA_LANGUAGES_FOLDER: aFolder({ [name]: content }),
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('    at ');
});
