// Reads a folder as its generator would, without touching the site.
import { posix } from 'node:path';
import type { Limits } from '../../../platform/config/index.js';
import { translate, type Locale } from '../../../platform/i18n.js';
import {
  isMarkdownPath,
  LANGUAGE_FOLDER,
  plainLines,
  readDocumentFile,
  slugOf,
} from '../../documents/store/index.js';
import type { DocumentFile, FrontMatter } from '../../documents/store/index.js';
import {
  failureOf,
  imageTypeOf,
  MANIFEST,
  parseManifest,
  slugArgument,
} from '../../documents/manual/index.js';
import type { Finding, Manifest } from '../../documents/manual/index.js';
import { within, type Disk } from './disk.js';
import { Includes } from './includes.js';
import { impliedLocale, isMostlyChinese, sortByLanguage } from './languages.js';
import { bodyLines, type Line } from './lines.js';
import type { Loss } from './report.js';
import { findSite } from './sites/index.js';
import { toManifest } from './sites/sidebar.js';
import type { Site } from './sites/site.js';

export interface PageFile {
  /** As it is called in the folder. */
  name: string;
  /** Below the pages' folder, without its language. */
  path: string;
  locale: Locale;
  /** With what it includes. */
  file: DocumentFile;
  /** Where each line of the body was written. */
  lines: Line[];
}

export interface Folder {
  disk: Disk;
  site: Site;
  /** The language of the files that name none. */
  locale: Locale;
  pages: PageFile[];
  /** The name of each picture, by the path that it is kept under. */
  pictures: Map<string, string>;
  manifest: Manifest;
  findings: Finding[];
  losses: Loss[];
}

export function readFolder(disk: Disk, limits: Limits, given?: Locale): Folder {
  const site = findSite(disk);
  const below = (folder: string): string[] =>
    disk.filesUnder(folder).map((name) => name.slice(within(folder, '').length));
  const names = below(site.pages);
  const pageNames = names.filter(isMarkdownPath);
  const locale = given ?? site.locale ?? impliedLocale(pageNames) ?? writtenIn(disk, site, pageNames);
  const manifest = parseManifest(disk.folder, disk.text(MANIFEST));
  const folder: Folder = {
    disk,
    site,
    locale,
    manifest,
    pages: [],
    pictures: new Map(),
    findings: [],
    losses: [],
  };

  const included = new Set<string>();
  const translations = site.translations?.filter((translation) => translation.locale !== locale) ?? [];
  for (const part of [{ folder: site.pages, locale }, ...translations]) {
    const held = part.folder === site.pages ? names : below(part.folder);
    const sort = sortByLanguage(held.filter(isMarkdownPath), part.locale);
    for (const written of held) {
      const name = within(part.folder, written);
      const sorted = sort(written);
      const skip = (why: string): number => folder.findings.push({ name, outcome: 'skipped', why });
      const why = site.leavesOut?.(written);
      if (imageTypeOf(name)) {
        if ('locale' in sorted && !LANGUAGE_FOLDER.test(written))
          folder.pictures.set(`${part.locale}/${written.normalize('NFC')}`, name);
        else if ('locale' in sorted) folder.pictures.set(`${sorted.locale}/${sorted.path}`, name);
        else if (sorted.why === 'no_language') folder.pictures.set(written.normalize('NFC'), name);
      } else if (/\.(rst|adoc|ipynb)$/i.test(name)) skip('not_markdown');
      else if (!isMarkdownPath(name)) continue;
      else if ('why' in sorted) skip(sorted.why);
      else if (why) skip(why);
      else for (const used of readPage(folder, limits, { name, ...sorted })) included.add(used);
    }
  }
  for (const name of disk.passedOver) folder.findings.push({ name, outcome: 'skipped', why: 'not_a_file' });
  folder.findings = folder.findings.filter(
    ({ name, outcome }) => outcome !== 'skipped' || !included.has(name),
  );
  if (site.generator) folder.manifest = manifestOf(folder);
  if (folder.manifest.sections.length === 0 && site.notes.length === 0)
    site.notes.push(translate('en', 'manual:note_no_sidebar'));
  return folder;
}

/** A generator's settings may be code, which cannot be asked. A plain folder is English unless it is said not to be. */
function writtenIn(disk: Disk, site: Site, names: string[]): Locale {
  const unmarked = site.generator ? names.filter((name) => !LANGUAGE_FOLDER.test(name)).slice(0, 50) : [];
  const hasChinese =
    names.some((name) => /^zh|[._]zh\b/i.test(name)) ||
    site.translations?.some(({ locale }) => locale === 'zh');
  return !hasChinese && isMostlyChinese(unmarked.map((name) => disk.text(within(site.pages, name)) ?? ''))
    ? 'zh'
    : 'en';
}

/** Gives the names of the files that the page includes. */
function readPage(
  folder: Folder,
  limits: Limits,
  page: Pick<PageFile, 'name' | 'path' | 'locale'>,
): Set<string> {
  const { disk, site } = folder;
  const includes = new Includes(disk, site, limits.tool_result_bytes);
  try {
    const written = readDocumentFile(disk.read(page.name, limits.tool_result_bytes));
    const lines = includes.expand(bodyLines(page.name, written.text, written.body));
    const body = lines.map(({ text }) => text).join('\n');
    const whole = plainLines(written.text);
    const isSame = body.trimEnd() === written.body.trimEnd();
    const file = isSame
      ? written
      : readDocumentFile(whole.slice(0, whole.length - written.body.length) + body);
    folder.pages.push({ ...page, file, lines });
    for (const { at, target } of includes.missing)
      folder.losses.push({ file: at.file, line: at.number, kind: 'missing_include', text: target });
  } catch (error) {
    folder.findings.push(failureOf(page.name, error));
  }
  return includes.used;
}

function manifestOf({ site, locale, pages }: Folder): Manifest {
  // One file of each page speaks for it: the one in the site's own language, if there is one.
  const speakers = new Map<string, { path: string; locale: Locale; frontMatter: FrontMatter }>();
  for (const page of pages)
    if (page.locale === locale || !speakers.has(slugOf(page.path)))
      speakers.set(slugOf(page.path), { ...page, frontMatter: page.file.frontMatter });

  const { sections, pages: listed } = toManifest(site.sidebars?.([...speakers.values()], locale) ?? []);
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
        formerly: [...(place?.formerly ?? []), ...moved],
      };
    }),
  };
}
