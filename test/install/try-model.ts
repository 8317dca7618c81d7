// Runs real models, which it downloads with what runs them: the default, as an administrator turns it on, and
// then a small one that the hub has as an ONNX file.
import assert from 'node:assert/strict';
import { meaningOf, until } from '../search/engines.js';
import { noManual } from '../support/server.js';
import { OwnSite } from '../support/site.js';

const site = new OwnSite({});

async function ready() {
  await until(async () => (await meaningOf(site)) !== 'indexing', 600);
  assert.equal(await meaningOf(site), 'ready', site.process.stdout);
}

try {
  await site.create({ server: '', env: { ...noManual(), STOA_MEANING_WAIT_MS: '20000' } });
  const admin = await site.admin();
  const similar = async (title: string) =>
    (await admin.call('post_similar', { title })).items.map(({ id }) => id);
  const { id } = await admin.call('post_create', {
    kind: 'bug',
    title: 'Uploading a large video stalls near the end',
  });
  await admin.call('post_create', {
    kind: 'feature',
    title: 'Offer a dark theme',
    body: 'At night. '.repeat(99),
  });
  const [translated, reworded] = [
    '上传大视频快结束时卡住',
    'Sending big movie files hangs when almost finished',
  ];
  assert.deepEqual([await similar(translated), await similar(reworded)], [[], []]);

  await admin.call('meaning_set', { on: true });
  await ready();
  assert.deepEqual([await similar(translated), await similar('红烧肉怎么做')], [[id], []]);
  console.log('The default model found the English duplicate of a Chinese report.');

  await site.stop();
  site.env.STOA_MEANING_MODEL = 'Xenova/all-MiniLM-L6-v2';
  await site.start();
  await ready();
  assert.deepEqual([await similar(reworded), await similar('How long do I boil an egg?')], [[id], []]);
  console.log('A model in an ONNX file found a duplicate in other words.');
} finally {
  await site.remove();
}
