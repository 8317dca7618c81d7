import { createServer } from 'node:http';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { sharedSite, unique } from '../../support/index.js';
import { saveFiles, stoaImport, threadsTagged } from './exports.js';

const site = sharedSite();
const table = (rows: unknown[][]) =>
  rows.map((cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(',')).join('\n');
const anId = () => 10_000_000 + Math.floor(Math.random() * 1e8);

async function startFileHost() {
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  let asked = 0;
  const server = createServer(({ url = '' }, response) => {
    if (url.endsWith('.png') && ++asked === 1) response.writeHead(429, { 'retry-after': '0' }).end();
    else if (url.endsWith('.png')) response.end(png);
    else response.writeHead(200, { 'content-type': 'text/html' }).end('<form>Sign in</form>');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as { port: number }).port}`;
}

test("Jira's issues come with their outcomes, fields, markup and files, and are found by their keys", async () => {
  const [tag, id, url] = [unique(), anId(), await startFileHost()];
  const key = (number: number) => `APP-${id + number}`;
  const file = (name: string) => `25/Mar/24 2:30 PM;u1;${name};${url}/secure/attachment/1/${name}`;
  const headings =
    'Summary,Issue key,Issue id,Labels,Reporter,Reporter Id,Status,Resolution,Security Level,Outward issue link (Duplicate),Priority,Fix Version/s,Description,Comment,Attachment,Attachment';
  const row = (number: number, ...cells: string[]) => [
    `Issue ${number}`,
    key(number),
    id + number,
    tag,
    'Jo Li',
    'u1',
    ...cells,
  ];
  const rows = (level: string) => [
    headings.split(','),
    row(1, 'Closed', 'Duplicate', '', key(2)),
    row(
      2,
      'Patch Available',
      '',
      '',
      '',
      'Blocker',
      tag,
      'h2. Steps\n!shot.png|thumbnail!',
      '25/Mar/24 2:30 PM;u1;*Yes* [~accountid:u1]',
      file('shot.png'),
      file('a.log'),
    ),
    row(3, 'Resolved', 'Cannot Reproduce'),
    row(4, 'Open', '', level),
  ];
  const [before, after] = saveFiles({
    'before.csv': table(rows('')),
    'after.csv': table(rows('Security team')),
  }).paths;

  const guarded = await stoaImport(site, 'csv', before, '--fetch-files');
  expect(guarded.stdout).toMatch(/shot\.png was not copied.*private address/);
  expect(Object.values(await threadsTagged(site, tag)).map(({ comments }) => comments)).toEqual([
    [],
    [],
    [],
    [],
  ]);
  expect(guarded).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/comments are left out.*--assume-public/),
  });
  const { stdout } = await site.stoa(
    ['import', 'csv', after, '--fetch-files', '--kind', 'bug', '--url', url, '--assume-public'],
    {
      LANG: 'en',
      STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.1/32',
    },
  );
  expect(stdout).toMatch(/a\.log was not copied[^]*Files copied: 1\./);

  const { 'Issue 1': duplicate, 'Issue 2': original, ...others } = await threadsTagged(site, tag);
  expect(others).toEqual({
    'Issue 3': expect.objectContaining({ status: 'declined', tags: [tag, 'cannot reproduce'] }),
  });
  expect(duplicate).toMatchObject({ status: 'duplicate', duplicate_of: original.id });
  expect(original).toMatchObject({
    origin: { source: 'jira', id: key(2), url: `${url}/browse/${key(2)}` },
    kind: 'bug',
    status: 'in_progress',
    priority: 'urgent',
    milestone: tag,
    comments: [{ body: '**Yes** \\@Jo Li', author: { username: 'Jo-Li.imported' } }],
  });
  const reader = site.visitor();
  const [, picture] =
    /^## Steps\n\n!\[shot\.png\]\((\/api\/.*)\)\n\n---\n\n- \[a\.log\]\(http/.exec(original.body) ?? [];
  expect((await reader.fetch(picture)).headers.get('content-type')).toBe('image/png');

  const found = async (number: number) => (await reader.call('post_search', { query: key(number) })).items;
  expect(await found(2)).toMatchObject([{ id: original.id }]);
  expect((await found(4)).map(({ title }) => title)).not.toContain('Issue 4');
  const visit = (number: number) => reader.fetch(`/browse/${key(number)}`, { redirect: 'manual' });
  expect((await visit(2)).headers.get('location')).toBe(`/posts/${original.id}`);
  expect((await visit(4)).status).toBe(404);
  expect(await (await reader.fetch(`/posts/${original.id}`)).text()).toContain(`Jira ${key(2)}`);
});

test("Bugzilla's bugs are recognized when an earlier import did not know their ids", async () => {
  const [tag, id] = [unique(), anId()];
  const bugs = [
    [id, 'RESOLVED', 'WORKSFORME', '', `One ${tag}`, tag],
    [id + 1, 'VERIFIED', 'DUPLICATE', id + 2, `Two ${tag}`, tag],
    [id + 2, 'ASSIGNED', ' ---', '', `Three ${tag}`, tag],
  ];
  const [bare, full] = saveFiles({
    'bare.csv': table([['Summary', 'Component'], ...bugs.map((bug) => bug.slice(-2))]),
    'full.csv': table([['Bug ID', 'Status', 'Resolution', 'Duplicate of', 'Summary', 'Component'], ...bugs]),
  }).paths;

  await stoaImport(site, 'csv', bare);
  expect((await stoaImport(site, 'csv', full)).stdout).toContain('New posts: 0.');

  const threads = await threadsTagged(site, tag);
  expect(threads).toMatchObject({
    [`One ${tag}`]: { kind: 'bug', status: 'declined', origin: { source: 'bugzilla', id: String(id) } },
    [`Two ${tag}`]: { duplicate_of: threads[`Three ${tag}`].id },
    [`Three ${tag}`]: { status: 'in_progress', tags: [tag] },
  });
});
