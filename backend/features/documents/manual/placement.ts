import { posix } from 'node:path';
import { slugOf, type CurrentDocument } from '../store/index.js';
import type { ManualPlace } from './entities.js';
import { numberOf, statedPosition, statedSection } from './facts.js';

/** The section of pages that lie in no folder. */
export const GENERAL_SECTION = 'general';
/** Holds Stoa's own sections. A page of Stoa's whose address the site needs moves into the folder of this name. */
export const BUILT_IN_SECTION = 'stoa';

type Placed = Pick<CurrentDocument, 'path' | 'front_matter'> & { built_in?: boolean; edition?: string };

export interface Placement {
  section: string;
  /** Under which its title is kept: Stoa's own sections lie apart from the site's. */
  sectionKey: string;
  /** The keys from the top of the navigation down to the page, such as guides, advanced, tls. */
  trail: string[];
  position: number | undefined;
  isIndex: boolean;
}

export const isIndexFile = (path: string): boolean =>
  /^(_?index|readme)$/i.test(posix.basename(slugOf(path)));

/** An index page stands for its folder. */
export function naturalSlug(path: string): string {
  if (!isIndexFile(path)) return slugOf(path);
  return path.includes('/') ? posix.dirname(path) : 'index';
}

/** A page has one place in all languages. Its source has the first word on it, then a sidebar, then its folder. */
export function placeOf(
  { source, texts }: { source: Placed; texts: Record<string, Placed> | Placed[] },
  listed?: ManualPlace | null,
): Placement {
  const stated = [source, ...Object.values(texts)].map(({ front_matter }) => front_matter);
  const firstNumber = (read: typeof statedPosition): number | undefined =>
    stated.map(read).find((position) => position !== undefined);
  const folders =
    listed?.section?.split('/') ?? source.path.slice(source.edition?.length).split('/').slice(0, -1);
  if (source.built_in && folders[0] === BUILT_IN_SECTION) folders.shift();
  const [folder = GENERAL_SECTION, ...below] = folders;
  const section = stated.map(statedSection).find(Boolean) ?? folder;
  const top = source.built_in && section === folder ? [BUILT_IN_SECTION, section] : [section];
  return {
    section,
    sectionKey: top.join('/'),
    trail: section === folder ? [...top, ...below] : top,
    position:
      firstNumber((own) => numberOf(own, 'position')) ?? listed?.position ?? firstNumber(statedPosition),
    isIndex: isIndexFile(source.path),
  };
}

/** Docusaurus reads `02-setup` as second and `setup`, but leaves dates and versions alone. */
export function splitNumber(name: string): { number?: number; name: string } {
  const [, digits, rest] = /^(\d+)(?![-_.]\d)\s*[-_.]+\s*([^-_.\s].*)$/.exec(name) ?? [];
  return rest ? { number: Number(digits), name: rest } : { name };
}

export const withoutNumbers = (path: string): string =>
  path
    .split('/')
    .map((part) => splitNumber(part).name)
    .join('/');

/** `02-getting_started` reads as “Getting started”. */
export const titleFromName = (name: string): string =>
  withoutNumbers(name)
    .replace(/[-_]/g, ' ')
    .replace(/^./, (first) => first.toUpperCase());

export const { compare: byName } = new Intl.Collator('en', { numeric: true });

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
