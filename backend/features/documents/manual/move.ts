import { posix } from 'node:path';
import { z } from 'zod';
import { Invalid, manualMaintainers, operation, type Context } from '../../../core/index.js';
import type { Database } from '../../../platform/database/index.js';
import {
  lockOrganization,
  MANUAL_ORGANIZATION_ID,
  moveDocument,
  slugOf,
  type CurrentDocument,
} from '../store/index.js';
import { ManualPlace, ManualRedirect } from './entities.js';
import { editionToWrite, findPage } from './find.js';
import { newSlugArgument, sitePathOf, slugArgument } from './page.js';
import { refuseGenerated } from './save.js';

export async function addRedirects(
  db: Database,
  document_id: number,
  addresses: string[],
  by_hand: boolean,
): Promise<void> {
  const rows = [...new Set(addresses)].map((address) => ({ document_id, address, by_hand }));
  const insert = db.orm.createQueryBuilder().insert().into(ManualRedirect).values(rows);
  await (by_hand ? insert.orUpdate(['by_hand'], ['document_id', 'address']) : insert.orIgnore()).execute();
}

/** Under the manual's lock. The old address leads on to the page, and its own links lead where they did. */
export async function movePage(
  context: Context,
  page: CurrentDocument,
  { path, slug }: Pick<CurrentDocument, 'path' | 'slug'>,
  by_hand: boolean,
): Promise<void> {
  await moveDocument(context, page, path, slug);
  await addRedirects(context.db, page.id, [page.slug, slugOf(page.path)], by_hand);
}

export const docMove = operation({
  name: 'doc_move',
  summary:
    'Gives a manual page another address, with its translations and history. The old address redirects.',
  route: 'POST /docs/moves/*slug',
  access: manualMaintainers,
  effect: 'update',
  input: z.object({ slug: slugArgument, to: newSlugArgument.describe('The new slug.') }),
  output: z.object({ slug: z.string(), url: z.string() }),
  run: (outer, { slug, to }) =>
    outer.transaction(async (context) => {
      await lockOrganization(context.db, MANUAL_ORGANIZATION_ID);
      const page = await findPage(context, slug);
      refuseGenerated(page);
      const { source } = page;
      // Its links and pictures are those of its own manual and release.
      if ((await editionToWrite(context, to)).prefix !== source.edition)
        throw new Invalid('to', 'manual:stays_in_edition');
      if (to !== source.slug) await movePage(context, source, { path: `${to}.md`, slug: to }, true);
      if (posix.dirname(to) !== posix.dirname(source.slug))
        await context.db.orm.update(ManualPlace, source.id, { section: null, position: null });
      return { slug: to, url: context.url(sitePathOf(to)) };
    }),
});
