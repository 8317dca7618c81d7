import { NotFound, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { slugOf } from '../store/index.js';
import { catalogueOf } from './contents.js';
import { allEditions, editionAt, editionsOf, findEdition, pagesOf, type Edition } from './editions.js';
import { lookUpPage, type ManualPage } from './page.js';

export interface FoundManualPage extends ManualPage {
  edition: Edition;
  /** All that the reader may know of. */
  editions: Edition[];
}

/**
 * The only way to load a page for a caller: one in a manual that they may not read is not there. It is also found
 * at an address that it once had, and in another letter case. With a release, it is that release's page.
 */
export async function followAddress(
  context: Context,
  asked: string,
  release?: string,
): Promise<FoundManualPage | undefined> {
  const { db, locale } = context;
  const editions = await editionsOf(context);
  const named = editionAt(editions, asked);
  const edition = release ? findEdition(editions, named.manual, release) : named;
  const name = asked.slice(named.prefix.length);
  const open = async (key?: string | number): Promise<FoundManualPage | undefined> => {
    const page = key === undefined ? undefined : await lookUpPage(db, key);
    const home = editions.find(({ prefix }) => prefix === page?.source.edition);
    return page && home && { ...page, edition: home, editions };
  };

  const page =
    (await open(edition.prefix + name)) ??
    (await open(
      (await catalogueOf(db, edition, locale)).pages.find(slugOf(name).replace(/\.html$/, ''))?.id,
    ));
  if (page) return page;
  if (release) return open(asked).then((own) => (own?.source.built_in ? own : undefined));
  const moved = await db.first<{ id: number }>(sql`
    SELECT id FROM manual_redirects JOIN documents document ON id = document_id WHERE address = ${asked} AND ${pagesOf(editions)}`);
  return open(moved?.id);
}

export async function findPage(context: Context, slug: string, release?: string): Promise<FoundManualPage> {
  const page = await followAddress(context, slug, release);
  if (!page) throw new NotFound('manual:no_such_page');
  return page;
}

/** The title of the page at each of these addresses, where the reader may open it. */
export async function titlesAt(context: Context, slugs: string[]): Promise<Map<string, string | undefined>> {
  const titles = new Map<string, string | undefined>();
  const editions = slugs.length > 0 ? await editionsOf(context) : [];
  for (const slug of slugs) {
    const edition = editionAt(editions, slug);
    const { pages } = await catalogueOf(context.db, edition, context.locale);
    titles.set(slug, pages.find(slug.slice(edition.prefix.length))?.title);
  }
  return titles;
}

/** Where a page that is about to be written would lie, if the writer may know of that manual. */
export async function editionToWrite(context: Context, slug: string): Promise<Edition> {
  const edition = editionAt(await editionsOf(context), slug);
  if (edition.prefix !== editionAt(await allEditions(context.db), slug).prefix)
    throw new NotFound('manual:no_such_page');
  return edition;
}
