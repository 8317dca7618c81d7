// Installs the committed Stoa outside the checkout, from a tarball and from a git address. From each,
// an agent files a post and a browser shows it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { program, root } from '../support/programs.js';
import { OwnSite } from '../support/site.js';

const scratch = mkdtempSync(join(tmpdir(), 'stoa-install-'));
const npm = (cwd: string, ...args: string[]) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], { cwd, stdio: 'inherit' });

function install(source: string) {
  const folder = mkdtempSync(join(scratch, 'site-'));
  writeFileSync(join(folder, 'package.json'), '{}');
  npm(folder, 'install', source);
  return join(folder, 'node_modules/.bin/stoa');
}

async function tryOut(name: string, command: string) {
  const site = new OwnSite({}, command);
  const browser = await chromium.launch({
    executablePath: program('chromium', 'On Debian: apt-get install chromium'),
  });
  try {
    await site.create({ server: '' });
    const agent = await (await site.member()).agent();
    const post = await agent.call('post_create', {
      kind: 'bug',
      title: `Installed from ${name}`,
      body: '```js\nconst works = true;\n```',
    });
    const page = await browser.newPage();
    await page.goto(post.url);

    assert.equal((await page.locator('h1').innerText()).trim(), post.title);
    assert.equal(agent.tools.length, 26);
    assert.notEqual((await agent.call('doc_navigation')).sections.length, 0);
    console.log(`Installed from ${name}: an agent filed a post, and the browser showed it.`);
  } finally {
    await Promise.all([browser.close(), site.remove()]);
  }
}

try {
  npm(root, 'pack', `--pack-destination=${scratch}`);
  await tryOut('a tarball', install(join(scratch, readdirSync(scratch)[0])));
  await tryOut('git', install(`git+${pathToFileURL(root).href}`));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
