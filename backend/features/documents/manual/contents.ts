import { LRUCache } from 'lru-cache';
import { sql, type Database } from '../../../platform/database/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { fieldOf, textOf, type CurrentDocument } from '../store/index.js';
import { AddressBook } from './address-book.js';
import { arrange, type Arranged } from './arrange.js';
import { currentPrefixOf, pagesOf, type Edition } from './editions.js';
import type { ManualPlace, ManualRedirect } from './entities.js';
import { treeOf, type Tree } from './folding.js';
import { nearestOf } from './page.js';
import { groupBy, placeOf, type Placement } from './placement.js';
import { namedSections } from './sections.js';

type Text = Pick<
  CurrentDocument,
  | 'id'
  | 'edition'
  | 'path'
  | 'slug'
  | 'locale'
  | 'source_locale'
  | 'title'
  | 'hash'
  | 'built_in'
  | 'front_matter'
>;

export interface Entry extends Placement, Omit<Text, 'source_locale' | 'front_matter'> {
  label?: string;
  formerly: string[];
}

/** What every page view needs to know of one release of a manual, each page in one language where it has it. */
export interface Catalogue {
  edition: Edition;
  locale: Locale;
  /** In reading order. */
  sections: Arranged<Entry>[];
  tree: Tree;
  pages: AddressBook<Entry>;
  builtIn: AddressBook<Entry>;
  files: Set<string>;
}

// At about a kilobyte for each page.
const lastRead = new LRUCache<string, Catalogue>({
  maxSize: 100_000,
  sizeCalculation: ({ tree }) => tree.pages.length + 1,
});

/** The edition's stamp says whether any process has changed it since it was last read. */
export async function catalogueOf(db: Database, edition: Edition, locale: Locale): Promise<Catalogue> {
  const key = `${locale} ${edition.prefix}`;
  const last = lastRead.get(key);
  if (last?.edition.stamp === edition.stamp) return { ...last, edition };
  const catalogue = await readCatalogue(db, edition, locale);
  lastRead.set(key, catalogue);
  return catalogue;
}

async function readCatalogue(db: Database, edition: Edition, locale: Locale): Promise<Catalogue> {
  const { prefix, manual } = edition;
  const held = pagesOf([edition]);
  const rows = await db.rows<Text>(sql`
    SELECT id, edition, path, slug, locale, source_locale, title, hash, built_in, front_matter
    FROM current_documents document WHERE ${held} ORDER BY slug, locale`);
  const listed = await db.rows<ManualPlace>(sql`
    SELECT place.* FROM manual_places place JOIN documents document ON id = document_id WHERE ${held}`);
  const redirects = await db.rows<ManualRedirect>(sql`
    SELECT redirect.* FROM manual_redirects redirect JOIN documents document ON id = document_id
    WHERE ${held} ORDER BY redirect.created_at DESC, address`);
  const files = await db.rows<{ path: string }>(
    sql`SELECT path FROM manual_images WHERE edition IN (${prefix}, ${currentPrefixOf(manual)})`,
  );
  const places = new Map(listed.map((place) => [place.document_id, place]));
  const formerly = groupBy(redirects, ({ document_id }) => document_id);

  const entries = [...groupBy(rows, ({ id }) => id)].flatMap(([id, texts]): Entry[] => {
    const source = texts.find((text) => text.locale === text.source_locale);
    if (!source) return [];
    const nearest = nearestOf(
      texts.map((text) => text.locale),
      locale,
    );
    const { front_matter, ...text } = texts.find((text) => text.locale === nearest) ?? source;
    const label = textOf(fieldOf(front_matter, 'sidebar_label')) ?? places.get(id)?.label[nearest ?? locale];
    return [
      {
        ...text,
        ...placeOf({ source, texts }, places.get(id)),
        label: label === text.title ? undefined : label,
        formerly: formerly.get(id)?.map(({ address }) => address) ?? [],
      },
    ];
  });
  const sections = arrange(entries, await namedSections(db, prefix), locale);
  return {
    edition,
    locale,
    sections,
    tree: treeOf(sections),
    pages: new AddressBook(entries, prefix),
    builtIn: new AddressBook(entries.filter(({ built_in }) => built_in)),
    files: new Set(files.map(({ path }) => path)),
  };
}
