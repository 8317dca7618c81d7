import { expect, test } from 'vitest';
import { overviewOf, sidebarAt, treeOf } from '../../../dist/backend/features/documents/manual/folding.js';
import { whatFits } from '../../../dist/backend/features/documents/manual/navigation.js';

function aManual(sectionCount: number, groups: number, pages: number) {
  return Array.from({ length: sectionCount }, (_, section) => ({
    key: `s${section}`,
    title: `Section ${section}`,
    items: Array.from({ length: Math.max(groups, 1) * pages }, (_, page) => {
      const group = groups ? `g${Math.floor(page / pages)}` : '';
      return {
        slug: `s${section}/p${page}`,
        title: `Page ${page}`,
        locale: 'en',
        group,
        groups: groups ? [group] : undefined,
      };
    }),
  }));
}
const SHAPES = [
  [1, 0, 5000],
  [5000, 0, 1],
  [10, 10, 50],
  [2, 500, 5],
  [100, 0, 50],
];
const itemsIn = (sections) => sections.flatMap(({ items }) => items);

test.each(SHAPES)(
  'of %i sections, %i groups and %i pages, a page shows few, and each can be reached',
  (...shape) => {
    const tree = treeOf(aManual(...shape));
    const reached = new Set(itemsIn(overviewOf(tree)).map(({ slug }) => slug));
    expect(reached.size).toBeLessThan(350);
    let most = 0;
    for (const slug of reached) {
      const shown = itemsIn(sidebarAt(tree, tree.places.get(slug)));
      most = Math.max(most, shown.length);
      if (shown.reduce((sum, { stands_for }) => sum + (stands_for?.pages ?? 1), 0) !== 5000)
        throw new Error(`Miscounted at ${slug}`);
      for (const item of shown) reached.add(item.slug);
    }
    expect([reached.size, most < 100]).toEqual([5000, true]);
  },
);

test.each(SHAPES)(
  'of %i sections, %i groups and %i pages, each result fits, and together they hold all',
  (...shape) => {
    const manual = aManual(...shape);
    function listed(sections, cursor?: string) {
      const result = whatFits({ page_bytes: 45_000 }, sections, cursor);
      expect(JSON.stringify(result).length).toBeLessThan(45_000);
      const here = result.sections.flatMap(({ key, items, folded }) =>
        folded ? listed(manual.filter((section) => section.key === key)) : items,
      );
      return result.next_cursor ? [...here, ...listed(sections, result.next_cursor)] : here;
    }
    expect(listed(manual).map(({ slug }) => slug)).toEqual(itemsIn(manual).map(({ slug }) => slug));
  },
);

test('a small manual comes whole', () => {
  const manual = aManual(3, 2, 20);
  expect([sidebarAt(treeOf(manual), 0), whatFits({ page_bytes: 45_000 }, manual).sections]).toEqual([
    manual,
    manual,
  ]);
});
