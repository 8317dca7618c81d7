import { z } from 'zod';
import { operation, readers, readersInBrowser, type Context } from '../../../core/index.js';
import { catalogueOf } from './contents.js';
import {
  editionsOf,
  findEdition,
  manualArgument,
  releaseArgument,
  titleOf,
  type Edition,
} from './editions.js';
import { overviewOf, ShownSection } from './folding.js';
import { languageArgument } from './language-tags.js';
import { languageToRead } from './languages.js';
import { NavigationSection } from './navigation.js';
import { chosenLanguage, Switches, switchesAt } from './switches.js';

/** A manual with pages of the site's leads, also where the main one holds only Stoa's. */
async function leadingEdition({ db, locale }: Context, editions: Edition[]): Promise<Edition> {
  for (const edition of editions.filter(({ is_current }) => is_current)) {
    const { sections } = await catalogueOf(db, edition, locale);
    if (sections[0]?.items.some(({ built_in }) => !built_in)) return edition;
  }
  return findEdition(editions);
}

export const docOverview = operation({
  name: 'doc_overview',
  summary: 'The front page of one release of a manual.',
  route: 'page',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({
    manual: manualArgument.optional(),
    release: releaseArgument.optional(),
    language: chosenLanguage,
  }),
  output: z.object({ switches: Switches, sections: z.array(ShownSection) }),
  async run(context, { manual, release, language }) {
    const editions = await editionsOf(context);
    const edition =
      manual || release ? findEdition(editions, manual, release) : await leadingEdition(context, editions);
    const switches = await switchesAt(context, { edition, editions }, language);
    return {
      switches,
      sections: overviewOf((await catalogueOf(context.db, edition, switches.language)).tree),
    };
  },
});

/** Every current page that the caller may read, manual by manual. */
export async function wholeContents(
  context: Context,
  locale = context.locale,
): Promise<{ title: string; sections: z.infer<typeof NavigationSection>[] }[]> {
  const manuals = [];
  for (const edition of (await editionsOf(context)).filter(({ is_current }) => is_current))
    manuals.push({
      title: titleOf(edition, locale),
      sections: (await catalogueOf(context.db, edition, locale)).sections,
    });
  return manuals;
}

export const docContents = operation({
  name: 'doc_contents',
  summary: 'Every current page of every manual, as /llms.txt lists them.',
  route: 'page',
  access: readers,
  effect: 'read',
  input: z.object({ locale: languageArgument.optional() }),
  output: z.object({
    locale: z.string(),
    manuals: z.array(z.object({ title: z.string(), sections: z.array(NavigationSection) })),
  }),
  async run(context, asked) {
    const locale = await languageToRead(context, asked.locale);
    return { locale, manuals: await wholeContents(context, locale) };
  },
});
