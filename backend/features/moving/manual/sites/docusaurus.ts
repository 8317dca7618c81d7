import { posix } from 'node:path';
import { slug as slugify } from 'github-slugger';
import picomatch from 'picomatch';
import { isRecord } from '../../../../core/index.js';
import { translate, type Locale } from '../../../../platform/i18n.js';
import { fieldOf, isMarkdownPath, slugOf, textOf } from '../../../documents/store/index.js';
import {
  CURRENT_RELEASE,
  isIndexFile,
  languageOf,
  NEXT_RELEASE,
  numberOf,
  splitNumber,
  statedPosition,
  titleFromName,
  withoutNumbers,
} from '../../../documents/manual/index.js';
import type { Disk } from '../disk.js';
import { SettingsInCode, textsIn } from './settings-in-code.js';
import { childrenOf, type SidebarItem } from './sidebar.js';
import { listOf, readData, recordOf, type Site, type SitePage } from './site.js';

const PLUGIN = 'docusaurus-plugin-content-docs';
const OWN_FOLDERS = /^(docs|blog|src|static|i18n|versioned_\w+)$/;

export const showsDocusaurus = (names: string[]): boolean =>
  names.some((name) => /(\.mdx|(^|\/)_category_\.\w+)$/.test(name));

export function docusaurusAt(disk: Disk, home: string): Site | undefined {
  const config = new SettingsInCode(disk, [disk.name(home, 'docusaurus.config')]);
  const versions = textsIn(readData(disk, disk.name(home, 'versions.json')) ?? []) ?? [];
  const { options, doubt } = docsOptionsOf(config, versions.length > 0);
  const pages = disk.name(home, textOf(options.path) ?? 'docs');
  if (!disk.has(pages, 'folder')) return undefined;
  const folders = disk.entriesOf(home).filter((entry) => entry.isDirectory());
  const isLaidOutSo =
    folders.every(({ name }) => OWN_FOLDERS.test(name)) &&
    (folders.some(({ name }) => name === 'static') || showsDocusaurus(disk.filesUnder(pages)));
  const sidebarCode = new SettingsInCode(disk, [disk.name(home, 'sidebars')]).name;
  const i18n = disk.name(home, 'i18n');
  const tags = disk.has(i18n, 'folder') ? disk.entriesOf(i18n).map(({ name }) => name) : [];
  const translated = tags.filter((tag) => disk.has(disk.name(i18n, tag, PLUGIN), 'folder'));
  if (!config.name && !sidebarCode && !isLaidOutSo && translated.length + versions.length === 0)
    return undefined;

  const [isIncluded, isExcluded] = [
    picomatch(textsIn(options.include) ?? '**'),
    picomatch(textsIn(options.exclude) ?? []),
  ];
  const isLeftOut = (path: string): boolean =>
    isExcluded(path) || (isMarkdownPath(path) && !isIncluded(path));
  const root = [config.text('baseUrl'), textOf(options.routeBasePath) ?? 'docs'].join('/');

  function siteOf(version: string): Site {
    const isWorking = version === CURRENT_RELEASE;
    const folder = isWorking ? version : `version-${version}`;
    const translations = translated.flatMap((tag) => {
      const locale = languageOf(tag);
      return locale ? { folder: disk.name(i18n, tag, PLUGIN, folder), locale } : [];
    });
    const site = isWorking
      ? docusaurusPages(disk, home, pages, translations)
      : docusaurusPages(
          disk,
          home,
          disk.name(home, 'versioned_docs', folder),
          translations,
          `versioned_sidebars/${folder}-sidebars.json`,
        );
    return {
      ...site,
      doubt,
      name: config.text('title'),
      root: root.split('/').filter(Boolean).join('/'),
      locale: languageOf(config.text('defaultLocale')),
      leavesOut: (path) => site.leavesOut?.(path) ?? (isLeftOut(path) ? 'excluded' : undefined),
    };
  }

  const site = siteOf(CURRENT_RELEASE);
  const published = publishedVersions(versions, options).filter(
    (version) =>
      version === CURRENT_RELEASE ||
      disk.has(disk.name(home, 'versioned_docs', `version-${version}`), 'folder'),
  );
  const leftOut = [
    ...translated.filter((tag) => !languageOf(tag)).map((tag) => disk.name(i18n, tag)),
    ...[...(versions.length > 0 ? [] : ['versioned_docs']), 'blog', 'src/pages']
      .map((name) => disk.name(home, name))
      .filter((name) => disk.has(name, 'folder')),
    ...versions.filter((version) => !published.includes(version)).map((version) => `version-${version}`),
  ];
  if (sidebarCode) site.notes.push(translate('en', 'manual:note_code', { name: sidebarCode }));
  if (leftOut.length > 0)
    site.notes.push(translate('en', 'manual:note_left_out', { names: leftOut.join(', ') }));
  const releases = published.map((version) => ({
    name: version === CURRENT_RELEASE ? NEXT_RELEASE : version,
    oldFolder: textOf(recordOf(recordOf(options.versions)[version]).path)?.replace(/^\/|\/$/g, ''),
    site: version === CURRENT_RELEASE ? site : siteOf(version),
  }));
  return { ...site, releases: versions.length > 0 ? releases : undefined };
}

/** The one that is served at the plain addresses comes first. Docusaurus calls docs/ `current`, released or not. */
function publishedVersions(versions: string[], options: Record<string, unknown>): string[] {
  const only = textsIn(options.onlyIncludeVersions);
  const all = [...(options.disableVersioning === true ? [] : versions), CURRENT_RELEASE]
    .filter((version) => only?.includes(version) ?? true)
    .filter((version) => version !== CURRENT_RELEASE || options.includeCurrentVersion !== false);
  const last = textOf(options.lastVersion);
  return all.sort((a, b) => Number(b === last) - Number(a === last));
}

/** The options of the docs plugin, given to it or to its preset. One with an `id` is a further set of docs. */
function docsOptionsOf(
  config: SettingsInCode,
  hasVersions: boolean,
): { options: Record<string, unknown>; doubt?: string } {
  const given = [
    ...config.optionsOf(/^(@docusaurus\/preset-)?classic$/).map(({ value, place }) => ({
      value: isRecord(value) ? value.docs : value,
      place,
    })),
    ...config.optionsOf(/^(@docusaurus\/plugin-)?content-docs$/),
  ].find(({ value }) => value && [undefined, 'default'].includes(textOf(recordOf(value).id) ?? undefined));
  const options = recordOf(given?.value);
  const isClear =
    isRecord(given?.value) &&
    ['path', 'include', 'exclude', 'onlyIncludeVersions', ''].every((key) => textsIn(options[key] ?? [])) &&
    // Without it, docs/ holds a version that has not been published.
    [undefined, true, !hasVersions].some((value) => value === options.includeCurrentVersion);
  return { options, doubt: config.fault ?? (isClear ? undefined : given?.place) };
}

export function docusaurusPages(
  disk: Disk,
  home: string,
  pages: string,
  translations: Site['translations'] = [],
  sidebarFile = 'sidebars.json',
): Site {
  const notes: string[] = [];
  return {
    generator: 'Docusaurus',
    root: 'docs',
    home,
    pages,
    served: [disk.name(home, 'static')],
    translations,
    notes,
    leavesOut: (path) => (/(^|\/)_(?!index\.md$)/.test(path) ? 'partial' : undefined),
    slugOf: addressOf,
    sidebars(all, locale) {
      const items = sidebarOf(disk, disk.name(home, sidebarFile), pages, all, notes);
      const others = translations.map((translation) => ({
        locale: translation.locale,
        items: inTranslation(disk, translation, items),
      }));
      return [{ locale, items }, ...others];
    },
  };
}

const bare = ({ frontMatter }: SitePage, path: string): string =>
  fieldOf(frontMatter, 'parse_number_prefixes') === false ? path : withoutNumbers(path);

const idOf = (page: SitePage): string =>
  posix.join(
    bare(page, posix.dirname(page.path)),
    textOf(fieldOf(page.frontMatter, 'id')) ?? bare(page, posix.basename(slugOf(page.path))),
  );

const opensFolder = (path: string): boolean =>
  isIndexFile(path) ||
  posix.basename(slugOf(path)).toLowerCase() === posix.basename(posix.dirname(path)).toLowerCase();

function addressOf(page: SitePage): string {
  const folder = bare(page, posix.dirname(page.path));
  const stated = textOf(fieldOf(page.frontMatter, 'slug')) ?? (opensFolder(page.path) ? '.' : undefined);
  return stated === undefined ? idOf(page) : posix.resolve('/', folder, stated).slice(1) || 'index';
}

const categoryOf = (disk: Disk, folder: string): Record<string, unknown> =>
  recordOf(
    readData(disk, ...['json', 'yml', 'yaml'].map((ending) => disk.name(folder, `_category_.${ending}`))),
  );

function sidebarOf(
  disk: Disk,
  file: string,
  folder: string,
  pages: SitePage[],
  notes: string[],
): SidebarItem[] {
  const byPath = new Map(pages.map((page) => [page.path, page]));
  const byId = new Map(pages.map((page) => [idOf(page), page.path]));

  function group({ label, link }: Record<string, unknown>, items: SidebarItem[], key?: string): SidebarItem {
    const { type, id, slug } = recordOf(link);
    const title = textOf(label) ?? undefined;
    const address =
      type === 'generated-index' ? (textOf(slug) ?? `category/${slugify(title ?? key ?? '')}`) : undefined;
    const path =
      type === 'doc'
        ? (byId.get(String(id)) ?? pathsBelow(items).find((held) => slugOf(held).endsWith(`/${String(id)}`)))
        : undefined;
    return {
      title,
      key,
      address: address?.replace(/^\/|\/$/g, ''),
      items: [...(path ? [{ path }] : []), ...items],
    };
  }
  const pathsBelow = (items: SidebarItem[]): string[] => items.flatMap(({ path }) => path ?? []);

  function generated(inside: string): SidebarItem[] {
    const ranked = childrenOf(inside, [...byPath.keys()]).map(({ name, path, isFolder }) => {
      const rankOf = (page?: SitePage): number | undefined => page && statedPosition(page.frontMatter);
      const { number, name: key } = splitNumber(name);
      if (!isFolder) {
        const rank = inside && opensFolder(path) ? -Infinity : (rankOf(byPath.get(path)) ?? number);
        return { name, rank, item: { path } };
      }
      const category = categoryOf(disk, disk.name(folder, path));
      const items = generated(path);
      const index = pathsBelow(items).find(opensFolder);
      const rank = numberOf(category, 'position') ?? rankOf(byPath.get(index ?? '')) ?? number;
      return { name, rank, item: group(category, items, key) };
    });
    const last = Number.MAX_SAFE_INTEGER;
    return ranked
      .sort((a, b) => (a.rank ?? last) - (b.rank ?? last) || (a.name < b.name ? -1 : 1))
      .map(({ item }) => item);
  }

  function listed(written: unknown): SidebarItem[] {
    return listOf(written).flatMap((entry): SidebarItem | SidebarItem[] => {
      const item = typeof entry === 'string' ? { type: 'doc', id: entry } : recordOf(entry);
      if (item.type === 'autogenerated')
        return generated(posix.normalize(String(item.dirName)).replace(/^\.$|\/$/, ''));
      if (item.type === 'category') return group(item, listed(item.items));
      if (item.type === undefined)
        return Object.entries(item).map(([label, items]) => group({ label }, listed(items)));
      const path = byId.get(String(item.id).replace(/^version-[^/]+\//, ''));
      if (!path)
        notes.push(
          translate('en', 'manual:note_not_listed', {
            entry: textOf(item.id ?? item.href ?? item.type) ?? '',
          }),
        );
      return path ? { path, title: textOf(item.label) ?? undefined } : [];
    });
  }

  const sidebars = readData(disk, file);
  return sidebars ? Object.values(recordOf(sidebars)).flatMap(listed) : generated('');
}

/** `current.json` translates the labels of a sidebar. */
function inTranslation(
  disk: Disk,
  { folder }: { folder: string; locale: Locale },
  items: SidebarItem[],
): SidebarItem[] {
  const messages = Object.entries(recordOf(readData(disk, `${folder}.json`)));
  const labels = new Map(
    messages.map(([key, value]) => [
      key.replace(/^sidebar\.[^.]+\.(category|doc)\./, ''),
      recordOf(value).message,
    ]),
  );
  const translated = (item: SidebarItem): SidebarItem => ({
    ...item,
    title:
      textOf(labels.get(item.title ?? item.key ?? '') ?? labels.get(titleFromName(item.key ?? ''))) ??
      undefined,
    items: item.items?.map(translated),
  });
  return items.map(translated);
}
