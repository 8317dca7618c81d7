import type { Context } from '../../../core/index.js';
import type { Database } from '../../../platform/database/index.js';
import { findDocument, namesLinkedFrom, problemsOf, renderDocument } from '../store/index.js';
import type { LoadedDocument, Problem, Shelf, ShownText } from '../store/index.js';
import { withoutPrefix } from './address-book.js';
import { catalogueOf, type Catalogue, type Entry } from './contents.js';
import { currentPrefixOf, editionAt, type Edition } from './editions.js';
import { fileUrlOf } from './images.js';
import { isPage, lookUpPage, sitePathOf } from './page.js';

export type PageText = ShownText & { locale: string };

export const shownTextOf = ({ file, origin, built_in, ...text }: LoadedDocument): PageText => ({
  ...text,
  body: file.body,
  frontMatter: file.frontMatter,
  isImported: origin === 'file' && !built_in,
});

/** The pages of other manuals and releases, and of its own, that a text names with their prefix. */
async function pagesNamedInFull(
  db: Database,
  editions: Edition[],
  { edition: own, locale }: Catalogue,
  text: PageText,
): Promise<Map<string, Entry>> {
  const found = new Map<string, Entry>();
  for (const name of editions.length > 1 ? namesLinkedFrom(text) : []) {
    const address = name.replace(/^(docs\/|(\.\.\/)+)/, '');
    // The old site knew its releases without the manual's key.
    const inOwn = currentPrefixOf(own.manual) + address;
    const slug = editionAt(editions, inOwn).is_current ? address : inOwn;
    const edition = editionAt(editions, slug);
    if (edition.prefix === '') continue;
    const entry = (await catalogueOf(db, edition, locale)).pages.find(slug.slice(edition.prefix.length));
    if (entry) found.set(name, entry);
  }
  return found;
}

/** A link leads within the page's own manual and release, as its author wrote it there. */
async function onShelf(
  db: Database,
  editions: Edition[],
  text: PageText,
  locale: string,
): Promise<[Shelf, ShownText]> {
  const edition = editionAt(editions, text.slug);
  const catalogue = await catalogueOf(db, edition, locale);
  const { pages, builtIn, files } = catalogue;
  const local = (name: string): string => withoutPrefix(edition.prefix, name);
  const own = pages.find(local(text.slug));
  const formerly = own?.slug === text.slug ? own.formerly.map(local) : [];
  const from = { ...text, path: local(text.path), slug: local(text.slug), formerly };
  const elsewhere = await pagesNamedInFull(db, editions, catalogue, from);
  const textsBeside = async (key: string | number, locale: string): Promise<PageText[]> =>
    Object.values((await lookUpPage(db, key))?.texts ?? {})
      .filter((other) => other.locale !== locale)
      .map(shownTextOf);
  const shelf: Shelf = {
    others: () => textsBeside(text.slug, text.locale),
    file: (url) => fileUrlOf(files, from, url, edition.prefix),
    page(name) {
      // Stoa's pages mean each other, also where one has given its address up to a page of the site's.
      const entry =
        (own?.built_in ? builtIn.find(name) : undefined) ?? pages.find(name) ?? elsewhere.get(name);
      if (!entry) return undefined;
      const { id, locale, slug, hash } = entry;
      const read = async (): Promise<PageText> => shownTextOf(await findDocument(db, isPage, { id }, locale));
      return { url: sitePathOf(slug), hash, read, others: () => textsBeside(id, locale) };
    },
  };
  return [shelf, from];
}

/** `editions` are the reader's. `locale` is the language in which they will get the pages that it links to. */
export const renderPage = async (
  context: Context,
  editions: Edition[],
  text: PageText,
  locale = text.locale,
): Promise<string> => renderDocument(context, ...(await onShelf(context.db, editions, text, locale)));

export const problemsOfPage = async (db: Database, editions: Edition[], text: PageText): Promise<Problem[]> =>
  problemsOf(...(await onShelf(db, editions, text, text.locale)));
