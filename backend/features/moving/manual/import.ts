import { resolve } from 'node:path';
import type { Context } from '../../../core/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { packagePath } from '../../../platform/package-root.js';
import {
  catalogueOf,
  inManual,
  isDraft,
  loadManifestAndPages,
  MANIFEST,
  mirror,
  problemsOfPage,
  shownTextOf,
  type Finding,
  type Load,
} from '../../documents/manual/index.js';
import { findDocument } from '../../documents/store/index.js';
import { Disk } from './disk.js';
import { fetchPictures, gatherLinkedFiles, loadPictures } from './linked-files.js';
import { readFolder, type Folder } from './read.js';
import { lossesIn, type Report } from './report.js';

/** Not its address on disk, which an upgrade may move. */
const OWN_FOLDER = 'docs-content';

export interface ImportOptions {
  locale?: Locale;
  /** Pages may use pictures and included files from anywhere below it. */
  root?: string;
  force?: boolean;
  fetchFiles?: boolean;
}

/** Loads a folder's sections, pages and pictures, and says what became of each file. */
async function loadFolder(context: Context, folder: Folder, load: Load): Promise<Finding[]> {
  const { disk, manifest, pages } = folder;
  const files = pages.map((page) => ({
    ...page,
    content: page.file.bytes,
    isDraft: isDraft(page.file.frontMatter),
  }));
  const { outcome, findings } = await loadManifestAndPages(context, load, manifest, files);
  const loaded = new Set(findings.filter(({ text }) => text).map(({ name }) => name));
  gatherLinkedFiles(
    folder,
    pages.filter(({ name }) => loaded.has(name)),
  );
  return [
    ...(disk.has(MANIFEST) ? [{ name: MANIFEST, outcome }] : []),
    ...findings,
    ...(await loadPictures(context, folder)),
    ...folder.findings,
  ];
}

export async function importFolder(context: Context, path: string, options: ImportOptions): Promise<Report> {
  const { db } = context;
  const folder = readFolder(new Disk(path, options.root), context.config.limits, options.locale);
  const findings = await loadFolder(context, folder, {
    folder: path,
    mode: options.force ? 'force' : 'import',
  });
  const texts = new Map(findings.map(({ name, text }) => [name, text]));
  const loaded = folder.pages.filter(({ name }) => texts.get(name));
  if (options.fetchFiles) findings.push(...(await fetchPictures(context, loaded)));

  const losses = [...folder.losses];
  const catalogues = { en: await catalogueOf(db, 'en'), zh: await catalogueOf(db, 'zh') };
  for (const { name, locale, lines } of loaded) {
    const text = await findDocument(db, inManual, { id: texts.get(name)?.id ?? 0 }, locale);
    losses.push(...lossesIn(lines, await problemsOfPage(db, catalogues[locale], shownTextOf(text))));
  }
  return { folder, findings, losses };
}

/** Each start brings in Stoa's own manual, or the folder that the settings name in its place. */
export async function loadOwnFolder(context: Context): Promise<void> {
  const { manual, limits } = context.config;
  const disk = new Disk(manual.folder ? resolve(manual.folder) : packagePath(OWN_FOLDER));
  const load: Load = { folder: OWN_FOLDER, mode: 'start', builtIn: manual.folder ? undefined : true };
  await mirror(context, load, () => loadFolder(context, readFolder(disk, limits), load));
}
