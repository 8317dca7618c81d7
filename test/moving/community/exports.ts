import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Site } from '../../support/index.js';

/** Saves the files in a folder that lasts as long as the test. An object is saved as JSON. */
export function saveFiles(files: Record<string, string | Buffer | object>) {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = Object.entries(files).map(([name, content]) => {
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 2));
    return join(folder, name);
  });
  return { folder, paths };
}

export const stoaImport = (site: Site, ...args: string[]) => site.stoa(['import', ...args], { LANG: 'en' });

/** The posts with a tag, by title, each with its comments, as a visitor reads them. */
export async function threadsTagged(site: Site, tag: string) {
  const reader = site.visitor();
  const { items } = await reader.call('post_list', { tag, limit: 50 });
  const threads = items.map(async ({ id: post_id, title }) => {
    const comments = (await reader.call('comment_list', { post_id })).items;
    return [title, { ...(await reader.call('post_detail', { post_id })), comments }];
  });
  return Object.fromEntries(await Promise.all(threads));
}
