import { z } from 'zod';
import { id, adminsInBrowser, operation } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { findRevision } from '../store/index.js';
import { findPage } from './find.js';
import { languageArgument } from './language-tags.js';
import { isPage, slugArgument, textIn } from './page.js';
import { PageDetail, presentPage } from './present.js';
import { savePage } from './save.js';

export const docRestore = operation({
  name: 'doc_restore',
  summary:
    'Makes an older revision of a manual page the current one, as a new revision. The history stays whole.',
  route: 'POST /docs/restorations/*slug',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({ slug: slugArgument, locale: languageArgument, version: id, base_version: id.optional() }),
  output: PageDetail,
  async run(context, { slug, locale, version, base_version }) {
    const page = await findPage(context, slug);
    const text = textIn(page, locale);
    const { file } = await findRevision(context.db, isPage, text, version);
    const note = translate(locale, 'manual:restored_note', { version });
    await savePage(context, page, {
      path: text.path,
      slug: text.slug,
      locale: text.locale,
      content: file.bytes,
      base_version,
      note,
    });
    return presentPage(context, await findPage(context, slug), locale);
  },
});
