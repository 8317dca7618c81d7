import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { OwnSite } from '../../support/site.js';

export const scratch = mkdtempSync(join(tmpdir(), 'stoa-answers-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const linesOf = (folder: string, name: string) =>
  gunzipSync(readFileSync(join(folder, `${name}.jsonl.gz`)))
    .toString()
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

export async function run(site: OwnSite, ...args: string[]) {
  const { code, stdout, stderr } = await site.stoa(args);
  if (code !== 0) throw new Error(`stoa ${args.join(' ')}\n${stdout}${stderr}`);
}

export async function importPages(site: OwnSite, pages: { slug: string; body: string }[]) {
  const folder = mkdtempSync(join(scratch, 'pages-'));
  for (const { slug, body } of pages) {
    mkdirSync(dirname(join(folder, slug)), { recursive: true });
    writeFileSync(join(folder, `${slug}.md`), body);
  }
  await run(site, 'docs', 'import', folder);
}
