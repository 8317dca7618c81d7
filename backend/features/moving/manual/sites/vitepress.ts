import { posix } from 'node:path';
import { compile, match } from 'path-to-regexp-6';
import picomatch from 'picomatch';
import { isRecord } from '../../../../core/index.js';
import { translate } from '../../../../platform/i18n.js';
import { isMarkdownPath, slugOf, textOf } from '../../../documents/store/index.js';
import { languageOf, naturalSlug } from '../../../documents/manual/index.js';
import type { Disk } from '../disk.js';
import { languageFolderOf, withoutLanguage } from '../languages.js';
import { SettingsInCode, textsIn } from './settings-in-code.js';
import type { Sidebar, SidebarItem } from './sidebar.js';
import { listOf, readData, recordOf, type Site, type SitePage } from './site.js';

export function vitepressAt(disk: Disk, home: string): Site | undefined {
  if (!disk.has(disk.name(home, '.vitepress'), 'folder')) return undefined;
  const config = new SettingsInCode(
    disk,
    ['config', 'config/index'].map((stem) => disk.name(home, '.vitepress', stem)),
  );
  const pages = disk.name(home, config.text('srcDir') ?? '');
  const sidebarIn = (...folders: string[]): unknown =>
    readData(
      disk,
      ...folders.flatMap((folder) =>
        ['sidebar.json', 'sidebars.json'].map((name) => disk.name(folder, name)),
      ),
    );
  const main = sidebarIn(`${home}/.vitepress`, pages, home);
  const translated = (disk.has(pages, 'folder') ? disk.entriesOf(pages) : []).flatMap(({ name }) => {
    const locale = languageOf(name);
    const data = locale && sidebarIn(disk.name(pages, name));
    return locale && data ? { locale, data } : [];
  });
  const isData = Boolean(main) || translated.length > 0;
  const notes = config.name && !isData ? [translate('en', 'manual:note_code', { name: config.name })] : [];
  const exclusions = config.all('srcExclude');
  // A folder that is named goes with all that it holds.
  const globs = exclusions
    .flatMap(({ value }) => textsIn(value) ?? [])
    .map((glob) => glob.replace(/^\.?\/|\/$/g, ''));
  const isExcluded = picomatch(
    globs.filter((glob) => /^[^!]/.test(glob)).flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
  const isNoPage = (path: string): boolean => isMarkdownPath(path) && /(^|\/)public\/|\[[^/]+\]/.test(path);
  return {
    generator: 'VitePress',
    name: config.text('title'),
    root: config.text('base')?.replace(/^\/|\/$/g, ''),
    home: pages,
    pages,
    served: [disk.name(pages, 'public')],
    notes,
    leavesOut: (path) => (isNoPage(path) || isExcluded(path) ? 'excluded' : undefined),
    doubt:
      config.fault ?? [...exclusions, ...config.all('srcDir')].find(({ value }) => !textsIn(value))?.place,
    rewrite: rewriterOf(config, notes),
    sidebars(all, plain, languages) {
      // One file may hold the sidebars of several languages, each under the start of its addresses.
      const parts = [{ locale: plain, data: main }, ...translated].flatMap(({ locale, data }) =>
        Object.entries(Array.isArray(data) ? { '/': data } : recordOf(data)).map(([start, part]) => ({
          locale:
            languages.find((language) => language === languageFolderOf(start.replace(/^\//, ''))) ?? locale,
          items: itemsOf(Array.isArray(part) ? part : [part], '', all, notes),
        })),
      );
      return [...new Set(parts.map(({ locale }) => locale))].map((locale): Sidebar => ({
        locale,
        items: parts.filter((part) => part.locale === locale).flatMap(({ items }) => items),
      }));
    },
  };
}

/** `rewrites`, whose patterns are those of path-to-regexp 6. The first that fits a file decides. */
function rewriterOf(config: SettingsInCode, notes: string[]): Site['rewrite'] {
  const rules = config.all('rewrites').flatMap(({ value, place }) =>
    Object.entries(isRecord(value) ? value : { '': value }).flatMap(([from, to]) => {
      try {
        if (typeof to === 'string')
          return { read: match(from), write: compile(`/${to}`, { validate: false }) };
      } catch {
        // A pattern that cannot be read is named like one that is computed.
      }
      notes.push(translate('en', 'manual:note_rewrites', { place }));
      return [];
    }),
  );
  return (path) => {
    for (const { read, write } of rules) {
      const found = read(path);
      if (found) return posix.normalize(write(found.params)).slice(1);
    }
    return path;
  };
}

function itemsOf(written: unknown, outerBase: string, pages: SitePage[], notes: string[]): SidebarItem[] {
  return listOf(written).flatMap((entry): SidebarItem | SidebarItem[] => {
    const { text, link, items, base = outerBase } = recordOf(entry);
    const title = textOf(text)?.replace(/<[^<>]*>/g, '');
    const address = textOf(link) && `${textOf(base) ?? ''}${textOf(link)}`;
    const names = withoutLanguage(posix.join('/', address ?? '', '/').slice(1)).map((name) =>
      naturalSlug(slugOf(name.replace(/(\.html)?(#.*)?\/$/, '')) || 'index'),
    );
    const path = address
      ? names.map((name) => pages.find((page) => naturalSlug(page.path) === name)).find(Boolean)?.path
      : undefined;
    if (address && !path) notes.push(translate('en', 'manual:note_not_listed', { entry: address }));
    const own = path ? [{ title, path }] : [];
    if (!items) return own;
    const held = [...own, ...itemsOf(items, textOf(base) ?? '', pages, notes)];
    return title ? { title, items: held } : held;
  });
}
