import { slugOf, type Placed } from '../store/index.js';
import { naturalSlug, withoutNumbers } from './placement.js';

const loosely = (name: string): string => withoutNumbers(naturalSlug(name)).toLowerCase();

/** What a page is called inside its manual and release. */
export const withoutPrefix = (prefix: string, name: string): string =>
  name.startsWith(prefix) ? name.slice(prefix.length) : name;

/** Finds a page by its slug, its file or a former address; failing that, in any letter case and without number prefixes. */
export class AddressBook<Page extends Placed> {
  private readonly exact: Map<string, Page>;
  private readonly loose: Map<string, Page>;

  /** The names that it is asked for lack the `prefix`. */
  constructor(pages: Page[], prefix = '') {
    const weakestFirst = [
      ...pages.flatMap((page) => (page.formerly ?? []).map((address) => [address, page] as const)),
      ...pages.map((page) => [slugOf(page.path), page] as const),
      ...pages.map((page) => [page.slug, page] as const),
    ].map(([name, page]) => [withoutPrefix(prefix, name), page] as const);
    this.exact = new Map(weakestFirst);
    this.loose = new Map(weakestFirst.map(([name, page]) => [loosely(name), page]));
  }

  find(name: string): Page | undefined {
    return this.exact.get(name) ?? this.loose.get(loosely(name));
  }
}
