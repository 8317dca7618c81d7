// How much gzipped JavaScript a page loads in a browser with an empty cache. It fails above the budget.
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { onPath } from '../support/programs.js';
import { OwnSite } from '../support/site.js';

const BUDGET_KB = 60;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath('chromium') });
const site = new OwnSite({});

async function weigh(path: string, cookie: string) {
  const context = await browser.newContext({ baseURL: site.url });
  const [name, value] = cookie.split('=');
  if (value) await context.addCookies([{ name, value, url: site.url }]);
  const page = await context.newPage();
  const files: Promise<[string, number]>[] = [];
  page.on('response', (response) => {
    const type = /javascript|css|html/.exec(response.headers()['content-type'] ?? '')?.[0];
    if (type) files.push(response.body().then((body) => [type, gzipSync(body).length]));
  });
  const response = await page.goto(path);
  if (!response?.ok()) throw new Error(`${path} answered ${response?.status()}`);
  await page.locator('html[data-hydrated]').waitFor({ state: 'attached' });
  // Time for whatever a page fetches only once it runs.
  await page.waitForTimeout(1500);

  const sizes = await Promise.all(files);
  await context.close();
  const sum = (wanted: string) =>
    sizes.reduce((total, [type, size]) => total + (type === wanted ? size : 0), 0) / 1000;
  return {
    'JavaScript KB': sum('javascript'),
    'CSS KB': sum('css'),
    'HTML KB': sum('html'),
    requests: sizes.length,
  };
}

try {
  await site.create();
  const member = await site.member();
  const body = 'It stops at **row 10,000**.\n\n```js\nawait client.export();\n```';
  let post;
  for (let count = 0; count < 20; count++)
    post = await member.call('post_create', { kind: 'bug', title: `Sample ${count}`, body });
  for (let count = 0; count < 20; count++)
    await member.call('comment_create', { post_id: post.id, body: `${count}. ${body}` });
  const { sections } = await member.call('doc_navigation');

  const paths = {
    board: '/',
    post: `/posts/${post.id}`,
    'manual page': `/docs/${sections[0].items[0].slug}`,
  };
  const table: Record<string, Awaited<ReturnType<typeof weigh>>> = {};
  for (const [reader, { cookie }] of Object.entries({
    visitor: site.visitor(),
    member,
    administrator: await site.admin(),
  }))
    for (const [name, path] of Object.entries(paths)) table[`${name}, ${reader}`] = await weigh(path, cookie);
  console.table(table);

  const heavy = Object.keys(table).filter((name) => table[name]['JavaScript KB'] > BUDGET_KB);
  if (heavy.length > 0) throw new Error(`Above ${BUDGET_KB} KB of JavaScript: ${heavy.join('; ')}`);
} finally {
  await Promise.all([browser.close(), site.remove()]);
}
