// Finds the stored page that a folder's files are about, and brings it to the address that they ask for.
import { In } from 'typeorm';
import type { Context } from '../../../../core/index.js';
import type { Database } from '../../../../platform/database/index.js';
import { MANUAL_ORGANIZATION_ID, removeDocument, slugOf, StoredDocument } from '../../store/index.js';
import { LedgerEntry, ManualRedirect } from '../entities.js';
import { movePage } from '../move.js';
import { lookUpPage, type ManualPage } from '../page.js';
import { BUILT_IN_SECTION } from '../placement.js';
import type { LoadedFile } from './load-pages.js';
import { isAnotherSites, type Load } from './load.js';
import type { PageNotes } from './manifest.js';
import type { FolderPage } from './pair.js';

export interface Claim {
  page: ManualPage | undefined;
  path: string;
  slug: string;
}

const asideOf = ({ path, slug }: Pick<Claim, 'path' | 'slug'>): Pick<Claim, 'path' | 'slug'> => ({
  path: `${BUILT_IN_SECTION}/${path}`,
  slug: `${BUILT_IN_SECTION}/${slug}`,
});

/** Stoa's pages are its own only in the main manual. */
export const isBuiltIn = ({ builtIn, edition }: Load, notes?: PageNotes): boolean =>
  builtIn ?? (edition.prefix === '' && notes?.built_in === true);

/** Nothing of it would be lost that its files do not still hold. */
export const isOnlyACopy = ({ texts }: ManualPage): boolean =>
  Object.values(texts).every(
    ({ version, origin, built_in }) => version === 1 && origin === 'file' && !built_in,
  );

/** The pages that these files were last loaded into. The same files in another folder count too. */
async function formerPages(
  db: Database,
  load: Load,
  files: LoadedFile[],
): Promise<Map<LoadedFile, ManualPage>> {
  const { folder, mode, edition } = load;
  const entries = await db.orm.findBy(LedgerEntry, { name: In(files.map(({ name }) => name)) });
  const pages = new Map<LoadedFile, ManualPage>();
  for (const file of files) {
    const own = entries.filter(({ name }) => name === file.name);
    const copied =
      mode === 'import' || mode === 'force' ? own.find(({ hash }) => hash === file.hash) : undefined;
    const id = (own.find((entry) => entry.folder === folder) ?? copied)?.document_id;
    const page = id ? await lookUpPage(db, id) : undefined;
    if (page?.source.edition === edition.prefix && !isAnotherSites(load, page.source)) pages.set(file, page);
  }
  return pages;
}

/**
 * Nothing where another site's page has the address. An earlier import may have taken a translation for a page of
 * its own, or a text for another language.
 */
export async function claimPage(
  context: Context,
  load: Load,
  folderPage: FolderPage<LoadedFile>,
): Promise<(Claim & { replaces: string[] }) | undefined> {
  const { files, slug } = folderPage;
  const former = await formerPages(context.db, load, files);
  let page = [...former.values()][0];
  if (load.mode === 'import') {
    for (const name of new Set([slug, slugOf(files[0]?.path ?? slug)])) {
      const there = await context.db.orm.findOneBy(StoredDocument, [
        { organization_id: MANUAL_ORGANIZATION_ID, slug: name },
        { organization_id: MANUAL_ORGANIZATION_ID, path: In([`${name}.md`, `${name}.mdx`]) },
      ]);
      if (there && isAnotherSites(load, there)) return undefined;
    }
  }
  const replaces: string[] = [];
  for (const held of former.values()) {
    const isMisread = !files.some(({ locale }) => held.texts[locale]);
    if (!isOnlyACopy(held) || (held.source.id === page?.source.id && !isMisread)) continue;
    await removeDocument(context, held.source);
    replaces.push(held.source.slug);
    if (held.source.id === page?.source.id) page = undefined;
  }
  return { ...(await settleAddress(context, load, folderPage, page)), replaces };
}

async function settleAddress(
  context: Context,
  load: Load,
  { slug, files, notes }: FolderPage<LoadedFile>,
  page?: ManualPage,
): Promise<Claim> {
  const { db } = context;
  const wanted = { slug, path: files[0]?.path ?? `${slug}.md` };
  const redirect = page ? null : await db.orm.findOneBy(ManualRedirect, { address: slug, by_hand: true });
  const movedAway = redirect && (await lookUpPage(db, redirect.document_id));
  const builtIn = isBuiltIn(load, notes);
  if (movedAway?.source.built_in === builtIn && !isAnotherSites(load, movedAway.source)) page = movedAway;
  if (page && (await db.orm.existsBy(ManualRedirect, { document_id: page.source.id, by_hand: true })))
    return { ...page.source, page };

  const atSlug = await lookUpPage(db, slug);
  const there = atSlug?.source.slug === slug ? atSlug : await lookUpPage(db, wanted.path);
  const isSameFile =
    there && (there.source.slug === slug || slugOf(there.source.path) === slugOf(wanted.path));
  if (there && isSameFile && there.source.id !== page?.source.id) {
    // The site's page has the address, and Stoa's own steps aside, whichever came first.
    const isAlike = files.some(({ locale, content }) => there.texts[locale]?.file.bytes.equals(content));
    if (there.source.built_in === builtIn || isAlike || (load.mode === 'start' && !builtIn)) page = there;
    else if (builtIn)
      return page
        ? { ...page.source, page }
        : { ...asideOf(wanted), page: await lookUpPage(db, asideOf(wanted).slug) };
    else await movePage(context, there.source, asideOf(there.source), true);
  }
  if (!page) return { ...wanted, page };

  const { source } = page;
  if (source.slug === slug && files.some(({ path }) => slugOf(path) === slugOf(source.path)))
    return { ...source, page };
  await movePage(context, source, wanted, false);
  return { ...wanted, page: await lookUpPage(db, source.id) };
}
