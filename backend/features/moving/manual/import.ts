import { resolve } from 'node:path';
import type { Context } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { OperatorError } from '../../../platform/operator-error.js';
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
  withdrawFiles,
  type Finding,
  type Load,
} from '../../documents/manual/index.js';
import { findDocument } from '../../documents/store/index.js';
import { resuming } from '../resuming.js';
import { Disk } from './disk.js';
import { fetchPictures, gatherLinkedFiles, loadPictures } from './linked-files.js';
import { readFolder, type Folder, type Reading } from './read.js';
import { lossesIn, type Report } from './report.js';

/** Not its address on disk, which an upgrade may move. */
const OWN_FOLDER = 'docs-content';

export interface ImportOptions extends Reading {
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
  const stillShown = await withdrawFiles(context, load.folder, folder.withheld);
  const loaded = new Set(findings.filter(({ text }) => text).map(({ name }) => name));
  gatherLinkedFiles(
    folder,
    pages.filter(({ name }) => loaded.has(name)),
  );
  return [
    ...(disk.has(MANIFEST) ? [{ name: MANIFEST, outcome }] : []),
    ...findings,
    ...(await loadPictures(context, folder)),
    ...folder.findings.map((finding) =>
      stillShown.has(finding.name) ? { ...finding, why: 'withheld_now' } : finding,
    ),
  ];
}

const doubtAbout = ({ site }: Folder): string => translate('en', 'manual:doubt', { place: site.doubt ?? '' });

export async function importFolder(context: Context, path: string, options: ImportOptions): Promise<Report> {
  const { db } = context;
  const folder = await readFolder(new Disk(path, options.root), context.config.limits, options);
  if (folder.site.doubt && !options.assumePublic) throw new OperatorError(doubtAbout(folder));
  const findings = await loadFolder(resuming(context), folder, {
    folder: path,
    mode: options.force ? 'force' : 'import',
  });
  const texts = new Map(findings.map(({ name, text }) => [name, text]));
  const loaded = folder.pages.filter(({ name }) => texts.get(name));
  if (options.fetchFiles) findings.push(...(await fetchPictures(context, loaded)));

  const losses = [...folder.losses];
  const catalogues: Record<string, Awaited<ReturnType<typeof catalogueOf>>> = {};
  for (const { name, locale, lines } of loaded) {
    const catalogue = (catalogues[locale] ??= await catalogueOf(db, locale));
    const text = await findDocument(db, inManual, { id: texts.get(name)?.id ?? 0 }, locale);
    losses.push(...lossesIn(lines, await problemsOfPage(db, catalogue, shownTextOf(text))));
  }
  return { folder, findings, losses };
}

/** Each start brings in Stoa's own manual, or the folder that the settings name in its place. */
export async function loadOwnFolder(context: Context): Promise<void> {
  const { manual, limits } = context.config;
  const disk = new Disk(manual.folder ? resolve(manual.folder) : packagePath(OWN_FOLDER));
  const load: Load = { folder: OWN_FOLDER, mode: 'start', builtIn: manual.folder ? undefined : true };
  const folder = await readFolder(disk, limits);
  if (folder.site.doubt) context.log.error(`manual: ${doubtAbout(folder)}`);
  else await mirror(context, load, () => loadFolder(context, folder, load));
}
