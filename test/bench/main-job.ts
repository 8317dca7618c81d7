// Real reports are filed by the official MCP client, found by searching, and read in a browser.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { settled } from '../search/engines.js';
import { program } from '../support/programs.js';
import { OwnSite } from '../support/site.js';
import { readSet } from './duplicate-set.js';
import { withProductionSite } from './production-site.js';

const [folder] = process.argv.slice(2);
assert(folder, 'Usage: npm run bench:main-job -- DIR, where DIR holds posts.jsonl.gz');
const { posts } = readSet(folder);
const SEARCHED = 200;
const READ = 20;
const spread = <Item>(items: Item[], count: number) =>
  items.filter((_, index) => index % Math.ceil(items.length / count) === 0);
const words = (text: string) => text.trim().split(/\s+/).join(' ');

async function doTheJob(site: OwnSite) {
  const agent = await (await site.member()).agent();
  const filed = [];
  const waiting = posts.values();
  async function file() {
    for (const { key, title, body } of waiting) {
      const post = await agent.call('post_create', { kind: 'bug', title, body, idempotency_key: key });
      assert.deepEqual([post.title, post.body], [title, body]);
      filed.push({ id: post.id, url: post.url, title });
    }
  }
  await Promise.all([file(), file(), file(), file()]);
  await settled(site, 600);

  const searched = spread(filed, SEARCHED);
  let found = 0;
  for (const { id, title } of searched) {
    if ((await agent.call('post_search', { query: title })).items.some((item) => item.id === id)) found++;
  }

  const browser = await chromium.launch({
    executablePath: program('chromium', 'On Debian: apt-get install chromium'),
  });
  try {
    const page = await browser.newPage();
    for (const { url, title } of spread(filed, READ)) {
      await page.goto(url);
      assert.equal(words(await page.locator('h1').innerText()), words(title));
    }
  } finally {
    await browser.close();
  }
  const engines = await (await fetch(`${site.url}/readyz`)).json();
  console.log(
    engines,
    `filed ${filed.length}; found ${found} of ${searched.length} by title; read ${spread(filed, READ).length} in a browser`,
  );
}

await withProductionSite(doTheJob);
const embedded = await new OwnSite({}).create({ server: '' });
await doTheJob(embedded).finally(() => embedded.remove());
