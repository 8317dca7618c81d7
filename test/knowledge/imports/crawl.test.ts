import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ownSite, sharedSite } from '../../support/index.js';
import { anImporter, section } from './importer.js';

const site = ownSite({
  env: {
    STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.1/32',
    STOA_IMPORTS_CRAWL_PAGES: '8',
    STOA_IMPORTS_CONVERT_MEMORY_BYTES: String(256 * 2 ** 20),
  },
});

type Pages = Record<string, string | ((response: ServerResponse) => unknown)>;

async function serve(pages: Pages) {
  const asked: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    asked.push(url);
    const page = pages[url];
    if (typeof page === 'function') page(response);
    else response.writeHead(page ? 200 : 404, { 'content-type': 'text/html' }).end(page);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

const page = (title: string, ...links: string[]) =>
  `<title>${title}</title><nav>${links.map((link) => `<a href="${link}">Menu</a>`).join('')}</nav><main><h1>${title}</h1><p>About ${title}.</p></main>`;
const redirect = (location: string) => (response: ServerResponse) =>
  response.writeHead(302, { location }).end();

test('a site on loopback is refused by default, and read where the operator allows it', async () => {
  const other = await serve({ '/': page('Elsewhere') });
  const { url, asked } = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /staff',
    '/': page(
      'Home',
      'guide/setup.html#top',
      '/staff/pay',
      other.url,
      '/away',
      '/sneak',
      '/gone',
      '/logo.png',
    ),
    '/guide/setup.html': page('Setup', '/', '../index.html'),
    '/index.html': page('Home'),
    '/staff/pay': page('Pay'),
    '/away': redirect(other.url),
    '/sneak': redirect('/staff/pay'),
  });

  const refused = await (await anImporter(sharedSite())).run('ingest_source', { url });
  expect(refused).toMatchObject({ state: 'failed', errors: [{ code: 'private_address' }] });
  expect(asked).toEqual([]);

  const importer = await anImporter(site);
  const { state, proposals, errors } = await importer.run('ingest_source', { url });
  expect([state, proposals]).toMatchObject([
    'done',
    [
      { title: 'Home', source: `${url}/` },
      { title: 'Setup', source: `${url}/guide/setup.html`, path: 'imports/127-0-0-1/guide/setup.md' },
    ],
  ]);
  expect(await importer.contentOf(proposals[1])).toMatch(/---\n\n# Setup\n\nAbout Setup.\n$/);
  expect(errors.map(({ code }) => code)).toEqual(['other_origin', 'robots', 'status']);
  expect([other.asked, asked.filter((path) => /staff|logo/.test(path))]).toEqual([[], []]);
  expect((await importer.run('ingest_source', { url })).proposals).toEqual([]);
  expect((await importer.run('ingest_source', { url: `${url}/staff/pay` })).errors).toMatchObject([
    { code: 'robots' },
  ]);
});

test('a crawl stops at its page limit, and says so', async () => {
  const { url, asked } = await serve(
    Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`/${at}`, page(`Page ${at}`, `/${at + 1}`)])),
  );
  const { proposals, warnings } = await (await anImporter(site)).run('ingest_source', { url: `${url}/0` });

  expect([proposals.length, asked.length, warnings]).toMatchObject([8, 9, [{ code: 'page_limit' }]]);
});

test('a file that takes too much memory fails its job, while the site answers', async () => {
  const importer = await anImporter(site);
  const job = await importer.startFile('heavy.html', '<p>a</p>'.repeat(3_000_000));

  expect((await importer.agent.call('list_concepts')).items).toEqual([]);
  expect((await importer.finished(job)).errors).toMatchObject([{ code: 'out_of_memory' }]);
});

test('a server killed in the middle of a crawl and of a file finishes both, with no copy', async () => {
  let held = true;
  const { url, asked } = await serve({
    '/': page('First', '/second'),
    '/second': (response) =>
      held || response.writeHead(200, { 'content-type': 'text/html' }).end(page('Second')),
  });
  const importer = await anImporter(site);
  const read = (job: object) => importer.agent.call('get_import', job);
  const crawl = await importer.agent.call('ingest_source', { url });
  await expect.poll(() => asked).toContain('/second');
  const PARTS = 120;
  const file = await importer.startFile(
    'long.md',
    Array.from({ length: PARTS }, (_, index) => section(index, 130)).join(''),
  );
  await expect.poll(async () => (await read(file)).proposals.length, { interval: 10 }).toBeGreaterThan(0);

  await site.stop('SIGKILL');
  held = false;
  await site.start();
  expect([await read(crawl), await read(file)]).toMatchObject([{ state: 'running' }, { state: 'running' }]);

  expect((await importer.finished(crawl)).proposals).toMatchObject([{ title: 'First' }, { title: 'Second' }]);
  const { state, proposals, progress } = await importer.finished(file);
  expect([state, progress]).toEqual(['done', { done: PARTS, total: PARTS }]);
  expect(proposals.map(({ title }) => title)).toEqual(
    Array.from({ length: PARTS }, (_, index) => `Topic ${index}`),
  );
  const [{ count }] = await site.sql('SELECT count(*)::int FROM proposals WHERE credential_id = $1', [
    importer.credential.id,
  ]);
  expect(count).toBe(PARTS + 2);
});

test('a page with no text is named, and a site of only such pages fails', async () => {
  const drawn = '<div id="app"></div><script src="app.js"></script>';
  const importer = await anImporter(site);
  const [mixed, blank] = [
    await serve({ '/': page('Home', '/app'), '/app': drawn }),
    await serve({ '/': drawn }),
  ];

  expect(await importer.run('ingest_source', { url: mixed.url })).toMatchObject({
    state: 'done',
    errors: [{ code: 'page_without_text', url: `${mixed.url}/app` }],
  });
  expect((await importer.run('ingest_source', { url: blank.url })).state).toBe('failed');
});
