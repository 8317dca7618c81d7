// Making and removing manuals and releases. The current release keeps the plain addresses, and so their history.
import { z } from 'zod';
import { Conflict, slug, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  copies,
  copyDocuments,
  isMarkdownPath,
  lockOrganization,
  MANUAL_ORGANIZATION_ID,
  removeDocument,
  StoredDocument,
} from '../store/index.js';
import {
  allEditions,
  CURRENT_RELEASE,
  currentPrefixOf,
  editionAt,
  findEdition,
  isCalled,
  type Edition,
} from './editions.js';
import { Manual, ManualEdition } from './entities.js';
import { isPage } from './page.js';
import { BUILT_IN_SECTION } from './placement.js';

export const manualKey = slug.refine((key) => key !== BUILT_IN_SECTION, { error: 'manual:key_reserved' });

export const releaseName = z
  .string()
  .trim()
  .min(1)
  .max(50)
  .overwrite((name) => name.normalize('NFC'))
  .refine(
    (name) =>
      /^[\p{L}\p{N}][\p{L}\p{N}._+ -]*$/u.test(name) &&
      !isMarkdownPath(name) &&
      name.toLowerCase() !== CURRENT_RELEASE,
    { error: 'manual:bad_release' },
  );

/** Under the manual's lock. No page changes its manual, and so its readers, by a new prefix. */
async function refuseTaken({ db }: Context, prefix: string, field: string): Promise<void> {
  const taken = await db.first(sql`
    SELECT FROM documents document WHERE ${isPage} AND starts_with(lower(slug), lower(${prefix}))
    UNION ALL SELECT FROM manual_editions WHERE lower(prefix) = lower(${prefix}) LIMIT 1`);
  if (taken) throw new Conflict('manual:prefix_taken', { prefix }, { field });
}

export function addManual(
  outer: Context,
  manual: Pick<Manual, 'key' | 'title' | 'space_id'>,
): Promise<Edition> {
  return outer.transaction(async (context) => {
    const { db } = context;
    const prefix = currentPrefixOf(manual.key);
    await lockOrganization(db, MANUAL_ORGANIZATION_ID);
    await refuseTaken(context, prefix, 'key');
    await db.orm.insert(Manual, manual);
    await db.orm.insert(ManualEdition, { prefix, manual: manual.key, is_current: true });
    return editionAt(await allEditions(db), prefix);
  });
}

/** Under the manual's lock. */
async function refuseName({ db }: Context, manual: string, name: string, field: string): Promise<void> {
  const editions = await db.orm.findBy(ManualEdition, { manual, is_current: false });
  if (editions.some((edition) => isCalled(edition, name)))
    throw new Conflict('manual:release_taken', { name }, { field });
}

/** An empty release, beside the current one. */
export function addRelease(outer: Context, manual: string, release: string): Promise<Edition> {
  return outer.transaction(async (context) => {
    const { db } = context;
    const prefix = `${currentPrefixOf(manual)}${release}/`;
    await lockOrganization(db, MANUAL_ORGANIZATION_ID);
    await refuseName(context, manual, release, 'name');
    await refuseTaken(context, prefix, 'name');
    await db.orm.insert(ManualEdition, { prefix, manual, release, is_current: false });
    return editionAt(await allEditions(db), prefix);
  });
}

export function nameCurrentRelease(outer: Context, manual: string, release: string | null): Promise<void> {
  return outer.transaction(async (context) => {
    await lockOrganization(context.db, MANUAL_ORGANIZATION_ID);
    if (release) await refuseName(context, manual, release, 'current_release');
    await context.db.orm.update(ManualEdition, { manual, is_current: true }, { release });
  });
}

/** Keeps the current pages as they are today, under a name. If the current release had that name, it gives it up. */
export function freezeRelease(
  outer: Context,
  manual: string,
  name: string,
): Promise<Edition & { pages: number }> {
  return outer.transaction(async (context) => {
    const { db } = context;
    await lockOrganization(db, MANUAL_ORGANIZATION_ID);
    const current = findEdition(await allEditions(db), manual);
    if (isCalled(current, name)) await nameCurrentRelease(context, manual, null);
    const frozen = await addRelease(context, manual, name);
    const [from, to] = [current.prefix, frozen.prefix];
    const pages = await copyDocuments(context, from, to);
    await db.run(sql`
      WITH places AS (
        INSERT INTO manual_places (document_id, section, position, label)
        SELECT twin.id, section, position, label FROM ${copies(from, to)} JOIN manual_places ON document_id = original.id
      ), redirects AS (
        INSERT INTO manual_redirects (document_id, address, by_hand, created_at)
        SELECT twin.id, ${to} || substr(address, length(${from}::text) + 1), by_hand, redirect.created_at
        FROM ${copies(from, to)} JOIN manual_redirects redirect ON document_id = original.id WHERE starts_with(address, ${from})
      )
      INSERT INTO manual_sections (edition, key, position, file_titles, edited_titles, brought_by)
      SELECT ${to}, key, position, file_titles, edited_titles, brought_by FROM manual_sections WHERE edition = ${from}`);
    return { ...frozen, pages };
  });
}

/** For good, with its pages. Removing the current release removes the manual, so the others must go first. */
export async function removeEdition(
  context: Context,
  { prefix, manual, is_current }: Edition,
): Promise<void> {
  const pages = (tx: Context): Promise<StoredDocument[]> =>
    tx.db.orm.findBy(StoredDocument, { organization_id: MANUAL_ORGANIZATION_ID, edition: prefix });
  // Page by page first, so that a large one does not hold the database.
  for (const page of await pages(context)) await removeDocument(context, page);
  await context.transaction(async (tx) => {
    await lockOrganization(tx.db, MANUAL_ORGANIZATION_ID);
    for (const page of await pages(tx)) await removeDocument(tx, page);
    await tx.db.run(
      sql`DELETE FROM manual_files WHERE right(folder, length(${prefix}::text) + 1) = ${`#${prefix}`}`,
    );
    if (is_current) await tx.db.orm.delete(Manual, { key: manual });
    else await tx.db.orm.delete(ManualEdition, { prefix });
  });
}
