// Which manual and which releases an import goes into.
import { Conflict, type Context } from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import type { Locale } from '../../../../platform/i18n.js';
import {
  lockOrganization,
  MANUAL_ORGANIZATION_ID,
  moveDocument,
  removeDocument,
  slugOf,
  type StoredDocument,
} from '../../store/index.js';
import {
  allEditions,
  findEdition,
  isCalled,
  isLater,
  MAIN_MANUAL,
  NEXT_RELEASE,
  pagesOf,
  type Edition,
} from '../editions.js';
import { Manual, ManualEdition, type Titles } from '../entities.js';
import { addRedirects } from '../move.js';
import { lookUpPage } from '../page.js';
import { addManual, addRelease, freezeRelease, nameCurrentRelease, removeEdition } from '../releases.js';
import { loadInto, type Importer } from './load.js';
import { MANIFEST, type Manifest } from './manifest.js';

interface ManualToLoad {
  key: string;
  /** What the operator asked for. It replaces what the manual has. */
  title?: Titles;
  space_id?: number;
  /** For a manual that is new. */
  usualTitle: Titles;
  old_root: string;
}

/** Makes the manual if it is new: in its space from the start, so that no page is ever in sight of others. */
export async function manualToLoad(
  context: Context,
  { key, title, space_id, usualTitle, old_root }: ManualToLoad,
): Promise<void> {
  const { orm } = context.db;
  if (key === MAIN_MANUAL && space_id) throw new Conflict('manual:main_stays');
  const known = await orm.findOneBy(Manual, { key });
  if (!known) await addManual(context, { key, title: title ?? usualTitle, space_id: space_id ?? null });
  await orm.update(
    Manual,
    { key },
    {
      old_root: old_root || (known?.old_root ?? ''),
      ...(known && title && { title: { ...known.title, ...title } }),
      ...(space_id && { space_id }),
    },
  );
}

export interface ReleaseToLoad {
  /** None for the current pages, whatever they are called. */
  name?: string;
  /** Left out, the first release of a manual is current, and so is one with a higher number than the current one. */
  isCurrent?: boolean;
  oldFolder?: string;
  pages: { name: string; path: string; locale: Locale }[];
  manifest: Manifest;
}

interface Importing {
  manual: string;
  site: Importer;
  force?: boolean;
  /** The operator named the release, and so says that the folder goes on with this manual. */
  isNamed?: boolean;
}

/** Gives each release its edition. All of it happens or none, so that an import can be stopped and run again. */
export function settleReleases<Release extends ReleaseToLoad>(
  outer: Context,
  importing: Importing,
  releases: Release[],
): Promise<(Release & { edition: Edition })[]> {
  return outer.transaction(async (context) => {
    const { db } = context;
    const { manual } = importing;
    await lockOrganization(db, MANUAL_ORGANIZATION_ID);
    const editions = async (): Promise<Edition[]> =>
      (await allEditions(db)).filter((edition) => edition.manual === manual);
    const former = findEdition(await editions());
    const isEmpty = !(await db.first(
      sql`SELECT FROM documents document WHERE ${pagesOf([former])} AND NOT built_in LIMIT 1`,
    ));
    const leads = (name: string): boolean => /^v?[\d.]+$/i.test(name) && isLater(name, former.release);
    const current = releases.find(({ name, isCurrent }) => name && (isCurrent ?? (isEmpty || leads(name))));

    const isNew = current?.name !== undefined && !isCalled(former, current.name);
    if (isNew && former.release) await succeedOwner(context, importing, former);
    const frozen =
      isNew && former.release && !isEmpty ? await freezeRelease(context, manual, former.release) : undefined;
    if (isNew && current.name) await makeCurrent(context, importing, await editions(), current.name);

    const settled = [];
    for (const release of releases) {
      const { name, oldFolder = null } = release;
      const known = (await editions()).find((edition) =>
        name ? isCalled(edition, name) : edition.is_current,
      );
      const edition = known ?? (await addRelease(context, manual, name ?? ''));
      await db.orm.update(ManualEdition, { prefix: edition.prefix }, { old_folder: oldFolder });
      settled.push({ ...release, edition });
    }
    // What was imported while the manual had no releases were the pages that are not released yet.
    const next = frozen
      ? undefined
      : settled.find(({ name, edition }) => name === NEXT_RELEASE && !edition.is_current);
    const home = frozen ?? next?.edition;
    if (isNew && home) await retire(context, importing.site, { from: former, to: home }, current, next);
    return settled;
  });
}

/** One site's releases do not end another's. */
async function succeedOwner(
  { db }: Context,
  { site, force, isNamed }: Importing,
  former: Edition,
): Promise<void> {
  const owners = await db.rows<{ key: string }>(sql`
    SELECT DISTINCT brought_by AS key FROM documents document WHERE ${pagesOf([former])} AND brought_by IS NOT NULL`);
  const [owner] = owners;
  if (!owner || owners.some(({ key }) => site.kin.has(key))) return;
  if (!force && !(isNamed && owners.length === 1)) throw new Conflict('manual:releases_of_another');
  for (const { key } of owners) site.kin.add(key);
}

/** A release that lay beside the current one takes its place. Its files are about to come again, but no edit would. */
async function makeCurrent(
  context: Context,
  { manual, force }: Importing,
  editions: Edition[],
  name: string,
): Promise<void> {
  const beside = editions.find((edition) => isCalled(edition, name));
  if (beside) {
    const edited = await context.db.first<{ slug: string }>(sql`
      SELECT slug FROM current_documents document JOIN document_revisions revision
        ON (revision.document_id, revision.locale, revision.version) = (document.id, document.locale, document.version)
      WHERE ${pagesOf([beside])} AND document.origin = 'product' AND same_as IS NULL LIMIT 1`);
    if (edited && !force) throw new Conflict('manual:release_edited', { name, slug: edited.slug });
    await removeEdition(context, beside);
  }
  await nameCurrentRelease(context, manual, name);
}

/** A page that the new current release lacks goes, with its history, to the release that has it. */
async function retire(
  context: Context,
  site: Importer,
  { from, to }: { from: Edition; to: Edition },
  current: ReleaseToLoad,
  next?: ReleaseToLoad,
): Promise<void> {
  const { db } = context;
  const [ledger, ledgerThere] = [loadInto(site.key, from).folder, loadInto(site.key, to).folder];
  const pages = await db.rows<StoredDocument & { files: string[] }>(sql`
    SELECT document.*, ARRAY(SELECT name FROM manual_files WHERE document_id = document.id) AS files
    FROM documents document WHERE ${pagesOf([from])} AND brought_by = ANY(${[...site.kin]})
      AND NOT EXISTS (SELECT FROM manual_redirects WHERE document_id = document.id AND by_hand)`);
  const holds = ({
    pages,
    manifest,
  }: ReleaseToLoad): ((page: { path: string; slug: string; files: string[] }) => boolean) => {
    const [paths, files] = [
      new Set(pages.map(({ path }) => slugOf(path))),
      new Set(pages.map(({ name }) => name)),
    ];
    const slugs = new Set(manifest.pages.map(({ slug }) => slug));
    return (page) =>
      paths.has(slugOf(page.path)) || slugs.has(page.slug) || page.files.some((name) => files.has(name));
  };
  const [stays, isUnreleased] = [holds(current), next && holds(next)];

  for (const page of pages) {
    const local = {
      ...page,
      path: page.path.slice(from.prefix.length),
      slug: page.slug.slice(from.prefix.length),
    };
    if (stays(local) || isUnreleased?.(local) === false) continue;
    const copy = await lookUpPage(db, to.prefix + local.slug);
    if (copy && next) continue;
    if (copy) await removeDocument(context, copy.source);
    await moveDocument(context, page, to.prefix + local.path, to.prefix + local.slug);
    if (next) await addRedirects(db, page.id, [page.slug], false);
    await db.run(sql`
      WITH moved AS (DELETE FROM manual_files WHERE folder = ${ledger} AND document_id = ${page.id} RETURNING *)
      INSERT INTO manual_files SELECT ${ledgerThere}, name, hash, document_id, version FROM moved ON CONFLICT DO NOTHING`);
  }
  const names = [MANIFEST, ...current.pages.map(({ name }) => name)];
  await db.run(sql`DELETE FROM manual_files WHERE folder = ${ledger} AND name <> ALL(${names})`);
}
