// Answers as the site shows them: only the likely ones, rendered.
import { z } from 'zod';
import { filledText, operation, readersInBrowser, type Context } from '../../../core/index.js';
import {
  editionsOf,
  readablePages,
  renderPage,
  shownTextOf,
  sitePathOf,
} from '../../documents/manual/index.js';
import { inspect, lookUpDocument } from '../../documents/store/index.js';
import { forumRenderer } from '../../forum/posts/index.js';
import { recordMiss } from '../gaps/record.js';
import { QUERY_CHARACTERS } from '../text/query.js';
import { ManualAnswer, ThreadAnswer, type Answer } from './answer.js';
import { findAnswers } from './find.js';

const html = z.string();

export const ShownAnswers = z.array(
  z.union([
    ManualAnswer.omit({ text: true }).extend({ html, heading_text: z.string().nullable() }),
    ThreadAnswer.omit({ text: true }).extend({ html }),
  ]),
);
type Shown = z.input<typeof ShownAnswers>;

async function showPassage(context: Context, answer: ManualAnswer): Promise<Shown> {
  const { db } = context;
  const page = await lookUpDocument(db, readablePages(context), { slug: answer.slug }, answer.locale);
  if (!page) return [];
  const heading_text = inspect(page.file.body).headings.find(({ id }) => id === answer.heading)?.text ?? null;
  // The card has the heading already.
  const body = answer.text.replace(/^#{1,6} .*\n/, '');
  const rendered = await renderPage(context, await editionsOf(context), {
    ...shownTextOf(page),
    frontMatter: {},
    body,
  });
  const onItsPage = rendered.replace(/(?<=<a [^<>]{0,300}href=")#/g, () => `${sitePathOf(answer.slug)}#`);
  return [{ ...answer, heading_text, html: onItsPage }];
}

export async function showAnswers(context: Context, answers: Answer[]): Promise<Shown> {
  const render = forumRenderer(context);
  const shown: Shown = [];
  for (const answer of answers) {
    if (answer.source === 'post') shown.push({ ...answer, html: await render(answer.text, true) });
    else if (!shown.some(({ url }) => url === answer.url))
      shown.push(...(await showPassage(context, answer)));
  }
  return shown;
}

export const submitted = z
  .boolean()
  .optional()
  .describe('It is no longer being typed, so it counts as a gap if nothing answers it.');

export const offerAnswers = operation({
  name: 'answer_list',
  summary: 'What is likely to answer a draft or a question.',
  route: 'page',
  access: readersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({ query: filledText(QUERY_CHARACTERS), submitted }),
  output: z.object({ answers: ShownAnswers }),
  async run(context, { query, submitted }) {
    const { answered, likely } = await findAnswers(context, query);
    if (submitted && !answered) await recordMiss(context, query);
    return { answers: await showAnswers(context, likely) };
  },
});
