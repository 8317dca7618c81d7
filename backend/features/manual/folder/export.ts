import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { toLocale } from '../../../platform/i18n.js';
import { inManual, isOutdated, lookUpPage } from '../page.js';
import { isGenerated } from '../save.js';
import { namedSections } from '../sections.js';
import { hashOf, recordFile } from './ledger.js';
import { writeManifest, type Manifest } from './manifest.js';

/** Writes each page as it is stored, one at a time, and returns how many files that made. */
export async function exportFolder({ db }: Context, root: string): Promise<number> {
  let files = 0;
  async function write(name: string, content: Buffer): Promise<void> {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), content);
    files++;
  }

  const relations: Manifest['pages'] = [];
  const slugs = await db.rows<{ slug: string }>(
    sql`SELECT slug FROM documents document WHERE ${inManual} ORDER BY slug`,
  );
  for (const { slug } of slugs) {
    const page = await lookUpPage(db, slug);
    if (!page || isGenerated(page)) continue;
    const texts = Object.values(page.texts);
    for (const text of texts) {
      const name = `${text.locale}/${text.path}`;
      await write(name, text.file.bytes);
      // So that a change to this file counts as newer than the page, when the folder comes back.
      await recordFile(db, root, { name, hash: hashOf(text.file.bytes) }, text);
    }
    const outdated = texts.some((text) => isOutdated(text, page.source));
    const source_locale = toLocale(page.source.locale) ?? 'en';
    if (texts.length > 1 && (outdated || source_locale !== 'en')) {
      relations.push({ path: page.source.path, source_locale, outdated });
    }
  }

  for (const { path } of await db.rows<{ path: string }>(sql`SELECT path FROM manual_images`)) {
    const { content } = await db.one<{ content: Buffer }>(
      sql`SELECT content FROM manual_images WHERE path = ${path}`,
    );
    await write(path, content);
  }
  const sections = (await namedSections(db)).map(({ key, title }) => ({ key, title }));
  await writeManifest(root, { sections, pages: relations });
  return files;
}
