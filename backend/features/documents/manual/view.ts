import { z } from 'zod';
import { operation, readersInBrowser } from '../../../core/index.js';
import { excerptOf } from '../../../platform/markdown/index.js';
import { fieldOf, inspect, markdownOf, textOf } from '../store/index.js';
import { catalogueOf } from './contents.js';
import { findPage } from './find.js';
import { ShownSection, sidebarAt } from './folding.js';
import { languageArgument } from './language-tags.js';
import { languageToRead } from './languages.js';
import { NavigationItem } from './navigation.js';
import { slugArgument, textFor } from './page.js';
import { PageDetail, presentPage } from './present.js';
import { renderPage, shownTextOf } from './render.js';
import { isGenerated } from './save.js';
import { chosenLanguage, Switches, switchesAt } from './switches.js';

export const docView = operation({
  name: 'doc_view',
  summary: 'A manual page as the site shows it: its HTML, the pages before and after it, and the navigation.',
  route: 'GET /docs/views/*slug',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({ slug: slugArgument, locale: languageArgument.optional(), language: chosenLanguage }),
  output: PageDetail.omit({ body: true }).extend({
    html: z.string(),
    description: z.string(),
    generated: z.boolean(),
    previous: NavigationItem.nullable(),
    next: NavigationItem.nullable(),
    sections: z.array(ShownSection).describe('Of a large manual, only what lies on the way to the page.'),
    switches: Switches,
  }),
  async run(context, { slug, language, ...asked }) {
    const page = await findPage(context, slug);
    const { edition, editions, source } = page;
    const switches = await switchesAt(context, page, language, source.slug.slice(edition.prefix.length));
    const locale = asked.locale ? await languageToRead(context, asked.locale) : switches.language;
    const { tree } = await catalogueOf(context.db, edition, switches.language);
    const place = tree.places.get(source.slug) ?? -1;
    const text = shownTextOf(textFor(page, locale));
    const shown = markdownOf(text);
    return {
      ...presentPage(context, page, locale),
      headings: inspect(shown).headings,
      // An anchor in a link is spelt for the language of the text that holds it.
      html: await renderPage(context, editions, text, text.locale === locale ? locale : switches.language),
      description: textOf(fieldOf(text.frontMatter ?? {}, 'description')) ?? excerptOf(shown),
      generated: isGenerated(page),
      previous: tree.pages[place - 1]?.item ?? null,
      next: tree.pages[place + 1]?.item ?? null,
      sections: sidebarAt(tree, place),
      switches,
    };
  },
});
