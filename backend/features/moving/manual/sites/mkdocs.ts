import { posix } from 'node:path';
import ignore from 'ignore';
import picomatch from 'picomatch';
import { isRecord } from '../../../../core/index.js';
import { translate, type Locale } from '../../../../platform/i18n.js';
import { isMarkdownPath, slugOf, textOf } from '../../../documents/store/index.js';
import { byName, isIndexFile, languageOf, naturalSlug } from '../../../documents/manual/index.js';
import type { Disk } from '../disk.js';
import { withoutLanguage } from '../languages.js';
import { linesOf } from '../lines.js';
import { childrenOf, type Sidebar, type SidebarItem } from './sidebar.js';
import { listOf, readData, recordOf, type Site } from './site.js';

type Settings = Record<string, unknown>;

/** Plugins and extensions are listed by name, with or without settings. */
function settingsOf(list: unknown, name: string): Settings | undefined {
  const entry = listOf(list).find((item) => item === name || name in recordOf(item));
  return entry === undefined ? undefined : recordOf(recordOf(entry)[name]);
}

const textsOf = (value: unknown): string[] => listOf(value).flatMap((item) => textOf(item) ?? []);

/** mkdocs-static-i18n lists its languages; before its version 1 it keyed them. */
function languagesOf({ languages, nav_translations, default_language }: Settings = {}): (Settings & {
  locale: Locale;
})[] {
  const listed: Settings[] = Array.isArray(languages)
    ? languages.map(recordOf)
    : Object.keys(recordOf(languages)).map((locale) => ({
        locale,
        default: locale === default_language,
        nav_translations: recordOf(nav_translations)[locale],
      }));
  return listed.flatMap((language) => {
    const locale = languageOf(textOf(language.locale));
    return locale ? { ...language, locale } : [];
  });
}

const merged = (parent: unknown, own: unknown): unknown =>
  isRecord(parent) && isRecord(own)
    ? {
        ...parent,
        ...Object.fromEntries(Object.entries(own).map(([key, value]) => [key, merged(parent[key], value)])),
      }
    : own;

/** The settings, over those that they inherit. `INHERIT` remains where it names a file that cannot be read. */
function inherited(disk: Disk, file: string, below: string[]): Settings {
  const { INHERIT, ...own } = recordOf(readData(disk, file));
  if (!textOf(INHERIT)) return own;
  const parent = disk.name(posix.dirname(file), String(INHERIT));
  if (!disk.has(parent) || below.includes(parent)) return { INHERIT, ...own };
  return recordOf(merged(inherited(disk, parent, [...below, file]), own));
}

/** By MkDocs itself, and by the plugins mkdocs-exclude and awesome-pages. */
function leftOutBy(disk: Disk, pages: string, config: Settings): Site['leavesOut'] {
  // As in a .gitignore, but a comment may follow a pattern.
  const listed = (...patterns: unknown[]): ignore.Ignore =>
    ignore().add(
      patterns
        .flatMap(textsOf)
        .join('\n')
        .replace(/[ \t]#.*/g, ''),
    );
  const [excluded, drafts] = [listed('/templates/', config.exclude_docs), listed(config.draft_docs)];
  const [unlisted, nav] = [listed(config.not_in_nav), JSON.stringify(config.nav ?? '')];
  const plugin = settingsOf(config.plugins, 'exclude');
  const fitsGlob = picomatch(textsOf(plugin?.glob), { bash: true, dot: true });
  const fitsPattern = (path: string): boolean =>
    textsOf(plugin?.regex).some((pattern) => new RegExp(`^(?:${pattern})`).test(path));
  const isHidden = (folder: string): boolean =>
    folder !== '.' &&
    (/^true$/i.test(String(folderSettings(disk, pages, folder).hide)) || isHidden(posix.dirname(folder)));
  return (path) => {
    if (excluded.ignores(path) || drafts.ignores(path) || fitsGlob(path) || fitsPattern(path))
      return 'excluded';
    if (!isMarkdownPath(path) || withoutLanguage(path).some((name) => nav.includes(JSON.stringify(name))))
      return undefined;
    return unlisted.ignores(path) || isHidden(posix.dirname(path)) ? 'unlisted' : undefined;
  };
}

const folderSettings = (disk: Disk, pages: string, folder: string): Settings =>
  recordOf(readData(disk, ...['.nav.yml', '.pages'].map((name) => disk.name(pages, folder, name))));

export function mkdocsAt(disk: Disk, home: string): Site | undefined {
  const file = ['yml', 'yaml']
    .map((ending) => disk.name(home, `mkdocs.${ending}`))
    .find((name) => disk.has(name));
  if (!file) return undefined;
  const lines = linesOf(file, disk.text(file) ?? '');
  const config = inherited(disk, file, []);
  const pages = disk.name(home, textOf(config.docs_dir) ?? 'docs');
  const languages = languagesOf(settingsOf(config.plugins, 'i18n'));
  const snippets = settingsOf(config.markdown_extensions, 'pymdownx.snippets');
  const hasVariables = ['macros', 'markdownextradata'].some((name) => settingsOf(config.plugins, name));
  const moved = Object.entries(recordOf(settingsOf(config.plugins, 'redirects')?.redirect_maps));
  const notes: string[] = [];
  return {
    generator: 'MkDocs',
    name: textOf(config.site_name) ?? undefined,
    root: URL.parse(textOf(config.site_url) ?? '')?.pathname.replace(/^\/|\/$/g, ''),
    languages: languages.map(({ locale }) => locale),
    home,
    pages,
    served: [pages],
    notes,
    locale:
      languages.find((language) => /^true$/i.test(String(language.default)))?.locale ??
      languageOf(textOf(recordOf(config.theme).language ?? recordOf(config.theme).locale)),
    leavesOut: leftOutBy(disk, pages, config),
    doubt:
      (config.INHERIT ?? settingsOf(config.plugins, 'encryptcontent')?.global_password) ? file : undefined,
    redirects: moved.map(([from, to]) => [naturalSlug(from), String(to).replace(/#.*/, '')]),
    snippets: {
      bases: [...textsOf(snippets?.base_path), '.'].map((base) => disk.name(home, base)),
      appended: textsOf(snippets?.auto_append).map((text) => ({
        file,
        text,
        number: lines.find((line) => line.text.includes(text))?.number ?? 1,
      })),
    },
    variables: hasVariables ? { ...recordOf(config.extra), config } : undefined,
    sidebars(all, locale) {
      const navigation = new Navigation(
        disk,
        pages,
        all.map(({ path }) => path),
        notes,
      );
      const items = config.nav ? navigation.listed(config.nav, '') : navigation.ofFolder('');
      const others = languages.map(({ locale, nav, nav_translations }): Sidebar => ({
        locale,
        items: renamed(nav ? navigation.listed(nav, '') : items, recordOf(nav_translations), Boolean(nav)),
      }));
      return [{ locale, items }, ...others];
    },
  };
}

const renamed = (items: SidebarItem[], names: Settings, keep: boolean): SidebarItem[] =>
  items.map((item) => ({
    ...item,
    title: textOf(names[item.title ?? '']) ?? (keep ? item.title : undefined),
    items: item.items && renamed(item.items, names, keep),
  }));

/** The `nav` of mkdocs.yml, and that of the awesome-pages plugin's files, which is written alike. */
class Navigation {
  private readonly known: Map<string, string>;

  constructor(
    private readonly disk: Disk,
    private readonly pages: string,
    private readonly paths: string[],
    private readonly notes: string[],
  ) {
    this.known = new Map(paths.map((path) => [slugOf(path), path]));
  }

  listed(nav: unknown, folder: string): SidebarItem[] {
    const entries = listOf(nav).flatMap((entry): [string | undefined, unknown][] =>
      typeof entry === 'string' ? [[undefined, entry]] : Object.entries(recordOf(entry)),
    );
    return entries.flatMap(([title, target]): SidebarItem | SidebarItem[] => {
      if (typeof target !== 'string') return { title, items: this.listed(target, folder) };
      if (target.startsWith('...') || target === '*') {
        const named = new Set(entries.map(([, other]) => other));
        return this.children(folder).filter(({ key, path = '' }) => !named.has(key ?? posix.basename(path)));
      }
      const name = posix.join(folder, target).replace(/^\/|\/$/g, '');
      const path = withoutLanguage(name)
        .map((plain) => this.known.get(slugOf(plain)))
        .find(Boolean);
      if (path) return { title, path };
      if (name !== folder && name.startsWith(folder) && childrenOf(name, this.paths).length > 0)
        return this.group(name, title);
      this.notes.push(translate('en', 'manual:note_not_listed', { entry: target }));
      return [];
    });
  }

  ofFolder(folder: string): SidebarItem[] {
    const { nav, arrange } = this.settingsIn(folder);
    return (nav ?? arrange) ? this.listed(nav ?? arrange, folder) : this.children(folder);
  }

  private children(folder: string): SidebarItem[] {
    const rank = ({ path, isFolder }: { path: string; isFolder: boolean }): number =>
      isFolder ? 2 : isIndexFile(path) ? 0 : 1;
    return childrenOf(folder, this.paths)
      .sort((a, b) => rank(a) - rank(b) || byName(a.name, b.name))
      .map(({ path, isFolder }) => (isFolder ? this.group(path) : { path }));
  }

  private group(folder: string, title = textOf(this.settingsIn(folder).title) ?? undefined): SidebarItem {
    return { title, key: posix.basename(folder), items: this.ofFolder(folder) };
  }

  private settingsIn(folder: string): Settings {
    return folderSettings(this.disk, this.pages, folder);
  }
}
