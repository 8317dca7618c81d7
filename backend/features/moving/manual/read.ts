// Reads a folder as its generator would, without touching the site.
import { posix } from 'node:path';
import type { Limits } from '../../../platform/config/index.js';
import { SOURCE_LOCALE, translate, type Locale } from '../../../platform/i18n.js';
import {
  editDocumentFile,
  fieldOf,
  inspect,
  isMarkdownPath,
  LANGUAGE_FOLDER,
  plainLines,
  readDocumentFile,
  slugOf,
  textOf,
} from '../../documents/store/index.js';
import type { DocumentFile, FrontMatter } from '../../documents/store/index.js';
import {
  failureOf,
  imageTypeOf,
  MANIFEST,
  naturalSlug,
  parseManifest,
  RELEASES_FOLDER,
  slugArgument,
} from '../../documents/manual/index.js';
import type { Finding, Manifest } from '../../documents/manual/index.js';
import { within, type Disk } from './disk.js';
import { Includes } from './includes.js';
import { withLinksFromPage } from './included-links.js';
import { ideographicLanguageOf, impliedLocale, languageFolderOf, sortByLanguage } from './languages.js';
import { bodyLines, type Line } from './lines.js';
import type { Loss } from './report.js';
import { findSite } from './sites/index.js';
import { toManifest } from './sites/sidebar.js';
import type { Site } from './sites/site.js';
import { unknownIncludes } from './unknown-includes.js';

export interface Reading {
  /** The language of files that name none. */
  locale?: Locale;
  /** The operator vouches for pages that the old site does not list. */
  assumePublic?: boolean;
  /** The name of the release that the folder's own pages are. Others that it holds are then left out. */
  release?: string;
}

export interface PageFile {
  /** As it is called in the folder. */
  name: string;
  /** Below the pages' folder, without its language. */
  path: string;
  /** The path of its file, where the generator gives it another. */
  writtenAt?: string;
  locale: Locale;
  /** With what it includes. */
  file: DocumentFile;
  /** Where each line of the body was written. */
  lines: Line[];
}

export interface Folder {
  disk: Disk;
  site: Site;
  release?: { name?: string; isCurrent?: boolean; oldFolder?: string };
  /** The language of the files that name none. */
  locale: Locale;
  pages: PageFile[];
  /** The name of each picture, by the path that it is kept under. */
  pictures: Map<string, string>;
  manifest: Manifest;
  findings: Finding[];
  /** The files that the old site kept out of sight. */
  withheld: string[];
  losses: Loss[];
}

/** The pages that are being worked on, without the releases that lie beside them. */
export const readFolder = async (disk: Disk, limits: Limits, reading: Reading = {}): Promise<Folder> =>
  readSite(disk, await findSite(disk), limits, reading);

/** Each release that the folder holds, the current one first. */
export async function readReleases(
  disk: Disk,
  limits: Limits,
  reading: Reading,
): Promise<[Folder, ...Folder[]]> {
  const site = await findSite(disk);
  if (reading.release && (site.releases?.length ?? 0) > 1)
    site.notes.push(translate('en', 'manual:note_one_release'));
  const releases = reading.release ? [] : (site.releases ?? []);
  const [first, ...others] = releases.map(({ name, oldFolder, site }, at): Folder => ({
    ...readSite(disk, site, limits, reading),
    release: { name: name || undefined, oldFolder, isCurrent: at === 0 },
  }));
  if (first && first.site.notes !== site.notes) first.site.notes.unshift(...site.notes);
  return [
    first ?? { ...readSite(disk, site, limits, reading), release: { name: reading.release } },
    ...others,
  ];
}

function readSite(disk: Disk, site: Site, limits: Limits, reading: Reading): Folder {
  const below = (folder: string): string[] =>
    disk.filesUnder(folder).map((name) => name.slice(within(folder, '').length));
  const isExport = disk.has(MANIFEST);
  const names = below(site.pages).filter((name) => !(isExport && name.startsWith(`${RELEASES_FOLDER}/`)));
  const pageNames = names.filter(isMarkdownPath);
  const locale =
    reading.locale ?? site.locale ?? impliedLocale(pageNames) ?? writtenIn(disk, site, pageNames);
  const manifest = parseManifest(disk.folder, disk.text(isExport ? within(site.pages, MANIFEST) : MANIFEST));
  const folder: Folder = {
    disk,
    site,
    locale,
    manifest,
    pages: [],
    pictures: new Map(),
    findings: [],
    withheld: [],
    losses: [],
  };

  const included = new Set<string>();
  const translations = site.translations?.filter((translation) => translation.locale !== locale) ?? [];
  for (const part of [{ folder: site.pages, locale }, ...translations]) {
    const held = part.folder === site.pages ? names : below(part.folder);
    const sort = sortByLanguage(
      held.filter(isMarkdownPath).map((name) => rewritten(site, name)),
      part.locale,
      site.languages ?? manifest.languages,
    );
    for (const written of held) {
      const name = within(part.folder, written);
      const sorted = sort(rewritten(site, written));
      const skip = (why: string): number => folder.findings.push({ name, outcome: 'skipped', why });
      const why = site.leavesOut?.(written);
      if (imageTypeOf(name)) {
        // One that a page shows after all comes with that page.
        if (why === 'excluded') continue;
        if ('locale' in sorted && !sorted.inFolder)
          folder.pictures.set(`${part.locale}/${written.normalize('NFC')}`, name);
        else if ('locale' in sorted) folder.pictures.set(`${sorted.locale}/${sorted.path}`, name);
        else folder.pictures.set(written.normalize('NFC'), name);
      } else if (/\.(rst|adoc|ipynb)$/i.test(name)) skip('not_markdown');
      else if (!isMarkdownPath(name)) continue;
      else if ('why' in sorted) skip(sorted.why);
      else if (why && !(why === 'unlisted' && reading.assumePublic)) skip(why);
      else {
        const writtenAt =
          rewritten(site, written) === written
            ? undefined
            : sorted.inFolder
              ? written.replace(/^[^/]+\//, (top) => (languageFolderOf(top) ? '' : top))
              : written;
        for (const used of readPage(folder, limits, reading, { name, writtenAt, ...sorted }))
          included.add(used);
      }
    }
  }
  for (const name of disk.passedOver) folder.findings.push({ name, outcome: 'skipped', why: 'not_a_file' });
  disk.passedOver.clear();
  folder.withheld = folder.findings.flatMap(({ name, why }) =>
    why === 'excluded' || why === 'unlisted' ? name : [],
  );
  folder.findings = folder.findings.filter(
    ({ name, outcome }) => outcome !== 'skipped' || !included.has(name),
  );
  if (site.generator) {
    folder.manifest = manifestOf(folder);
    nameAfterSidebar(folder);
  }
  if (folder.manifest.sections.length === 0 && site.notes.length === 0)
    site.notes.push(translate('en', 'manual:note_no_sidebar'));
  return folder;
}

/** A page keeps its language, also when it is served without that language's folder. */
function rewritten({ rewrite }: Site, name: string): string {
  const path = isMarkdownPath(name) ? (rewrite?.(name) ?? name) : name;
  const top = name.slice(0, name.indexOf('/') + 1);
  const isLanguage = LANGUAGE_FOLDER.test(name) || (languageFolderOf(name) && name === top + path);
  return isLanguage && !LANGUAGE_FOLDER.test(path) ? top + path : path;
}

/** How Docusaurus, Jekyll, GitBook and their plugins keep a page from its readers. */
function withheldBy(frontMatter: FrontMatter): 'excluded' | 'unlisted' | undefined {
  const stated = (key: string): string => textOf(fieldOf(frontMatter, key)) ?? '';
  const isSet = (key: string): boolean => /^(true|yes|on)$/i.test(stated(key));
  if (isSet('private') || stated('password') || /^(false|no|off)$/i.test(stated('published')))
    return 'excluded';
  return isSet('unlisted') || isSet('hidden') ? 'unlisted' : undefined;
}

/** A page that names itself nowhere is called what the sidebar calls it. */
function nameAfterSidebar({ pages, manifest, locale }: Folder): void {
  const labels = new Map(manifest.pages.map(({ path, label }) => [slugOf(path), label]));
  for (const page of pages) {
    const { text, title, body, frontMatter } = page.file;
    const label = labels.get(slugOf(page.path));
    const name = label?.[page.locale] ?? label?.[locale];
    const isNamed = title ?? fieldOf(frontMatter, 'sidebar_label') ?? fieldOf(frontMatter, 'hero');
    if (name && !isNamed && inspect(body).headings[0]?.level !== 1)
      page.file = readDocumentFile(editDocumentFile(text, { title: name }, body));
  }
}

/** A generator's settings may be code, which cannot be asked. A plain folder is English unless it is said not to be. */
function writtenIn(disk: Disk, site: Site, names: string[]): Locale {
  const unmarked = site.generator ? names.filter((name) => !LANGUAGE_FOLDER.test(name)).slice(0, 50) : [];
  const guess = ideographicLanguageOf(unmarked.map((name) => disk.text(within(site.pages, name)) ?? ''));
  const isTranslation =
    names.some((name) => new RegExp(`^${guess}\\b|[._]${guess}\\b`, 'i').test(name)) ||
    site.translations?.some(({ locale }) => locale === guess);
  return guess && !isTranslation ? guess : SOURCE_LOCALE;
}

/** Gives the names of the files that the page includes. */
function readPage(
  folder: Folder,
  limits: Limits,
  { assumePublic }: Reading,
  page: Omit<PageFile, 'file' | 'lines'>,
): Set<string> {
  const { disk, site } = folder;
  const includes = new Includes(disk, site, limits.tool_result_bytes);
  try {
    const written = readDocumentFile(disk.read(page.name, limits.tool_result_bytes));
    // A folder with a manifest is Stoa's own export, whose pages were all in sight.
    const why = disk.has(MANIFEST) ? undefined : withheldBy(written.frontMatter);
    if (why && !(why === 'unlisted' && assumePublic)) {
      folder.findings.push({ name: page.name, outcome: 'skipped', why });
      return includes.used;
    }
    const expanded = includes.expand(bodyLines(page.name, written.text, written.body));
    const lines = withLinksFromPage(disk, page.name, expanded);
    const body = lines.map(({ text }) => text).join('\n');
    const whole = plainLines(written.text);
    const isSame = body.trimEnd() === written.body.trimEnd();
    const file = isSame
      ? written
      : readDocumentFile(whole.slice(0, whole.length - written.body.length) + body);
    folder.pages.push({ ...page, file, lines });
    for (const { at, target } of includes.missing)
      folder.losses.push({ file: at.file, line: at.number, kind: 'missing_include', text: target });
    folder.losses.push(...unknownIncludes(lines));
  } catch (error) {
    folder.findings.push(failureOf(page.name, error));
  }
  return includes.used;
}

function manifestOf({ site, locale, pages }: Folder): Manifest {
  // One file of each page speaks for it: the one in the site's own language, if there is one.
  const speakers = new Map<string, PageFile & { frontMatter: FrontMatter }>();
  for (const page of pages)
    if (page.locale === locale || !speakers.has(slugOf(page.path)))
      speakers.set(slugOf(page.path), { ...page, frontMatter: page.file.frontMatter });

  const languages = [...new Set(pages.map((page) => page.locale))];
  const { sections, pages: listed } = toManifest(
    site.sidebars?.([...speakers.values()], locale, languages) ?? [],
  );
  const places = new Map(listed.map((entry) => [entry.path, entry]));
  return {
    sections,
    pages: [...speakers.values()].map((page) => {
      const place = places.get(page.path);
      const moved =
        site.redirects?.filter(([, to]) => posix.normalize(to) === page.path).map(([from]) => from) ?? [];
      return {
        ...place,
        path: page.path,
        slug: slugArgument.overwrite(slugOf).safeParse(site.slugOf?.(page)).data,
        source_locale: page.locale,
        formerly: [
          ...(place?.formerly ?? []),
          ...moved,
          ...(page.writtenAt && page.writtenAt !== page.path ? [naturalSlug(page.writtenAt)] : []),
        ],
      };
    }),
  };
}
