import { z } from 'zod';
import { admit, id, manualMaintainers, manualReaders, operation } from '../../../core/index.js';
import { findRevision } from '../store/index.js';
import { releaseArgument } from './editions.js';
import { findPage } from './find.js';
import { languageArgument } from './language-tags.js';
import { languageToRead } from './languages.js';
import { isPage, slugArgument, textFor } from './page.js';
import { splitAtHeading } from './parts.js';
import { PageDetail, presentPage } from './present.js';

export const docDetail = operation({
  name: 'doc_detail',
  title: 'Read a manual page',
  summary:
    'One page of the manual as Markdown. Read it before asking or filing a post: the answer may be there. For a ' +
    'long page, pass `heading` to get only that part. If `outdated` is true, check the source language too.',
  route: 'GET /docs/pages/*slug',
  access: manualReaders,
  effect: 'read',
  input: z.object({
    slug: slugArgument,
    locale: languageArgument.optional(),
    release: releaseArgument.optional(),
    heading: z
      .string()
      .min(1)
      .max(1000)
      .optional()
      .describe('The id or the text of one of the page’s headings.'),
    version: id.optional().describe('An older revision. For administrators.'),
  }),
  output: PageDetail,
  async run(context, { slug, release, heading, version, ...asked }) {
    const locale = await languageToRead(context, asked.locale);
    const page = await findPage(context, slug, release);
    if (version) admit(manualMaintainers, { ...context.actor });
    const old = version ? await findRevision(context.db, isPage, textFor(page, locale), version) : undefined;
    const detail = presentPage(context, page, locale, old && { ...old, updated_at: old.created_at });
    return heading ? { ...detail, body: splitAtHeading(detail.body, heading).part } : detail;
  },
});
