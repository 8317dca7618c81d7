import { z } from 'zod';
import {
  filledText,
  operation,
  pageArguments,
  pageOf,
  readers,
  readersInBrowser,
  type Context,
} from '../../../core/index.js';
import { pagesOfRelease, releaseArgument } from '../../documents/manual/index.js';
import { brief, BriefPost, inBrief, isFiltered, postFilters, SORT_NAMES } from '../../forum/posts/index.js';
import { Answer, ManualAnswer } from '../answers/answer.js';
import { findAnswers } from '../answers/find.js';
import { showAnswers, ShownAnswers, submitted } from '../answers/shown.js';
import { FoundPage, manualPagesFor } from '../documents/manual.js';
import { recordMiss } from '../gaps/record.js';
import { subjectWordsOf } from '../passages/question.js';
import { termsIn } from '../passages/wording.js';
import { parseQuery, QUERY_CHARACTERS } from '../text/query.js';
import { MATCHINGS } from './cursor.js';
import { Facets, facetsOf } from './facets.js';
import { findPosts, passesFilters, type Findings } from './find.js';
import { FoundPost, pageOfMatches } from './page.js';
import { sortMatches } from './sort.js';

const MANUAL_PAGES = 3;
const MOST_KEYWORDS = 2;
/** Beside answers. */
const BRIEF = { posts: 3, pages: 2, facets: 3, characters: 9900 };

const input = z.object({
  query: filledText(QUERY_CHARACTERS).describe(
    'Words, "an exact phrase", -excluded, a question, or a pasted error or log.',
  ),
  ...postFilters,
  release: releaseArgument.optional(),
  sort: z.enum(['relevance', ...SORT_NAMES]).default('relevance'),
  ...pageArguments,
});

const output = pageOf(FoundPost).extend({
  docs: z.array(FoundPage).describe('The best pages of the manual. Only the first page of results has them.'),
  total: z.int(),
  truncated: z.boolean().describe('More match than were ranked and counted. Add a word or a filter.'),
  matching: z
    .enum(MATCHINGS)
    .describe(
      'Results have every word, or after mending a typing mistake, or only most of the words. Those marked by_meaning need none.',
    ),
  facets: Facets,
});

type Asked = z.output<typeof input>;

async function listPosts(
  context: Context,
  found: Findings,
  asked: Asked,
): Promise<Omit<z.input<typeof output>, 'docs'>> {
  const { matching, matches, truncated } = found;
  const passing = matches.filter(passesFilters);
  const wanted = asked.sort === 'relevance' ? passing : await sortMatches(context, passing, asked.sort);
  const total = Math.min(wanted.length, truncated ? context.config.search.max_results : Infinity);
  return {
    ...(await pageOfMatches(context, found, wanted, asked)),
    total,
    truncated,
    matching,
    facets: facetsOf(matches),
  };
}

async function search(context: Context, asked: Asked): Promise<z.input<typeof output>> {
  const reach = await pagesOfRelease(context, asked.release);
  const found = await findPosts(context, parseQuery(asked.query), asked);
  const [posts, docs] = await Promise.all([
    listPosts(context, found, asked),
    asked.cursor
      ? []
      : manualPagesFor(context, found.query, {
          reach,
          limit: MANUAL_PAGES,
          mendTyping: () => found.meant,
        }),
  ]);
  return { ...posts, docs };
}

const foundNothing = ({ docs, facets }: z.input<typeof output>): boolean =>
  docs.length === 0 && facets.kind.length === 0;

const BriefPage = ManualAnswer.pick({ slug: true, title: true, locale: true, heading: true, url: true });

const toolOutput = z.object({
  answered: z.boolean().optional().describe('False where nothing is likely to answer: then file a post.'),
  answers: z
    .array(Answer)
    .optional()
    .describe('The best first, with at most 6,000 characters of text in all.'),
  ...output.shape,
  items: z.array(z.union([FoundPost, BriefPost])),
  docs: z
    .array(z.union([FoundPage, BriefPage]))
    .describe('The best pages of the manual. Only the first page of results has them.'),
});

async function answer(context: Context, asked: Asked): Promise<z.input<typeof toolOutput>> {
  const found = await findAnswers(context, asked.query, asked);
  const limit = Math.min(asked.limit ?? BRIEF.posts, BRIEF.posts);
  const posts = inBrief(await listPosts(context, found.posts, { ...asked, limit }));
  posts.facets.tag.splice(BRIEF.facets);
  if (asked.cursor) return { ...posts, docs: [] };

  const { answers, answered } = found;
  if (!answered && !isFiltered(asked)) await recordMiss(context, asked.query);
  const pages = answers.filter((each) => each.source === 'manual');
  const firsts = pages.filter((page) => page === pages.find(({ slug }) => slug === page.slug));
  const result = {
    answered,
    answers,
    ...posts,
    docs: firsts.slice(0, BRIEF.pages).map((page) => BriefPage.parse(page)),
  };
  // Long addresses, and the escapes in code, take room too.
  while (JSON.stringify(result).length > BRIEF.characters && answers.length > 0) answers.pop();
  return result;
}

export const searchPosts = operation({
  name: 'post_search',
  title: 'Search posts and the manual',
  summary:
    'Start here with any question or error: pass all of it, with answers: true, and get the passages of the manual and ' +
    'the comments that answer it. Without answers, it lists posts by their words, with the best pages of the manual. ' +
    'To check whether a report is already filed, use post_similar.',
  route: 'GET /posts/search',
  access: readers,
  effect: 'read',
  input: input.extend({
    brief,
    answers: z.boolean().optional().describe('Quote what answers the query. The lists are then brief.'),
  }),
  output: toolOutput,
  async run(context, asked) {
    if (asked.answers) return answer(context, asked);
    const result = await search(context, asked);
    if (foundNothing(result) && !asked.cursor && !isFiltered(asked)) await recordMiss(context, asked.query);
    return asked.brief ? inBrief(result) : result;
  },
});

export const previewSearch = operation({
  name: 'post_search_preview',
  summary: 'As post_search, for the search page: with the likely answers as HTML.',
  route: 'GET /posts/search/preview',
  access: readersInBrowser,
  effect: 'read',
  background: true,
  input: input.extend({ submitted }),
  output: output.extend({ answers: ShownAnswers }),
  async run(context, asked) {
    if (asked.cursor) return { ...(await search(context, asked)), answers: [] };
    const [result, { likely }] = await Promise.all([
      search(context, asked),
      findAnswers(context, asked.query, asked),
    ]);
    // Whoever types a keyword or two wants a list, and misses nothing if there is one.
    const missed = subjectWordsOf(termsIn(asked.query)) > MOST_KEYWORDS || foundNothing(result);
    if (asked.submitted && missed && likely.length === 0 && !isFiltered(asked))
      await recordMiss(context, asked.query);
    return { ...result, answers: await showAnswers(context, likely) };
  },
});
