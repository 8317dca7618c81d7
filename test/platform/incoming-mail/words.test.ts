import { describe, expect, test } from 'vitest';
import { readMessage, readWords } from '../../../dist/backend/platform/incoming-mail/index.js';
import type { Words } from '../../../dist/backend/platform/incoming-mail/words.js';
import { asHtml, asText, type Letter } from '../../../dist/backend/platform/mail/letter.js';
import { renderMarkdown } from '../../../dist/backend/platform/markdown/index.js';
import { fromHtml } from 'hast-util-from-html';
import { toString } from 'hast-util-to-string';
import { aMail } from '../../delivery/mail-in/senders.js';
import { CLIENTS, LANGUAGES } from './clients.js';

const letter: Letter = {
  to: 'ann@example.org',
  locale: 'en',
  siteName: 'Acme Forum',
  subject: 'Export fails',
  paragraphs: ['bob replied to you', 'Export fails'],
  quote: 'Which version?',
  action: { label: 'Open on the site', url: 'https://forum.example.com/posts/1' },
  footer: 'Reply to this mail to add a comment.',
  unsubscribe: {
    label: 'Unsubscribe',
    url: 'https://forum.example.com/notifications/unsubscribe?token=1',
    oneClickUrl: '',
  },
};
const quoted = {
  text: asText(letter).trim(),
  html: asHtml(letter).replace(/^[^]*<body[^>]*>|<\/body>[^]*/g, ''),
};
const WORDS = {
  en: [
    'Hi Bob,',
    'On Monday at 10:00 I wrote this:',
    String.raw`C:\Users\mary\_backup_\*.nim and <a file name>`,
    '-----',
    'From: my point of view, #1 is it.',
    'Sent from my iPhone it fails too.',
    'Best regards,',
    'Ann',
  ],
  de: ['Hallo,', 'Am Montag schrieb mein Kollege:', 'Von: 10 Uhr an geht es nicht.', 'Viele Grüße'],
  zh: ['你好，', '文档里写道：', '主题：导出失败，版本是 2.1。', '谢谢！'],
  ja: ['お世話になっております。', '件名: エクスポートの失敗について', 'よろしくお願いします。'],
};

const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const read = async (parts, ourNames: string[] | null = ['Acme Forum', 'forum@example.com']) =>
  readWords(
    await readMessage(
      Buffer.from(await aMail({ subject: 'Re: [Acme Forum] Export fails', text: undefined, ...parts })),
    ),
    ourNames ?? undefined,
  ) as Promise<Words>;
/** What a reader of the comment sees. */
const shown = async ({ body }) =>
  squeezed(toString(fromHtml((await renderMarkdown(body, { forum: true })).replaceAll('</p>', ' '))));

describe.each(Object.keys(CLIENTS))(
  'a reply from %s keeps all of its words and none of the quotation',
  (client) => {
    test.each(['html', 'text'])('as %s', async (form) => {
      for (const [language, words] of Object.entries(WORDS)) {
        const parts = { [form]: CLIENTS[client]({ words, quoted }, LANGUAGES[language])[form] };
        const reply = await read(parts);
        expect.soft(await shown(reply), language).toBe(words.join(' '));
        expect.soft(reply.cut, language).toContain('Which version?');
        // As after the site was renamed.
        expect
          .soft(await shown(await read({ ...parts, subject: 'Re:' }, [])), language)
          .toBe(words.join(' '));
      }
    });
  },
);

const QUOTATION = `\n\n${LANGUAGES.en.gmail}\n> Which version?`;

test.each([
  'It says:\n> npm run build\n> failed\nWhy?',
  'See\n--\nthe second part is not a signature, is it?',
  'I got this mail:\n\nFrom: Shop <shop@example.net>\nDate: Mon, 5 Jan 2026 09:00\nSubject: Order\n\nIs it real?',
  'Look\n\n---------- Forwarded message ---------\nFrom: Shop <shop@example.net>\nSent: Mon, 5 Jan 2026 09:00\nTo: Ann\n\nYour order',
  'On 2026-01-05 at 10:00 Acme Forum wrote:\nDisk full\nWhy?',
  'Mail: ann@example.org\nProduct: Acme Forum\nVersion: 2\nDate: 2026-01-05\nIt fails.',
  '# not a heading\n1. one\n===\n*stars* and $x$',
])('the writer keeps %j, with or without a quotation below', async (text) => {
  for (const below of ['', QUOTATION])
    expect(await shown(await read({ text: text + below }))).toBe(squeezed(text));
});

test('a postscript outlives the signature, and code stays code', async () => {
  const { body } = await read({
    text: `Run\n\`\`\`\n> a_b *c*\n-- \n\`\`\`\n-- \nAnn\nP.S. Thanks${QUOTATION}`,
  });
  expect(body).toBe('Run\n```\n> a_b *c*\n-- \n```\n\nP.S. Thanks');
});

test('words below an Outlook quotation are kept when there are none above it', async () => {
  const { text } = CLIENTS['Outlook for Windows']({ words: [], quoted }, LANGUAGES.en);
  expect((await read({ text: `${text}\n\nVersion two.` })).body).toBe('Version two.');
});

test('links, lists and tables stay, and so do words typed into the place for a signature', async () => {
  const html =
    '<div>See <a href="https://example.org/a">this</a></div><div>and</div><ul><li>one</li></ul><table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>';
  expect((await read({ html })).body).toBe(
    'See [this](https://example.org/a)\nand\n\n- one\n\n| a | b |\n| - | - |\n| 1 | 2 |',
  );
  expect((await read({ html: '<div class="gmail_signature">It works now.</div>' })).body).toBe(
    'It works now.',
  );
});

test('a first mail keeps what it quotes, and HTML that is too deep gives way to the plain text', async () => {
  expect(await shown(await read({ text: `Help${QUOTATION}` }, null))).toContain('Which version?');
  expect((await read({ text: 'Plain', html: `${'<span>'.repeat(30_000)}Deep` })).body).toBe('Plain');
});

test.each([
  ['gb2312', '0LvQuw==', '谢谢'],
  ['gb2312', 'hrQ=', '喆'],
  ['iso-2022-jp', 'GyRCJE8kJBsoQg==', 'はい'],
  ['iso-8859-1', 'R3L832U=', 'Grüße'],
])('text in %s is read', async (charset, encoded, text) => {
  const raw = `Content-Type: text/plain; charset=${charset}\r\nContent-Transfer-Encoding: base64\r\n\r\n${encoded}`;
  expect((await readWords(await readMessage(Buffer.from(raw))))?.body).toBe(text);
});
