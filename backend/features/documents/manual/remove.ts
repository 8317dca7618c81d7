import { z } from 'zod';
import { adminsInBrowser, done, operation } from '../../../core/index.js';
import { removeDocument } from '../store/index.js';
import { findPage } from './find.js';
import { slugArgument } from './page.js';
import { refuseGenerated } from './save.js';

export const docRemove = operation({
  name: 'doc_remove',
  summary: 'Deletes a manual page for good, in every language and with its history.',
  route: 'DELETE /docs/pages/*slug',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ slug: slugArgument }),
  output: done,
  async run(context, { slug }) {
    const page = await findPage(context, slug);
    refuseGenerated(page);
    await removeDocument(context, page.source);
    return { ok: true };
  },
});
