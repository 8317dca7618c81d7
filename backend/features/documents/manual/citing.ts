import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { showsPart } from '../../site/settings/index.js';
import { currentPages } from './editions.js';
import { sitePathOf } from './page.js';

/** The pages that name an address among their `sources`, in the reader's language where they have it. */
export async function pagesCiting(context: Context, url: string): Promise<{ title: string; path: string }[]> {
  const { db, locale } = context;
  const pages = await db.rows<{ title: string; slug: string }>(sql`
    SELECT DISTINCT ON (id) title, slug FROM current_documents document
    WHERE ${currentPages(context)} AND ${showsPart('manual')} AND front_matter -> 'sources' @> to_jsonb(${url}::text) ORDER BY id, locale <> ${locale}`);
  return pages.map(({ title, slug }) => ({ title, path: sitePathOf(slug) }));
}
