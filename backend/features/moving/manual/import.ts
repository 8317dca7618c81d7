import { resolve } from 'node:path';
import { z } from 'zod';
import { validate, type Context } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { OperatorError } from '../../../platform/operator-error.js';
import { packagePath } from '../../../platform/package-root.js';
import {
  allEditions,
  isDraft,
  isPage,
  loadInto,
  loadManifestAndPages,
  MAIN_EDITION,
  MAIN_MANUAL,
  MANIFEST,
  manualKey,
  manualToLoad,
  mirror,
  problemsOfPage,
  recogniseSite,
  releaseName,
  settleReleases,
  shownTextOf,
  withdrawFiles,
  type Finding,
  type Load,
} from '../../documents/manual/index.js';
import { findDocument } from '../../documents/store/index.js';
import { Space } from '../../forum/posts/index.js';
import { resuming } from '../resuming.js';
import { Disk } from './disk.js';
import { fetchPictures, gatherLinkedFiles, loadPictures } from './linked-files.js';
import { readFolder, readReleases, type Folder, type Reading } from './read.js';
import { lossesIn, type Loss, type Report } from './report.js';

/** Not its address on disk, which an upgrade may move. */
const OWN_FOLDER = 'docs-content';

export interface ImportOptions extends Reading {
  /** Pages may use pictures and included files from anywhere below it. */
  root?: string;
  force?: boolean;
  fetchFiles?: boolean;
  manual?: string;
  title?: string;
  /** The slug of the space whose readers alone may know of the manual. */
  space?: string;
  /** The release that is named takes the plain addresses. */
  current?: boolean;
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
    ...(await loadPictures(context, load, folder)),
    ...folder.findings.map((finding) =>
      stillShown.has(finding.name) ? { ...finding, why: 'withheld_now' } : finding,
    ),
  ];
}

const doubtAbout = ({ site }: Folder): string => translate('en', 'manual:doubt', { place: site.doubt ?? '' });

const Names = z.object({
  manual: manualKey,
  title: z.string().trim().min(1).max(100).optional(),
  release: z.array(releaseName.optional()),
});

/** Finds or makes the manual that the options, or else an export's manifest, name. Gives its key. */
async function manualFor(
  context: Context,
  folders: [Folder, ...Folder[]],
  options: ImportOptions,
): Promise<string> {
  const [{ manifest, site, locale }] = folders;
  const { manual: key, title } = validate(Names, {
    manual: options.manual ?? manifest.manual?.key ?? MAIN_MANUAL,
    title: options.title,
    release: folders.map(({ release }) => release?.name),
  });
  const isNew = !(await allEditions(context.db)).some(({ manual }) => manual === key);
  // An export of a private manual comes back private, or not at all.
  const slug = options.space ?? (isNew || key === MAIN_MANUAL ? manifest.manual?.space : undefined);
  const space = slug && slug !== 'none' ? await context.db.orm.findOneBy(Space, { slug }) : undefined;
  if (space === null)
    throw new OperatorError(translate('en', 'manual:import_no_space', { slug: slug ?? '' }));
  await manualToLoad(context, {
    key,
    title: title ? { [locale]: title } : undefined,
    usualTitle: manifest.manual?.title ?? (site.name ? { [locale]: site.name.slice(0, 100) } : {}),
    space_id: space?.id,
    old_root: site.root ?? '',
  });
  return key;
}

export async function importFolder(outer: Context, path: string, options: ImportOptions): Promise<Report> {
  const context = resuming(outer);
  const folders = await readReleases(new Disk(path, options.root), context.config.limits, options);
  const [folder] = folders;
  if (folder.site.doubt && !options.assumePublic) throw new OperatorError(doubtAbout(folder));
  if (options.current && !options.release)
    throw new OperatorError(translate('en', 'manual:import_current_alone'));
  const hasNothing = folders.every(
    ({ pages, manifest, withheld }) => pages.length + manifest.sections.length + withheld.length === 0,
  );
  if (hasNothing) return { folder, findings: folder.findings, losses: [] };

  const manual = await manualFor(context, folders, options);
  const files = folders.flatMap(({ pages }) => pages.map((page) => ({ ...page, content: page.file.bytes })));
  const site = await recogniseSite(context, manual, { path, name: folder.site.name ?? null }, files);
  const releases = await settleReleases(
    context,
    { manual, site, force: options.force, isNamed: options.release !== undefined },
    folders.map((read) => ({ ...read, ...read.release, ...(options.current && { isCurrent: true }) })),
  );

  const findings: Finding[] = [];
  for (const release of releases) {
    const load: Load = {
      ...loadInto(site.key, release.edition),
      site,
      mode: options.force ? 'force' : 'import',
    };
    const found = await loadFolder(context, release, load);
    const loaded = new Set(found.flatMap(({ name, text }) => (text ? name : [])));
    findings.push(...found);
    if (options.fetchFiles)
      findings.push(
        ...(await fetchPictures(
          context,
          load,
          release.pages.filter(({ name }) => loaded.has(name)),
        )),
      );
  }
  const losses = await lossesOf(context, folders, findings);
  return { folder, findings, losses, releases };
}

/** Only once every release is there, as they link to each other. */
async function lossesOf({ db }: Context, folders: Folder[], findings: Finding[]): Promise<Loss[]> {
  const texts = new Map(findings.map(({ name, text }) => [name, text]));
  const editions = await allEditions(db);
  const losses = folders.flatMap((folder) => folder.losses);
  for (const { name, lines } of folders.flatMap(({ pages }) => pages)) {
    const stored = texts.get(name);
    const text = stored && (await findDocument(db, isPage, stored, stored.locale));
    if (text) losses.push(...lossesIn(lines, await problemsOfPage(db, editions, shownTextOf(text))));
  }
  return losses;
}

/** Each start brings in Stoa's own manual, or the folder that the settings name in its place. */
export async function loadOwnFolder(context: Context): Promise<void> {
  const { manual, limits } = context.config;
  const disk = new Disk(manual.folder ? resolve(manual.folder) : packagePath(OWN_FOLDER));
  const load: Load = {
    folder: OWN_FOLDER,
    edition: MAIN_EDITION,
    mode: 'start',
    builtIn: manual.folder ? undefined : true,
  };
  const folder = await readFolder(disk, limits);
  if (folder.site.doubt) context.log.error(`manual: ${doubtAbout(folder)}`);
  else await mirror(context, load, () => loadFolder(context, folder, load));
}
