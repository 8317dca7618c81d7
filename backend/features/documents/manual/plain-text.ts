// The manual for language models that fetch addresses rather than call tools.
import { z } from 'zod';
import { readers, operation } from '../../../core/index.js';
import { markdownOf } from '../store/index.js';
import { findPage } from './find.js';
import { languageArgument } from './language-tags.js';
import { languageToRead } from './languages.js';
import { slugArgument, textFor } from './page.js';
import { shownTextOf } from './render.js';

export const docMarkdown = operation({
  name: 'doc_markdown',
  summary: 'A manual page as one Markdown text under its title, as /docs/{slug}.md serves it.',
  route: 'GET /docs/markdown/*slug',
  access: readers,
  effect: 'read',
  input: z.object({ slug: slugArgument, locale: languageArgument.optional() }),
  output: z.object({ markdown: z.string(), locale: z.string() }),
  async run(context, { slug, locale }) {
    const text = textFor(await findPage(context, slug), await languageToRead(context, locale));
    const body = markdownOf(shownTextOf(text)).replace(/^\n+/, '');
    return { markdown: `# ${text.title}\n\n${body}`, locale: text.locale };
  },
});
