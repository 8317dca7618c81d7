// The part of a large navigation that a page shows: the way to the current page, and what lies beside it.
import { z } from 'zod';
import { NavigationItem, NavigationSection, type Item, type Section } from './navigation.js';
import { groupBy } from './placement.js';

/** A manual of no more pages comes whole, and unfolds without a request. */
const MOST_WHOLE = 150;
const MOST_IN_A_LIST = 40;
const MOST_OPEN_SECTIONS = 30;

const ShownItem = NavigationItem.extend({
  stands_for: z
    .object({ kind: z.enum(['group', 'more']), pages: z.int() })
    .optional()
    .describe('The page opens a closed group, or the rest of a list that is cut short.'),
});
type ShownItem = z.infer<typeof ShownItem>;

export const ShownSection = NavigationSection.extend({ items: z.array(ShownItem) });
type ShownSection = z.infer<typeof ShownSection>;

/** A page, or a section or group with all the pages from `from` up to `to`. */
interface Branch {
  from: number;
  to: number;
  title?: string;
  branches?: Branch[];
}

export interface Tree {
  sections: Section[];
  /** In reading order. */
  pages: { item: Item; section: Section }[];
  places: Map<string, number>;
  branches: Branch[];
}

export function treeOf(sections: Section[]): Tree {
  const pages = sections.flatMap((section) => section.items.map((item) => ({ item, section })));
  const root: Branch = { from: 0, to: pages.length };
  const keys = new Map<Branch, string>();
  for (const [place, { item, section }] of pages.entries()) {
    const trail = [section.key, ...(item.group ? item.group.split('/') : [])];
    let above = root;
    for (const [depth, key] of trail.entries()) {
      const branches = (above.branches ??= []);
      const last = branches.at(-1);
      const title = depth === 0 ? section.title : item.groups?.[depth - 1];
      above = last && keys.get(last) === key ? last : { from: place, to: place, title };
      if (above !== last) branches.push(above);
      keys.set(above, key);
      above.to = place + 1;
    }
    (above.branches ??= []).push({ from: place, to: place + 1 });
  }
  const places = new Map(pages.map(({ item }, place) => [item.slug, place]));
  return { sections, pages, places, branches: root.branches ?? [] };
}

interface Plan {
  /** The place of the page that lists are cut around. */
  centre: number;
  opens: (branch: Branch, depth: number) => boolean;
  mostAt: (depth: number) => number;
}

function folded({ pages, sections, branches }: Tree, { centre, opens, mostAt }: Plan): ShownSection[] {
  if (pages.length <= MOST_WHOLE) return sections;
  const shown: { item: ShownItem; section: Section; title?: string }[] = [];

  function standIn(place: number, depth: number, label: string, stands_for: ShownItem['stands_for']): void {
    const { item, section } = pages[place] ?? {};
    if (!item || !section) return;
    const groups = item.groups?.slice(0, Math.max(0, depth - 1));
    const group = item.group
      .split('/')
      .slice(0, groups?.length ?? 0)
      .join('/');
    shown.push({
      section,
      item: { ...item, group, groups, label, stands_for },
      title: depth === 0 ? label : undefined,
    });
  }

  function list(all: Branch[], depth: number): void {
    const most = mostAt(depth);
    const at = all.findIndex(({ from, to }) => from <= centre && centre < to);
    const start = Math.max(0, Math.min(at - (most >> 1), all.length - most));
    const [before, after] = [all[start - 1], all[start + most]];
    if (before) standIn(before.from, depth, '', { kind: 'more', pages: before.to - (all[0]?.from ?? 0) });
    for (const branch of all.slice(start, start + most)) {
      const { from, to, title = '', branches } = branch;
      if (!branches) shown.push(...pages.slice(from, to));
      else if (to - from === 1 || opens(branch, depth)) list(branches, depth + 1);
      else standIn(from, depth, title, { kind: 'group', pages: to - from });
    }
    if (after) standIn(after.from, depth, '', { kind: 'more', pages: (all.at(-1)?.to ?? 0) - after.from });
  }

  list(branches, 0);
  return [...groupBy(shown, ({ section }) => section)].map(([{ key, title }, held]) => ({
    key,
    title: held[0]?.title ?? title,
    items: held.map(({ item }) => item),
  }));
}

export function sidebarAt(tree: Tree, centre: number): ShownSection[] {
  const opens = ({ from, to }: Branch): boolean => from <= centre && centre < to;
  return folded(tree, { centre, opens, mostAt: () => MOST_IN_A_LIST });
}

/** Each section with the first of what lies directly in it. */
export function overviewOf(tree: Tree): ShownSection[] {
  const { length } = tree.branches;
  return folded(tree, {
    centre: 0,
    opens: (_, depth) => depth === 0 && length <= MOST_OPEN_SECTIONS,
    mostAt: (depth) => (depth === 0 ? MOST_WHOLE : Math.ceil((2 * MOST_WHOLE) / Math.max(length, 7))),
  });
}
