import type { Context } from '../../../core/index.js';
import type { Database } from '../../../platform/database/index.js';
import { findDocument, problemsOf, renderDocument } from '../store/index.js';
import type { LoadedDocument, Problem, Shelf, ShownText } from '../store/index.js';
import type { Catalogue } from './contents.js';
import { fileUrlOf } from './images.js';
import { inManual, lookUpPage, sitePathOf } from './page.js';

export type PageText = ShownText & { locale: string };

export const shownTextOf = ({ file, origin, built_in, ...text }: LoadedDocument): PageText => ({
  ...text,
  body: file.body,
  frontMatter: file.frontMatter,
  isImported: origin === 'file' && !built_in,
});

function onShelf(db: Database, { pages, builtIn, files }: Catalogue, text: PageText): [Shelf, ShownText] {
  const own = pages.find(text.slug);
  const from = { ...text, formerly: own?.slug === text.slug ? own.formerly : [] };
  const textsBeside = async (key: string | number, locale: string): Promise<PageText[]> =>
    Object.values((await lookUpPage(db, key))?.texts ?? {})
      .filter((other) => other.locale !== locale)
      .map(shownTextOf);
  const shelf: Shelf = {
    others: () => textsBeside(text.slug, text.locale),
    file: (url) => fileUrlOf(files, from, url),
    page(name) {
      // Stoa's pages mean each other, also where one has given its address up to a page of the site's.
      const entry = (own?.built_in ? builtIn.find(name) : undefined) ?? pages.find(name);
      if (!entry) return undefined;
      const { id, locale, slug, hash } = entry;
      const read = async (): Promise<PageText> =>
        shownTextOf(await findDocument(db, inManual, { id }, locale));
      return { url: sitePathOf(slug), hash, read, others: () => textsBeside(id, locale) };
    },
  };
  return [shelf, from];
}

export const renderPage = (context: Context, catalogue: Catalogue, text: PageText): Promise<string> =>
  renderDocument(context, ...onShelf(context.db, catalogue, text));

export const problemsOfPage = (db: Database, catalogue: Catalogue, text: PageText): Promise<Problem[]> =>
  problemsOf(...onShelf(db, catalogue, text));
