// Where an address of the site that a manual was imported from leads: /zh-Hans/docs/v2/setup, /guide/setup.html.
import { z } from 'zod';
import { NotFound, operation, readersInBrowser, type Context } from '../../../core/index.js';
import { LOCALES, toLocale } from '../../../platform/i18n.js';
import { catalogueOf } from './contents.js';
import { editionsOf, isCalled, MAIN_MANUAL, releasesOf, type Edition } from './editions.js';
import { languageOf } from './language-tags.js';
import { languagesIn } from './languages.js';

const Lead = z.object({ slug: z.string(), language: z.string().optional() });
type Lead = z.infer<typeof Lead>;

/** Reads the address from the left, in whichever order its generator put the root, the language and the release. */
async function leadWithin(
  context: Context,
  editions: Edition[],
  current: Edition,
  parts: string[],
): Promise<Lead | undefined> {
  const releases = releasesOf(editions, current.manual).map(({ edition }) => edition);
  const languages = [...new Set([...LOCALES, ...(await languagesIn(context.db, releases))])];
  const isImported = current.old_root !== null;
  let [release, language]: [Edition | undefined, string | undefined] = [undefined, undefined];
  let isNamed = false;

  for (let at = 0; at <= parts.length; at++) {
    const name = parts.slice(at).join('/');
    // A page that the current release no longer has, or not yet, is still better than none.
    for (const edition of release ? [release] : new Set([current, ...releases])) {
      if (!isImported && !isNamed && !release) continue;
      const { pages, tree } = await catalogueOf(context.db, edition, context.locale);
      const found = pages.find(name || 'index');
      const slug = found && !found.built_in ? found.slug : name === '' ? tree.pages[0]?.item.slug : undefined;
      if (slug) return { slug, language };
    }
    const part = parts[at] ?? '';
    const called = releases.find((edition) => isCalled(edition, part) || edition.old_folder === part);
    if (called) release = called;
    else if (part === (current.manual === MAIN_MANUAL ? 'docs' : current.manual)) isNamed = true;
    else if (languageOf(part) && toLocale(part, languages)) language = toLocale(part, languages);
    else if (!['docs', 'latest', 'stable', ...(current.old_root ?? '').split('/')].includes(part))
      return undefined;
  }
  return undefined;
}

export const docAddress = operation({
  name: 'doc_address',
  summary: 'The page that an address of the old docs site, or that of a whole manual or release, leads to.',
  route: 'page',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({ path: z.string().max(2000) }),
  output: Lead,
  async run(context, { path }) {
    const editions = await editionsOf(context);
    const parts = path
      .normalize('NFC')
      .replace(/(\/index)?\.html?$/, '')
      .split('/')
      .filter(Boolean);
    const head = parts.slice(0, 3);
    // Of two manuals with such a page, the one that the address names, or whose site had addresses of this form.
    const fitOf = ({ manual, old_root }: Edition): number =>
      2 * Number(head.includes(manual)) +
      Number(old_root ? head.includes(old_root.replace(/.*\//, '')) : !head.includes('docs'));
    const manuals = editions.filter(({ is_current }) => is_current).sort((a, b) => fitOf(b) - fitOf(a));
    for (const manual of parts.length > 0 && parts.length < 20 ? manuals : []) {
      const lead = await leadWithin(context, editions, manual, parts);
      if (lead) return lead;
    }
    throw new NotFound('manual:no_such_page');
  },
});
