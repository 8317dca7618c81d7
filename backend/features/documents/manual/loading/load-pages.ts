import type { Context } from '../../../../core/index.js';
import type { Database } from '../../../../platform/database/index.js';
import type { Locale } from '../../../../platform/i18n.js';
import {
  lockOrganization,
  MANUAL_ORGANIZATION_ID,
  removeDocument,
  StoredDocument,
  type LoadedDocument,
} from '../../store/index.js';
import { allEditions, editionAt } from '../editions.js';
import { LedgerEntry, ManualPlace, ManualRedirect } from '../entities.js';
import { asSpeltIn } from '../language-tags.js';
import { languagesIn } from '../languages.js';
import { addRedirects } from '../move.js';
import { lookUpPage, type ManualPage } from '../page.js';
import { savePage } from '../save.js';
import { dateLoadedTranslations } from '../translations.js';
import { claimPage, isBuiltIn, isOnlyACopy, type Claim } from './claim.js';
import { failureOf, type Finding } from './finding.js';
import { hashOf, ledgerOf, recordFile } from './ledger.js';
import { ownerAfter, type Load } from './load.js';
import type { Manifest, PageNotes } from './manifest.js';
import { pairFiles, type FolderPage } from './pair.js';

export interface FileToLoad {
  name: string;
  path: string;
  locale: Locale;
  content: Buffer;
  isDraft?: boolean;
}

export interface LoadedFile extends FileToLoad {
  hash: string;
}

/**
 * One transaction a page: a large folder never holds the database, and a load can be stopped and run again.
 * With `onlyChanged`, a page whose files are as the ledger knows them is not looked at.
 */
export async function loadPages(
  context: Context,
  load: Load,
  files: FileToLoad[],
  manifest: Manifest,
  onlyChanged: boolean,
): Promise<Finding[]> {
  const { orm } = context.db;
  const ledger = await ledgerOf(context.db, load.folder);
  const isKnown = ({ name, hash }: LoadedFile): boolean => onlyChanged && ledger.get(name)?.hash === hash;
  const { prefix } = load.edition;
  const editions = await allEditions(context.db);
  const languages = await languagesIn(context.db, [editionAt(editions, prefix)]);
  const hashed = files.map((file) => ({
    ...file,
    locale: asSpeltIn(languages, file.locale),
    hash: hashOf(file.content),
  }));
  const stored = await orm.findBy(StoredDocument, {
    organization_id: MANUAL_ORGANIZATION_ID,
    edition: prefix,
  });
  const local = stored.map(({ path, slug }) => ({
    path: path.slice(prefix.length),
    slug: slug.slice(prefix.length),
  }));

  const findings: Finding[] = [];
  for (const page of pairFiles(hashed, manifest, local).map((paired) => under(prefix, paired))) {
    const firsts = page.files.filter(
      (file) => page.files.find(({ locale }) => locale === file.locale) === file,
    );
    for (const { name } of page.files.filter((file) => !firsts.includes(file)))
      findings.push({ name, outcome: 'failed', why: 'same_page' });
    if (editionAt(editions, page.slug).prefix !== prefix)
      findings.push(
        ...firsts.map(({ name }): Finding => ({ name, outcome: 'failed', why: 'other_edition' })),
      );
    else if (firsts.every(isKnown))
      findings.push(...firsts.map(({ name }): Finding => ({ name, outcome: 'unchanged' })));
    else {
      const loading = context.transaction((tx) => loadPage(tx, load, { ...page, files: firsts }));
      findings.push(
        ...(await loading.catch((error: unknown) => firsts.map(({ name }) => failureOf(name, error)))),
      );
    }
  }
  return findings;
}

const under = (prefix: string, { slug, files, notes }: FolderPage<LoadedFile>): FolderPage<LoadedFile> => ({
  slug: prefix + slug,
  files: files.map((file) => ({ ...file, path: prefix + file.path })),
  notes: notes && { ...notes, formerly: notes.formerly?.map((address) => prefix + address) },
});

async function loadPage(
  context: Context,
  load: Load,
  folderPage: FolderPage<LoadedFile>,
): Promise<Finding[]> {
  const { db } = context;
  const { files, notes } = folderPage;
  await lockOrganization(db, MANUAL_ORGANIZATION_ID);
  if (files.every(({ isDraft }) => isDraft)) return withholdDrafts(context, load, folderPage);
  const claim = await claimPage(context, load, folderPage);
  if (!claim) return files.map(({ name }) => ({ name, outcome: 'kept', why: 'other_site' }));
  const findings: Finding[] = [];
  for (const file of files)
    findings.push(
      await loadFile(context, load, claim, file).catch((error: unknown) => failureOf(file.name, error)),
    );

  const page = await lookUpPage(db, claim.slug);
  if (!page || !findings.some(({ text }) => text)) return findings;
  const standing =
    load.mode === 'generated' ? 'current' : notes?.outdated && !claim.page ? 'outdated' : undefined;
  await dateLoadedTranslations(db, claim.page, page, standing);
  const isWritten = findings.some(({ outcome }) => outcome === 'created' || outcome === 'updated');
  const built_in = isWritten ? isBuiltIn(load, notes) : page.source.built_in;
  const brought_by = built_in ? null : ownerAfter(load, page.source);
  if (built_in !== page.source.built_in || brought_by !== page.source.brought_by)
    await db.orm.update(StoredDocument, page.source.id, { built_in, brought_by });
  if (!claim.page && claim.slug !== folderPage.slug)
    await addRedirects(db, page.source.id, [folderPage.slug], true);
  if (claim.replaces.length > 0) await addRedirects(db, page.source.id, claim.replaces, false);
  if (notes) await listPage(db, page, notes);
  return findings;
}

async function listPage(
  db: Database,
  { source }: ManualPage,
  { section, position, label, formerly = [] }: PageNotes,
): Promise<void> {
  const document_id = source.id;
  const isListed = section !== undefined || position !== undefined || label !== undefined;
  if (isListed && !(await db.orm.existsBy(ManualRedirect, { document_id, by_hand: true }))) {
    const place = { document_id, section: section ?? null, position: position ?? null, label: label ?? {} };
    await db.orm.upsert(ManualPlace, place, ['document_id']);
  }
  if (formerly.length > 0) await addRedirects(db, document_id, formerly, false);
}

/** A draft that an earlier release published goes. A page that only later became one stays, and that is said. */
async function withholdDrafts(
  context: Context,
  { folder }: Load,
  { files }: FolderPage<LoadedFile>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name, locale, content } of files) {
    const id = (await context.db.orm.findOneBy(LedgerEntry, { folder, name }))?.document_id;
    const page = id ? await lookUpPage(context.db, id) : undefined;
    const wasDraft = page && isOnlyACopy(page) && page.texts[locale]?.file.bytes.equals(content);
    if (wasDraft) await removeDocument(context, page.source);
    findings.push({ name, outcome: 'skipped', why: page && !wasDraft ? 'draft_now' : 'draft' });
  }
  return findings;
}

async function loadFile(
  context: Context,
  { folder, mode }: Load,
  { page, path, slug }: Claim,
  file: LoadedFile,
): Promise<Finding> {
  const { name, locale, content, hash } = file;
  const current = page?.texts[locale];
  if (file.isDraft) return { name, outcome: 'skipped', why: current ? 'draft_now' : 'draft' };
  const entry = await context.db.orm.findOneBy(LedgerEntry, { folder, name });
  const isSame = current?.file.bytes.equals(content);
  if (mode === 'start' && entry?.hash === hash && !isSame) return { name, outcome: 'unchanged' };
  const why = isSame ? undefined : reasonToKeep(mode, current, entry);
  if (why) return { name, outcome: 'kept', why };

  const origin = mode === 'generated' ? 'generated' : 'file';
  const document =
    current && isSame
      ? current
      : (await savePage(context, page, { path, slug, locale, content, origin })).document;
  await recordFile(context.db, folder, file, document);
  return {
    name,
    outcome: isSame ? 'unchanged' : current ? 'updated' : 'created',
    text: { id: document.id, locale },
  };
}

function reasonToKeep(
  mode: Load['mode'],
  current: LoadedDocument | undefined,
  entry: LedgerEntry | null,
): string | undefined {
  if (mode === 'force' || mode === 'generated') return undefined;
  if (!current) return mode === 'start' && entry?.document_id === null ? 'removed' : undefined;
  if (entry?.document_id === current.id && entry.version === current.version) return undefined;
  if (current.origin === 'product') return 'edited';
  return mode === 'start' ? 'imported' : undefined;
}
