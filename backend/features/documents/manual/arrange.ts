// Puts the manual's pages in reading order, under the titles of their sections and groups.
import { translate, type Locale } from '../../../platform/i18n.js';
import { nearestOf } from './page.js';
import {
  BUILT_IN_SECTION,
  byName,
  GENERAL_SECTION,
  groupBy,
  titleFromName,
  type Placement,
} from './placement.js';
import type { Section } from './sections.js';

interface Listed extends Placement {
  edition: string;
  slug: string;
  path: string;
  title: string;
  label?: string;
}

export interface Arranged<Page> {
  key: string;
  title: string;
  /** `group` holds the keys of the groups above the page, and `groups` their titles. */
  items: (Page & { group: string; groups?: string[] })[];
}

const LAST = Number.MAX_SAFE_INTEGER;

export function arrange<Page extends Listed>(
  pages: Page[],
  named: Map<string, Section>,
  locale: Locale,
): Arranged<Page>[] {
  function titleOf(trail: string[], inside: Page[]): string {
    const [key, name] = [trail.join('/'), trail.at(-1) ?? ''];
    const { title = {} } =
      named.get(key) ?? (trail[0] === BUILT_IN_SECTION ? named.get(name) : undefined) ?? {};
    const translated = title[nearestOf(Object.keys(title), locale) ?? locale];
    if (translated) return translated;
    if (name === GENERAL_SECTION || key === BUILT_IN_SECTION)
      return translate(locale, `manual:${name}_section`);
    const own = inside.find(
      (page) => page.trail.length === trail.length && (page.isIndex || page.slug === page.edition + name),
    );
    const ownTitle = own && !/^(_?index|readme)$/i.test(own.title) ? (own.label ?? own.title) : undefined;
    return Object.values(title)[0] ?? ownTitle ?? titleFromName(name);
  }

  /** A group that was given no place takes that of its index page, or else of its first page. */
  function rankOf(trail: string[], inside: Page[]): number {
    const key = trail.join('/');
    if (key === BUILT_IN_SECTION) return Infinity;
    const given = named.get(key)?.position;
    if (given !== undefined || trail.length === 1) return given ?? (key === GENERAL_SECTION ? 0 : LAST);
    const index = inside.find((page) => page.isIndex && page.trail.length === trail.length);
    return index?.position ?? inside.reduce((least, page) => Math.min(least, page.position ?? LAST), LAST);
  }

  function inOrder(above: string[], titles: string[], inside: Page[]): (Page & { titles: string[] })[] {
    const branches = [...groupBy(inside, (page) => page.trail[above.length])].flatMap(([key, held]) => {
      if (key === undefined) {
        return held.map((page) => ({
          rank: page.isIndex ? -Infinity : (page.position ?? LAST),
          isGroup: false,
          name: page.isIndex ? page.slug : page.path,
          pages: [{ ...page, titles }],
        }));
      }
      const trail = [...above, key];
      const below = inOrder(trail, [...titles, titleOf(trail, held)], held);
      return { rank: rankOf(trail, held), isGroup: true, name: key, pages: below };
    });
    return branches
      .sort((a, b) => a.rank - b.rank || Number(a.isGroup) - Number(b.isGroup) || byName(a.name, b.name))
      .flatMap((branch) => branch.pages);
  }

  // Stoa's own sections fold into one only once the site has pages of its own.
  const top = pages.every(({ trail }) => trail[0] === BUILT_IN_SECTION) ? 1 : 0;
  return [...groupBy(inOrder([], [], pages), ({ trail }) => trail[top] ?? GENERAL_SECTION)].map(
    ([key, held]) => ({
      key,
      title: held[0]?.titles[top] ?? key,
      items: held.map((page) => ({
        ...page,
        group: page.trail.slice(top + 1).join('/'),
        groups: page.trail.length > top + 1 ? page.titles.slice(top + 1) : undefined,
      })),
    }),
  );
}
