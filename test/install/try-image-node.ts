// A start, an import with its files into a bucket, and a backup, on the Node.js that the Dockerfile names.
// Run this with that Node.js, which each command then inherits.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { root } from '../support/programs.js';
import { startS3 } from '../support/s3.js';
import { noManual } from '../support/server.js';
import { OwnSite } from '../support/site.js';

const LOG = 'The export stopped at row 7.';

const wanted = /^FROM node:(\d+)/m.exec(readFileSync(join(root, 'Dockerfile'), 'utf8'))?.[1];
assert.equal(process.versions.node.split('.')[0], wanted, `Run this with Node.js ${wanted}.`);

const oldSite = createServer((_, response) => response.end(LOG)).listen(0, '127.0.0.1');
await once(oldSite, 'listening');
const s3 = await startS3();
const site = new OwnSite({});

async function stoa(...args: string[]) {
  const { code, stdout, stderr } = await site.stoa(args);
  assert.equal(code, 0, stdout + stderr);
}

try {
  const bucket = await s3.bucket('image');
  const env = { ...bucket.env, ...noManual(), STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.1/32' };
  await site.create({ server: '', env });
  const [table, backup] = ['posts.csv', 'backup'].map((name) => join(site.env.STOA_DATA ?? '', name));
  const link = `http://127.0.0.1:${(oldSite.address() as AddressInfo).port}/secure/attachment/1/export.log`;
  writeFileSync(table, `id,title,body\n1,The export stops,[Its log](${link})\n`);

  await stoa('import', 'csv', table, '--fetch-files');
  await stoa('backup', backup);

  const [attachment_id] = await bucket.keys();
  assert.equal(await (await site.visitor().send('attachment_download', { attachment_id })).text(), LOG);
  assert.match(await (await site.visitor().fetch('/')).text(), /The export stops/);
  assert.ok(gunzipSync(readFileSync(backup)).includes(LOG));
  console.log(`On Node.js ${wanted}, Stoa started, imported a file into a bucket and backed it up.`);
} finally {
  oldSite.close().closeAllConnections();
  await site.remove();
  await s3.remove();
}
