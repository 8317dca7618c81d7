import { z } from 'zod';
import { adminsInBrowser, manualMaintainers, operation, pageArguments, pageOf } from '../../../core/index.js';
import type { Database } from '../../../platform/database/index.js';
import {
  Change,
  changesBetween,
  findRevision,
  listRevisions,
  RevisionSummary,
  unifiedDiff,
  type CurrentDocument,
} from '../store/index.js';
import { findPage } from './find.js';
import { languageArgument } from './language-tags.js';
import { isPage, slugArgument, textIn, versionArgument } from './page.js';

const historyLocale = languageArgument
  .optional()
  .describe('A language’s tag. Left out, the page’s source language.');

const Comparison = z.object({ from: z.int(), to: z.int(), diff: z.string(), changes: z.array(Change) });

export const docRevisions = operation({
  name: 'doc_revisions',
  title: 'List a manual page’s revisions',
  summary:
    'For administrators: the history of one language of a page, newest first. With since_version it also gives ' +
    'a unified diff from that version to the current one, which is what a translator needs to catch up.',
  route: 'GET /docs/revisions/*slug',
  access: manualMaintainers,
  effect: 'read',
  input: z.object({
    slug: slugArgument,
    locale: historyLocale,
    since_version: versionArgument.optional().describe('The version that the diff starts from.'),
    ...pageArguments,
  }),
  output: pageOf(RevisionSummary.omit({ classification: true })).extend({
    slug: z.string(),
    title: z.string(),
    locale: z.string(),
    locales: z.array(z.string()).describe('The languages that the page is written in.'),
    version: z.int(),
    diff: z.string().nullable(),
  }),
  async run(context, { slug, locale, since_version: since, ...paging }) {
    const page = await findPage(context, slug);
    const text = textIn(page, locale);
    return {
      ...(await listRevisions(context, isPage, text, paging)),
      ...text,
      locales: Object.keys(page.texts),
      diff: since === undefined ? null : (await compare(context.db, text, since, text.version)).diff,
    };
  },
});

export const docCompare = operation({
  name: 'doc_compare',
  summary: 'A unified diff between two versions of a manual page. Version 0 is the empty page.',
  route: 'GET /docs/comparisons/*slug',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({ slug: slugArgument, locale: historyLocale, from: versionArgument, to: versionArgument }),
  output: Comparison,
  async run(context, { slug, locale, from, to }) {
    return compare(context.db, textIn(await findPage(context, slug), locale), from, to);
  },
});

async function compare(
  db: Database,
  text: CurrentDocument,
  from: number,
  to: number,
): Promise<z.infer<typeof Comparison>> {
  const fileAt = async (version: number): Promise<string> =>
    version === 0 ? '' : (await findRevision(db, isPage, text, version)).file.text;
  const changes = changesBetween(await fileAt(from), await fileAt(to));
  return { from, to, changes, diff: unifiedDiff(changes, `version ${from}`, `version ${to}`) };
}
