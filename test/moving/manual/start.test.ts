import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { postgresServer, startSite, times } from '../../support/index.js';
import { aFolder, aPage, writeFiles } from '../../documents/manual/pages.js';

const pagesSaying = (text: string, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [`en/${name}.md`, text]));

test('a start follows the folder, and leaves alone what was done in Stoa', async () => {
  const names = ['same', 'changed', 'edited', 'deleted', 'withdrawn', 'adopted'];
  const folder = aFolder({
    ...pagesSaying('One', ...names),
    'manual.yml': 'sections: [{ key: general, title: { en: Ours } }]',
  });
  const site = await startSite({ env: { STOA_MANUAL_FOLDER: folder } });
  const admin = await site.admin();
  for (const slug of ['edited', 'adopted']) await admin.call('doc_upsert', aPage({ slug, body: 'Mine' }));
  await admin.call('doc_remove', { slug: 'deleted' });
  await site.stoa([
    'docs',
    'import',
    aFolder({ 'manual.yml': '\uFEFF# Ours\rsections: [{ key: general, title: { en: Theirs } }]\r' }),
  ]);

  await site.stop();
  writeFiles(folder, {
    ...pagesSaying('Two', 'changed', 'edited', 'deleted', 'added'),
    'en/broken.md': '---\na: [\n---\n',
  });
  for (const name of ['withdrawn', 'adopted']) rmSync(join(folder, `en/${name}.md`));
  await site.start();

  const [{ title, items }] = (await admin.call('doc_navigation')).sections;
  const pages = await Promise.all(items.map(({ slug }) => admin.call('doc_detail', { slug })));
  expect(title).toBe('Theirs');
  expect(pages.map(({ slug, body, version }) => `${slug} ${body} ${version}`)).toEqual([
    'added Two 1',
    'adopted Mine 2',
    'changed Two 2',
    'edited Mine 2',
    'same One 1',
  ]);
  expect(site.process.stdout.match(/manual: \w+ [^:]+/g)?.sort()).toEqual([
    'manual: failed en/broken.md',
    'manual: kept en/deleted.md',
    'manual: kept en/edited.md',
  ]);
});

test.runIf(postgresServer)('processes that start together load a changed file once', async () => {
  const names = Array.from({ length: 30 }, (_, index) => `page-${index}`);
  const folder = aFolder(pagesSaying('One', ...names.slice(15)));
  const site = await startSite({ env: { STOA_MANUAL_FOLDER: folder } });

  writeFiles(folder, pagesSaying('Two', ...names));
  await times(3, () => site.secondProcess());

  const pages = await Promise.all(names.map((slug) => site.visitor().call('doc_detail', { slug })));
  expect(pages).toMatchObject(names.map((_, index) => ({ body: 'Two', version: index < 15 ? 1 : 2 })));
});

test('every revision counts against the storage, and a removal gives it back', async () => {
  const site = await startSite({
    env: { STOA_MANUAL_FOLDER: aFolder(), STOA_LIMITS_ORGANIZATION_BYTES: '5000000' },
  });
  await site.sql('UPDATE organizations SET stored_bytes = 5000000 - 2500');
  const admin = await site.admin();
  const page = aPage({ body: 'a'.repeat(1000) });
  await admin.call('doc_upsert', page);
  await admin.call('doc_upsert', { ...page, title: 'Second' });

  expect((await admin.refusal('doc_upsert', { ...page, title: 'Third' })).code).toBe('PAYLOAD_TOO_LARGE');
  expect((await admin.call('doc_detail', { slug: page.slug })).version).toBe(2);
  await admin.call('doc_remove', { slug: page.slug });
  expect((await admin.call('doc_upsert', { ...page, title: 'Third' })).version).toBe(1);
});
