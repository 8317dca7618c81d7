import { z } from 'zod';
import { countThatFits, Invalid, NotFound } from '../../../core/index.js';
import type { Limits } from '../../../platform/config/index.js';
import type { Catalogue } from './contents.js';

export const NavigationItem = z.object({
  slug: z.string(),
  title: z.string(),
  locale: z.string().describe('The language that the page is served in.'),
  label: z.string().optional().describe('Its name in the sidebar, where that is not its title.'),
  group: z.string().describe('The folder inside the section, or an empty string.'),
  groups: z
    .array(z.string())
    .optional()
    .describe('The titles of the groups that hold it, from the outside in.'),
});

export const NavigationSection = z.object({
  key: z.string(),
  title: z.string(),
  items: z.array(NavigationItem),
});

export type Item = z.infer<typeof NavigationItem>;
export type Section = z.infer<typeof NavigationSection>;

export const FoldedSection = NavigationSection.extend({
  folded: z.int().optional().describe('It has this many pages, which did not fit. Ask for it by `section`.'),
});

interface Fitting {
  sections: z.infer<typeof FoldedSection>[];
  next_cursor?: string;
}

// For the commas between rows, and the keys around them.
const SHARE_OF_A_PAGE = 0.96;
const MOST_KEYS_NAMED = 50;

const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** One page of results. Of several sections the largest are folded; a single one goes on under a cursor. */
export function whatFits(limits: Limits, listed: Section[], cursor = '0', beside: unknown = null): Fitting {
  if (!/^\d{1,9}$/.test(cursor)) throw new Invalid('cursor', 'manual:bad_cursor');
  const from = Number(cursor);
  const page_bytes = limits.page_bytes * SHARE_OF_A_PAGE - sizeOf(beside);
  const onePage = <Row>(rows: Row[]): { rows: Row[]; next_cursor?: string } => {
    const end = from + countThatFits({ ...limits, page_bytes }, rows.slice(from));
    return { rows: rows.slice(from, end), next_cursor: end < rows.length ? String(end) : undefined };
  };
  const sections = listed.map(({ key, title, items }) => ({ key, title, items: items.map(asListed) }));
  const [only] = sections;
  if (only && sections.length === 1) {
    const { rows, next_cursor } = onePage(only.items);
    return { sections: [{ ...only, items: rows }], next_cursor };
  }

  const fold = ({ items, ...section }: Section): Fitting['sections'][number] =>
    items.length > 1 ? { ...section, items: [], folded: items.length } : { ...section, items };
  let room = page_bytes - sizeOf(sections.map(fold));
  const whole = new Set(
    sections
      .toSorted((a, b) => a.items.length - b.items.length)
      .filter((section) => room >= 0 && (room -= sizeOf(section) - sizeOf(fold(section))) >= 0),
  );
  const { rows, next_cursor } = onePage(
    sections.map((section) => (whole.has(section) ? section : fold(section))),
  );
  return { sections: rows, next_cursor };
}

const asListed = ({ slug, title, locale, label, group, groups }: Item): Item => ({
  slug,
  title,
  locale,
  label,
  group,
  groups,
});

/** By its key or its title, or one group of it, as `guides/advanced`. One of Stoa's own sections is also found after it has been folded away. */
export function onlySection(sections: Catalogue['sections'], asked: string): Catalogue['sections'] {
  const wanted = asked.trim().toLowerCase();
  const found =
    sections.find(({ key }) => key.toLowerCase() === wanted) ??
    sections.find(({ title }) => title.toLowerCase() === wanted);
  if (found) return [found];
  const items = sections.flatMap((section) => section.items).filter(({ section }) => section === wanted);
  if (items.length > 0) return [{ key: wanted, title: items[0]?.groups?.[0] ?? wanted, items }];
  for (const { key, title, items } of sections) {
    const held = items.filter(({ group }) => `${key}/${group}/`.toLowerCase().startsWith(`${wanted}/`));
    if (held.length > 0) return [{ key, title, items: held }];
  }
  const keys = sections.slice(0, MOST_KEYS_NAMED).map(({ key }) => key);
  throw new NotFound('manual:no_such_section', { keys: keys.join(', ') });
}
