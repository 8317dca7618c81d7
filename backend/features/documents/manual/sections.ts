import type { Database } from '../../../platform/database/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { ManualSection, type Titles } from './entities.js';
import { isAnotherSites, ownerAfter, type Load } from './loading/load.js';

export interface Section {
  key: string;
  title: Titles;
  position?: number;
}

export async function namedSections(db: Database, edition: string): Promise<Map<string, Section>> {
  const rows = await db.orm.findBy(ManualSection, { edition });
  return new Map(
    rows.map(({ key, position, file_titles, edited_titles }) => [
      key,
      { key, title: { ...file_titles, ...edited_titles }, position: position ?? undefined },
    ]),
  );
}

/** Under the manual's lock. With no title, the section is called as its files call it again. */
export async function retitleSection(
  db: Database,
  which: Pick<ManualSection, 'edition' | 'key'>,
  locale: Locale,
  title?: string,
): Promise<void> {
  const edited_titles = { ...(await db.orm.findOneBy(ManualSection, which))?.edited_titles, [locale]: title };
  await db.orm.upsert(ManualSection, { ...which, edited_titles }, ['edition', 'key']);
}

/** A folder in one language leaves the titles of the others alone, and one site those of another. */
export async function loadSections(db: Database, load: Load, sections: Section[]): Promise<void> {
  const edition = load.edition.prefix;
  const known = new Map(
    (await db.orm.findBy(ManualSection, { edition })).map((section) => [section.key, section]),
  );
  for (const { key, title, position = null } of sections) {
    const old = known.get(key);
    if (isAnotherSites(load, old)) continue;
    const section = {
      position,
      file_titles: { ...old?.file_titles, ...title },
      brought_by: ownerAfter(load, old),
    };
    await db.orm.upsert(ManualSection, { edition, key, ...section }, ['edition', 'key']);
  }
}
