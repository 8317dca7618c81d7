import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Context } from '../../../../core/index.js';
import { sql, type Database } from '../../../../platform/database/index.js';
import { SOURCE_LOCALE } from '../../../../platform/i18n.js';
import { messageOf, OperatorError } from '../../../../platform/operator-error.js';
import { withoutPrefix } from '../address-book.js';
import { catalogueOf } from '../contents.js';
import { allEditions, currentPrefixOf, findEdition, MAIN_MANUAL, type Edition } from '../editions.js';
import { ManualImage, ManualPlace } from '../entities.js';
import { languagesIn } from '../languages.js';
import { isOutdated, lookUpPage, type ManualPage } from '../page.js';
import { BUILT_IN_SECTION, naturalSlug } from '../placement.js';
import { isGenerated } from '../save.js';
import { namedSections } from '../sections.js';
import { hashOf, recordFile } from './ledger.js';
import { loadInto } from './load.js';
import { RELEASES_FOLDER, writeManifest, type Manifest, type PageNotes } from './manifest.js';

/** Writes one manual with its releases. Gives how many files that made, and the keys of the manuals left out. */
export async function exportFolder(
  context: Context,
  root: string,
  key = MAIN_MANUAL,
): Promise<{ files: number; others: string[] }> {
  const { db, lookups } = context;
  const editions = await allEditions(db);
  const current = findEdition(editions, key);
  const { manual, title, space_id, release } = current;
  const releases = editions.filter((edition) => edition.manual === manual && !edition.is_current);
  const { space } = await db.one<{ space: string | null }>(
    sql`SELECT ${lookups.spaceSlug(sql`${space_id}::int`)} AS space`,
  );

  let files = await exportEdition(db, root, '', current, {
    manual: manual === MAIN_MANUAL ? undefined : { key: manual, title, space: space ?? undefined },
    release: release ?? undefined,
    releases: releases.length > 0 ? releases.flatMap((edition) => edition.release ?? []) : undefined,
  });
  for (const edition of releases)
    files += await exportEdition(db, root, `${RELEASES_FOLDER}/${edition.release}/`, edition);
  return {
    files,
    others: editions.flatMap((other) => (other.is_current && other !== current ? other.manual : [])),
  };
}

/** Writes each page as it is stored, one at a time. */
async function exportEdition(
  db: Database,
  root: string,
  inside: string,
  edition: Edition,
  about: Partial<Manifest> = {},
): Promise<number> {
  const entries = (await catalogueOf(db, edition, SOURCE_LOCALE)).sections.flatMap(({ items }) => items);
  const pages: Manifest['pages'] = [];
  let files = 0;
  for (const { id, formerly } of entries) {
    const page = await lookUpPage(db, id);
    if (!page || isGenerated(page)) continue;
    for (const text of Object.values(page.texts)) {
      const name = `${inside}${text.locale}/${withoutPrefix(edition.prefix, text.path)}`;
      await write(join(root, name), text.file.bytes);
      // So that a change to this file counts as newer than the page, when the folder comes back.
      await recordFile(db, loadInto(root, edition).folder, { name, hash: hashOf(text.file.bytes) }, text);
      files++;
    }
    pages.push(
      ...whatFilesCannotSay(page, await db.orm.findOneBy(ManualPlace, { document_id: id }), formerly),
    );
  }

  const images = await db.rows<Pick<ManualImage, 'edition' | 'path'>>(sql`
    SELECT DISTINCT ON (path) edition, path FROM manual_images
    WHERE edition IN (${edition.prefix}, ${currentPrefixOf(edition.manual)}) ORDER BY path, length(edition) DESC`);
  for (const image of images)
    await write(join(root, inside, image.path), (await db.orm.findOneByOrFail(ManualImage, image)).content);

  const named = await namedSections(db, edition.prefix);
  const keys = new Set(
    entries.flatMap(({ trail }) => trail.map((_, depth) => trail.slice(0, depth + 1).join('/'))),
  );
  keys.delete(BUILT_IN_SECTION);
  // The order of the list places a section. A group lies among pages, so it needs its number.
  const sections = [...keys].flatMap((key) =>
    key.includes('/') ? (named.get(key) ?? []) : { key, title: named.get(key)?.title ?? {} },
  );
  await mkdir(join(root, inside), { recursive: true });
  await writeManifest(join(root, inside), {
    ...about,
    languages: await languagesIn(db, [edition]),
    sections,
    pages,
  });
  return files + images.length + 1;
}

function whatFilesCannotSay(
  { source, texts }: ManualPage,
  place: ManualPlace | null,
  formerly: string[],
): PageNotes[] {
  const local = (name: string): string => withoutPrefix(source.edition, name);
  const [path, slug] = [local(source.path), local(source.slug)];
  const notes = {
    slug: slug === naturalSlug(path) ? undefined : slug,
    section: place?.section ?? undefined,
    position: place?.position ?? undefined,
    label: place && Object.keys(place.label).length > 0 ? place.label : undefined,
    formerly: formerly.length > 0 ? formerly.map(local).sort() : undefined,
    source_locale:
      source.locale !== SOURCE_LOCALE && Object.keys(texts).length > 1 ? source.locale : undefined,
    outdated: Object.values(texts).some((text) => isOutdated(text, source)) || undefined,
    built_in: source.built_in || undefined,
  };
  return Object.values(notes).some((note) => note !== undefined) ? [{ path, ...notes }] : [];
}

async function write(file: string, content: Buffer): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  } catch (error) {
    throw new OperatorError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
