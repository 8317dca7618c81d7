// Turns a generator's sidebar into what a manual.yml would have said.
import { slug as keyFrom } from 'github-slugger';
import type { Locale } from '../../../../platform/i18n.js';
import { BUILT_IN_SECTION, GENERAL_SECTION, groupBy, naturalSlug } from '../../../documents/manual/index.js';
import type { Manifest, Titles } from '../../../documents/manual/index.js';

export interface SidebarItem {
  title?: string;
  /** A page's path. A group has `items` instead. */
  path?: string;
  items?: SidebarItem[];
  /** The folder that a group stands for. */
  key?: string;
  /** Where the generator served a list of the group's pages. */
  address?: string;
}

export interface Sidebar {
  locale: Locale;
  items: SidebarItem[];
}

const pathsIn = ({ path, items = [] }: SidebarItem): string[] => (path ? [path] : items.flatMap(pathsIn));

/** The same in each language's sidebar: a group is known by its first page. */
const identityOf = (item: SidebarItem, depth: number): string => item.path ?? `${depth} ${pathsIn(item)[0]}`;

function titlesOf(sidebars: Sidebar[]): Map<string, Titles> {
  const titles = new Map<string, Titles>();
  function collect(locale: Locale, items: SidebarItem[], depth: number): void {
    for (const item of items) {
      const title = item.title
        ?.replace(/\s+/g, ' ')
        .replace(/\p{Cc}/gu, '')
        .trim()
        .slice(0, 200)
        .toWellFormed();
      const identity = identityOf(item, depth);
      if (title) titles.set(identity, { [locale]: title, ...titles.get(identity) });
      collect(locale, item.items ?? [], depth + 1);
    }
  }
  for (const { locale, items } of sidebars) collect(locale, items, 0);
  return titles;
}

/** Named after its pages' folder, a group also takes in those that the sidebar does not list. */
function commonFolder(item: SidebarItem, depth: number): string | undefined {
  const paths = pathsIn(item);
  const folders = groupBy(paths, (path) => path.split('/').slice(0, -1)[depth]);
  return [...folders].find(([, held]) => held.length > paths.length / 2)?.[0];
}

export function toManifest(sidebars: Sidebar[]): Manifest {
  const titles = titlesOf(sidebars);
  const manifest: Manifest = { sections: [], pages: [] };
  const placed = new Map<string, Manifest['pages'][number]>();
  const keys = new Set([BUILT_IN_SECTION, GENERAL_SECTION]);

  function addGroup(
    above: string[],
    names: (string | undefined)[],
    title: Titles,
    position: number,
  ): string[] {
    const isFree = (name?: string): name is string => !!name && !keys.has([...above, name].join('/'));
    const trail = [...above, names.find(isFree) ?? `group-${keys.size}`];
    keys.add(trail.join('/'));
    manifest.sections.push({ key: trail.join('/'), title, position });
    return trail;
  }

  function place(items: SidebarItem[], above: string[]): void {
    for (const [index, item] of items.entries()) {
      const { path, address } = item;
      const [first] = pathsIn(item).filter((held) => !placed.has(held));
      if (first === undefined) continue;
      const title = titles.get(identityOf(item, above.length)) ?? {};
      if (path) {
        // A page at the top is a section by itself, so that it keeps its place among the others.
        const trail =
          above.length > 0 ? above : addGroup([], [naturalSlug(path).replaceAll('/', '-')], title, index + 1);
        placed.set(path, { path, section: trail.join('/'), position: index + 1, label: title });
        continue;
      }
      const names = [item.key, commonFolder(item, above.length), keyFrom(title.en ?? item.title ?? '')];
      place(item.items ?? [], addGroup(above, names, title, index + 1));
      const opening = placed.get(first);
      if (address && opening) opening.formerly = [...(opening.formerly ?? []), address];
    }
  }
  place(sidebars[0]?.items ?? [], []);
  return { ...manifest, pages: [...placed.values()] };
}

/** What lies directly in a folder: pages, and folders that hold some. */
export function childrenOf(
  folder: string,
  paths: string[],
): { name: string; path: string; isFolder: boolean }[] {
  const prefix = folder && `${folder}/`;
  const below = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return [...groupBy(below, (path) => path.split('/', 1).join(''))].map(([name, [first]]) => ({
    name,
    path: prefix + name,
    isFolder: first !== name,
  }));
}
