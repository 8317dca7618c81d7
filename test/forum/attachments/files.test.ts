import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { ownSite } from '../../support/index.js';

// Its list of kinds is narrowed.
const site = ownSite();
let member;
beforeAll(async () => {
  member = await site.member();
});

const sample = (name) =>
  readFileSync(join(import.meta.dirname, '../../knowledge/imports/samples/written', name));
const starting = (start) => Buffer.concat([Buffer.from(start, 'latin1'), Buffer.alloc(600)]);
const upload = (filename, content) => member.call('attachment_upload', { filename }, content);

function zipOf(name) {
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from('A line'), name);
  zip.end();
  return buffer(zip.outputStream);
}

const OLD_OFFICE = starting('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1');
const elf = (type) => starting(`\x7fELF\x02\x01\x01${'\0'.repeat(9)}${type}\0`);

test.each([
  ['Invoice.PDF', 'Invoice.PDF', sample('ledger.pdf')],
  ['page.html', 'page.html.pdf', sample('ledger.pdf')],
  ['runbook.docx', 'runbook.docx', sample('runbook.docx')],
  ['slides', 'slides.pptx', sample('briefing.pptx')],
  ['old.xls', 'old.xls', OLD_OFFICE],
  ['invoice.pdf', 'invoice.pdf.zip', zipOf('a.log')],
  ['tool.jar', 'tool.jar.zip', zipOf('META-INF/MANIFEST.MF')],
  ['app.log.gz', 'app.log.gz', gzipSync('A line')],
  ['logs.7z', 'logs.7z', starting('7z\xbc\xaf\x27\x1c')],
  ['crash.dmp', 'crash.dmp', starting('MDMP\x93\xa7')],
  ['core.4711', 'core.4711.core', elf('\x04')],
])('%s is kept as it came, and only saved, as %s', async (given, filename, made) => {
  const content = await made;
  const attachment = await upload(given, content);
  const response = await member.fetch(attachment.url);

  expect(attachment).toMatchObject({ kind: 'file', filename });
  expect(Buffer.from(await response.arrayBuffer()).equals(content)).toBe(true);
  expect(response.headers.get('content-disposition')).toMatch(/^attachment;/);
  expect(response.headers.get('content-security-policy')).toContain('sandbox');
});

test('a name makes nothing a document', async () => {
  for (const [filename, content] of [
    ['invoice.pdf', starting('MZ\x90\0')],
    ['core', elf('\x02')],
    ['setup.msi', OLD_OFFICE],
  ] as const)
    expect((await member.refusal('attachment_upload', { filename }, content)).message).toContain('neither');
  expect((await upload('invoice.pdf', '<script>alert(1)</script>')).filename).toBe('invoice.pdf.txt');
});

test('a HEIC photo is drawn again, upright and without its location', async () => {
  // 64 × 32 pixels, red on the left and blue on the right, taken with the phone held upright.
  const photo = readFileSync(join(import.meta.dirname, 'photo.heic'));
  expect(photo.includes('Sample place')).toBe(true);

  const { url, filename } = await upload('IMG_0001.HEIC', photo);
  const bytes = Buffer.from(await (await member.fetch(url)).arrayBuffer());

  expect([filename, bytes.includes('Sample place'), bytes.includes('Exif')]).toEqual([
    'IMG_0001.jpg',
    false,
    false,
  ]);
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  expect([info.width, info.height, data[0] > 200, data.at(-1) > 200]).toEqual([32, 64, true, true]);
  expect(
    (await member.refusal('attachment_upload', {}, photo.subarray(0, photo.indexOf('mdat') + 20))).message,
  ).toContain('damaged');
});

test('a video gets a player, which may ask for any part of it', async () => {
  const video = Buffer.concat([Buffer.from('\x1a\x45\xdf\xa3 webm', 'latin1'), randomBytes(200_000)]);
  const { url, markdown } = await upload('clip.webm', video);

  const { html } = await member.call('markdown_preview', {
    body: `${markdown}\n\n[a.mp4](https://example.com/a.mp4)`,
  });
  expect(html.match(/<video src="[^"]+"/g)).toEqual([`<video src="${new URL(url).pathname}"`]);

  const part = await member.fetch(url, { headers: { range: 'bytes=70000-140000' } });
  expect([part.status, part.headers.get('content-range')]).toEqual([
    206,
    `bytes 70000-140000/${video.length}`,
  ]);
  expect(Buffer.from(await part.arrayBuffer()).equals(video.subarray(70_000, 140_001))).toBe(true);
});

test('an administrator narrows the list, whatever a file is called', async () => {
  const earlier = await upload('logs.zip', await zipOf('a.log'));
  await (await site.admin()).call('site_update', { file_kinds: ['image', 'pdf'] });

  const refusal = await member.refusal('attachment_upload', { filename: 'logs.pdf' }, await zipOf('a.log'));

  expect(refusal.message).toContain('takes no archives');
  expect((await upload('a.pdf', sample('ledger.pdf'))).kind).toBe('file');
  expect((await member.fetch(earlier.url)).status).toBe(200);
});
