import type { ManualSection, Switches } from './types';

type Item = ManualSection['items'][number];

export type Branch = { page: Item } | { title: string; pages: Item[] };

/** What lies at this depth of a section: pages, and groups with all that they hold. */
export function branchesOf(pages: Item[], depth: number): Branch[] {
  const keyOf = (page?: Item): string | undefined => page?.group.split('/')[depth] || undefined;
  const branches: Branch[] = [];
  for (const page of pages) {
    const last = branches.at(-1);
    if (!keyOf(page)) branches.push({ page });
    else if (last && 'pages' in last && keyOf(last.pages[0]) === keyOf(page)) last.pages.push(page);
    else branches.push({ title: page.groups?.[depth] ?? '', pages: [page] });
  }
  return branches;
}

/** A page at the top of a sidebar is a section by itself. */
export function lonePageOf({ title, items: [page, ...others] }: ManualSection): Item | undefined {
  return others.length === 0 && (page?.label ?? page?.title) === title ? page : undefined;
}

/** One manual with one release, in no more than two languages, needs no menus. */
export const hasChoices = ({ manuals, releases, languages }: Switches): boolean =>
  manuals.length > 1 || releases.length > 1 || languages.length > 2;
