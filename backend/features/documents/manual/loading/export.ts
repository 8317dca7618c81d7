import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Context } from '../../../../core/index.js';
import type { Database } from '../../../../platform/database/index.js';
import { toLocale } from '../../../../platform/i18n.js';
import { messageOf, OperatorError } from '../../../../platform/operator-error.js';
import { contentsOf } from '../contents.js';
import { ManualImage, ManualPlace } from '../entities.js';
import { isOutdated, lookUpPage, type ManualPage } from '../page.js';
import { BUILT_IN_SECTION, naturalSlug } from '../placement.js';
import { isGenerated } from '../save.js';
import { namedSections } from '../sections.js';
import { hashOf, recordFile } from './ledger.js';
import { writeManifest, type Manifest, type PageNotes } from './manifest.js';

/** Writes each page as it is stored, one at a time, and returns how many files that made. */
export async function exportFolder({ db }: Context, root: string): Promise<number> {
  const contents = await contentsOf(db, 'en');
  const pages: Manifest['pages'] = [];
  let files = 0;
  const entries = contents.flatMap(({ items }) => items);
  for (const { id, formerly } of entries) {
    const page = await lookUpPage(db, id);
    if (!page || isGenerated(page)) continue;
    files += await exportPage(db, root, page);
    pages.push(
      ...whatFilesCannotSay(page, await db.orm.findOneBy(ManualPlace, { document_id: id }), formerly),
    );
  }

  const images = await db.orm.find(ManualImage, { select: { path: true } });
  for (const { path } of images)
    await write(join(root, path), (await db.orm.findOneByOrFail(ManualImage, { path })).content);

  const named = await namedSections(db);
  const keys = new Set(
    entries.flatMap(({ trail }) => trail.map((_, depth) => trail.slice(0, depth + 1).join('/'))),
  );
  keys.delete(BUILT_IN_SECTION);
  // The order of the list places a section. A group lies among pages, so it needs its number.
  const sections = [...keys].flatMap((key) =>
    key.includes('/') ? (named.get(key) ?? []) : { key, title: named.get(key)?.title ?? {} },
  );
  await writeManifest(root, { sections, pages });
  return files + images.length + 1;
}

async function exportPage(db: Database, root: string, { texts }: ManualPage): Promise<number> {
  for (const text of Object.values(texts)) {
    const name = `${text.locale}/${text.path}`;
    await write(join(root, name), text.file.bytes);
    // So that a change to this file counts as newer than the page, when the folder comes back.
    await recordFile(db, root, { name, hash: hashOf(text.file.bytes) }, text);
  }
  return Object.keys(texts).length;
}

function whatFilesCannotSay(
  { source, texts }: ManualPage,
  place: ManualPlace | null,
  formerly: string[],
): PageNotes[] {
  const notes = {
    slug: source.slug === naturalSlug(source.path) ? undefined : source.slug,
    section: place?.section ?? undefined,
    position: place?.position ?? undefined,
    label: place && Object.keys(place.label).length > 0 ? place.label : undefined,
    formerly: formerly.length > 0 ? formerly.toSorted() : undefined,
    source_locale: source.locale !== 'en' && texts.en ? toLocale(source.locale) : undefined,
    outdated: Object.values(texts).some((text) => isOutdated(text, source)) || undefined,
    built_in: source.built_in || undefined,
  };
  return Object.values(notes).some((note) => note !== undefined) ? [{ path: source.path, ...notes }] : [];
}

async function write(file: string, content: Buffer): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  } catch (error) {
    throw new OperatorError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
