import { Invalid, type Context } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import { LOCALES, toLocale, type Locale } from '../../../platform/i18n.js';
import { editionsOf, pagesOf, type Edition } from './editions.js';

const lastRead = new Map<string, { stamp: string; languages: Locale[] }>();

/** The languages that the pages of these editions are written in. */
export async function languagesIn(db: Database, editions: Edition[]): Promise<Locale[]> {
  const found = new Set<Locale>();
  for (const edition of editions) {
    let read = lastRead.get(edition.prefix);
    if (read?.stamp !== edition.stamp) {
      const rows = await db.rows<{ locale: Locale }>(
        sql`SELECT DISTINCT locale FROM current_documents document WHERE ${pagesOf([edition])}`,
      );
      read = { stamp: edition.stamp, languages: rows.map(({ locale }) => locale) };
      lastRead.set(edition.prefix, read);
    }
    for (const language of read.languages) found.add(language);
  }
  return [...found].sort();
}

/** Those of the site's own words, and those of the pages that the reader may see. */
export const siteLanguages = async (context: Context): Promise<Locale[]> => [
  ...new Set([...LOCALES, ...(await languagesIn(context.db, await editionsOf(context)))]),
];

/** The nearest of the site's languages to the one that a reader names. With none named, the reader's own. */
export async function languageToRead(context: Context, tag = context.locale): Promise<Locale> {
  if (LOCALES.includes(tag)) return tag;
  const known = await siteLanguages(context);
  const nearest = known.includes(tag) ? tag : toLocale(tag, known);
  if (!nearest) throw new Invalid('locale', 'manual:no_such_language', { known: known.join(', ') });
  return nearest;
}
