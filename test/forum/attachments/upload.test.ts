import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { sharedSite } from '../../support/index.js';

const site = sharedSite();
let member;
beforeAll(async () => {
  member = await site.member();
});

const picture = (width = 40, height = 20) =>
  sharp({ create: { width, height, channels: 3, background: 'teal' } });
const refusalOf = (content) => member.refusal('attachment_upload', { filename: 'file' }, content);

async function upload(filename, content) {
  const attachment = await member.call('attachment_upload', { filename }, content);
  const response = await member.fetch(attachment.url);
  return { ...attachment, headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
}

test('a photo is turned upright, and loses its metadata and whatever follows its pixels', async () => {
  const photo = await picture()
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: 'home address' } })
    .jpeg()
    .toBuffer();
  expect(photo.includes('home address')).toBe(true);

  const { bytes, ...attachment } = await upload(
    'C:\\photos\\a [1].html',
    Buffer.concat([photo, Buffer.from('<script>')]),
  );

  expect(attachment).toMatchObject({
    kind: 'image',
    filename: 'a [1].jpg',
    markdown: expect.stringContaining('![a \\[1\\].jpg]('),
  });
  expect(await sharp(bytes).metadata()).toMatchObject({ width: 20, height: 40 });
  expect(bytes.toString('latin1')).not.toMatch(/home address|Exif|<script>/);
});

test.each([
  ['png', 'png'],
  ['webp', 'webp'],
  ['gif', 'webp'],
  ['avif', 'webp'],
])('a %s is served as %s', async (given, served) => {
  const { headers, bytes } = await upload('', await picture().toFormat(given).toBuffer());

  expect([headers.get('content-type'), (await sharp(bytes).metadata()).format]).toEqual([
    `image/${served}`,
    served,
  ]);
});

test('a screen recording stays one, however many frames it has', async () => {
  // A GIF of 1920 × 1080 whose 200 frames each change one pixel.
  const screen = Buffer.from('GIF89a\x80\x07\x38\x04\x80\0\0\0\0\0\xff\xff\xff', 'latin1');
  const frame = Buffer.from('21f904000a000000' + '2c000000000100010000' + '0202440100', 'hex');
  const gif = Buffer.concat([screen, ...Array(200).fill(frame), Buffer.from(';')]);
  const { bytes, filename } = await upload('a.gif', gif);
  expect([filename, (await sharp(bytes).metadata()).pages]).toEqual(['a.gif', 200]);

  const png = await picture().png().toBuffer();
  const announcement = Buffer.from('\0\0\0\x08acTL\0\0\0\x01\0\0\0\0....', 'latin1');
  announcement.writeUInt32BE(crc32(announcement.subarray(4, 16)), 16);
  const animated = Buffer.concat([png.subarray(0, 33), announcement, png.subarray(33)]);
  expect((await upload('a.png', animated)).bytes).toEqual(animated);
});

test('a video keeps its frames where they were, and loses its location', async () => {
  const box = (name, ...content) => {
    const bytes = Buffer.concat([`....${name}`, ...content].map((part) => Buffer.from(part)));
    bytes.writeUInt32BE(bytes.length);
    return bytes;
  };
  const start = Buffer.concat([box('ftyp', 'isom\0\0\0\0'), box('mdat', randomBytes(500))]);
  const video = Buffer.concat([
    start,
    box('moov', box('trak', box('tkhd', 'track')), box('udta', '+48.85+002.29/')),
  ]);

  const { bytes, headers, ...attachment } = await upload('bug.html', video);

  expect(attachment).toMatchObject({ kind: 'video', filename: 'bug.mp4', size: video.length });
  expect(headers.get('content-type')).toBe('video/mp4');
  expect(bytes.subarray(0, start.length)).toEqual(start);
  expect([bytes.includes('track'), bytes.includes('+48.85')]).toEqual([true, false]);
});

test('the screenshot of a whole page keeps its size', async () => {
  const { bytes } = await upload('page.png', await picture(1440, 20_000).png().toBuffer());

  expect(await sharp(bytes).metadata()).toMatchObject({ width: 1440, height: 20_000 });
});

test.each([
  [
    'Windows-1251',
    'Отказано в доступе.',
    Buffer.from('cef2eae0e7e0edee20e220e4eef1f2f3efe52e', 'hex'),
    'windows-1251',
  ],
  ['Polish', 'Błąd połączenia', Buffer.from('B\xb3\xb9d po\xb3\xb9czenia', 'latin1'), 'windows-1250'],
  ['Czech', 'Přístup byl odepřen', Buffer.from('P\xf8\xedstup byl odep\xf8en', 'latin1'), 'windows-1250'],
  ['Italian', 'è già aperto, più tardi', Buffer.from('è già aperto, più tardi', 'latin1'), 'windows-1252'],
  ['GBK', '拒绝访问。', Buffer.from('bedcbef8b7c3cecaa1a3', 'hex'), 'gb18030'],
  [
    'Latin-1',
    'Größe überschritten à Orléans',
    Buffer.from('Größe überschritten à Orléans', 'latin1'),
    'windows-1252',
  ],
  ['UTF-8 that was cut off', '连接数据库失\uFFFD', Buffer.from('连接数据库失败').subarray(0, -1), undefined],
])('a log in %s is read, though it is mostly ASCII', async (_, words, encoded, guessed) => {
  const start = 'INFO the worker is waiting for a job\r\n'.repeat(10_000);

  const { bytes, warnings } = await upload('a.log', Buffer.concat([Buffer.from(start), encoded]));

  expect(bytes.toString().slice(start.length)).toBe(words);
  expect(warnings).toEqual(guessed ? [expect.stringContaining(guessed)] : []);
});

test('a pixel bomb, a cut-off image, a binary file and an empty one are refused by name', async () => {
  const png = await picture(400, 400).png().toBuffer();
  const bomb = Buffer.from(png);
  bomb.writeUInt32BE(30_000, 16);
  bomb.writeUInt32BE(30_000, 20);
  bomb.writeUInt32BE(crc32(bomb.subarray(12, 29)), 29);

  expect(await refusalOf(bomb)).toMatchObject({
    status: 413,
    message: expect.stringContaining('30000 × 30000'),
  });
  expect((await refusalOf(png.subarray(0, png.length / 2))).message).toContain('damaged');
  expect((await refusalOf(Buffer.from('MZ\x03\x04\0\0\0\0\0\0'))).message).toContain('neither an image');
  expect((await refusalOf(randomBytes(5000).fill(0, 0, 8))).message).toContain('neither an image');
  expect((await refusalOf('')).message).toContain('empty');
});

test.each(['page.html', 'logo.svg'])('%s is served as text that runs nothing', async (filename) => {
  const markup = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
  const { headers, bytes, ...attachment } = await upload(filename, markup);

  expect([attachment.filename, bytes.toString()]).toEqual([`${filename}.txt`, markup]);
  expect(headers.get('content-type')).toBe('text/plain; charset=utf-8');
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  expect(headers.get('content-security-policy')).toContain('sandbox');
});

test('a log is read as PowerShell saves it, and a live token deep inside it is revoked', async () => {
  const token = await member.token();
  const log = `${'连接超时\r\n'.repeat(50_000)}\0token ${token}\r\n`;

  const { warnings, bytes } = await upload('服务.log', Buffer.from(`\uFEFF${log}`, 'utf16le'));

  expect(bytes.toString()).toBe(log.replace(token, '__REDACTED__'));
  expect(warnings.join(' ')).toContain('revoked');
  expect(await site.script(token).refusal('me')).toMatchObject({ status: 401 });
});

const [KEY, ID] = ['Zq8vT3mKx9Lw2RbN7cYd', '6f1d2c3b-9a4e-4c7d-8b21-0e5f7a9c3d14'];

test.each([
  ['app.log', `request ${ID}\r\nGET /geocode?ak=%s 200\r\n`, 2],
  ['long.log', `${'.\n'.repeat(65_530)}api_key=%s\n`, 65_531],
  ['call.json', `{"trace": "${ID}",\n"headers": [{"name": "X-Api-Key", "value": "%s"}]}`, 2],
  ['flow.json', `{"nodes": [{"id": "${ID}", "text": "%s"}], "edges": []}`, 1],
])('a key in %s is masked, unless its author says that it is none', async (filename, around, line) => {
  const text = around.replace('%s', KEY);

  const { bytes, masked, warnings } = await upload(filename, text);
  expect([bytes.toString(), masked]).toEqual([around.replace('%s', '__REDACTED__'), 1]);
  expect(warnings).toEqual([expect.stringMatching(`^${filename} .* line ${line}\\.`)]);

  const whole = await member.call('attachment_upload', { filename, no_secrets: true }, text);
  expect([await (await member.fetch(whole.url)).text(), whole.warnings]).toEqual([text, []]);
});

test('10 MiB is taken, and one byte more is refused even when no length is announced', async () => {
  const limit = 10 * 2 ** 20;
  const body = new Blob([Buffer.alloc(limit + 1, 'a')]).stream();

  expect(await member.call('attachment_upload', {}, Buffer.alloc(limit, 'a\n'))).toMatchObject({
    size: limit,
    warnings: [],
  });
  expect((await member.fetch('/api/v1/attachments', { method: 'POST', body, duplex: 'half' })).status).toBe(
    413,
  );
});
