// The one search of documents: for the manual, every knowledge endpoint and the matching of imports.
import { z } from 'zod';
import type { Context } from '../../../core/index.js';
import { prepared, sql } from '../../../platform/database/index.js';
import type { CurrentDocument } from '../../documents/store/index.js';
import { meaningOf } from '../meaning/link.js';
import { bestPassages, fragmentOf } from '../passages/of-documents.js';
import { withCorrections } from '../terms/corrections.js';
import { withUsage } from '../terms/usage.js';
import { Highlighter, highlights } from '../text/highlight.js';
import { essentialsOf, isMostOf, parseQuery, queryLike, type Query } from '../text/query.js';
import { snippetOf } from '../text/snippet.js';
import { withMeaning, type Scored } from './by-meaning.js';
import { entriesAndDocuments, holdersOf, inRank, type DocumentScope, type Holder } from './rank.js';

/** What a search adds to a document, for an operation's `output`. */
export const documentMatch = z.object({
  score: z.number(),
  heading: z.string().nullable().describe('The id of the heading that matched. Null for the opening.'),
  heading_text: z.string().nullable(),
  snippet: z.string(),
  highlights,
  title_highlights: highlights,
});

export type DocumentHit = CurrentDocument &
  z.infer<typeof documentMatch> & {
    /** The Markdown of the passage that matched. */
    passage: string;
    /** What leads to its heading, after the document's address. */
    fragment: string;
  };

export interface DocumentSearch extends DocumentScope {
  limit: number;
}

export interface Mending {
  /** Gives the query as it may have been meant. */
  mendTyping?: (query: Query) => Promise<Query | undefined> | Query | undefined;
}

const LEAST_COVERAGE = 0.25;
// With more words than this it is a question, whose answer seldom has them all.
const MOST_KEYWORDS = 3;
const LEAST_ANSWER_SCORE = 0.085;

/** A generated reference holds nearly every word, so it alone does not end the search for a written page. */
const answersWhole = ({ needs }: Query, holders: Holder[]): boolean =>
  holders.some(({ words, generated }) => words === needs.length && !generated);

function closeEnough(query: Query, holders: Holder[], { closeOnly }: DocumentSearch): Holder[] {
  const isQuestion = query.needs.length > MOST_KEYWORDS;
  if (!isQuestion && answersWhole(query, holders))
    return holders.filter(({ words }) => words === query.needs.length);
  return holders.filter(
    (holder) =>
      (closeOnly ? isMostOf(query, holder) : holder.coverage >= LEAST_COVERAGE) ||
      (isQuestion && holder.words >= 2 && holder.score >= LEAST_ANSWER_SCORE),
  );
}

/** Documents with every word; failing that, with the words as they were meant; failing that, with some. */
export async function searchDocumentsFor(
  context: Context,
  asked: Query,
  { mendTyping = (query) => withCorrections(context.db, query), ...search }: DocumentSearch & Mending,
): Promise<DocumentHit[]> {
  const { db } = context;
  let query = essentialsOf(asked.needs[0]?.usage ? asked : await withUsage(db, asked));
  let holders = await holdersOf(db, query, search);
  const meant = !answersWhole(query, holders) && (await mendTyping(query));
  if (meant) holders = await holdersOf(db, (query = essentialsOf(meant)), search);
  const close = closeEnough(query, holders, search);
  const point = await meaningOf(context).pointOf(query.text);
  const scored: Scored[] = point
    ? await withMeaning(context, { query, point, scope: search }, holders, close)
    : close;
  return present(context, query, inRank(scored, context.locale).slice(0, search.limit), search);
}

export const searchDocuments = (
  context: Context,
  text: string,
  search: DocumentSearch,
): Promise<DocumentHit[]> => searchDocumentsFor(context, parseQuery(text), search);

/** The ids of the documents that share the most with a text of any length, best first. One word is enough. */
export async function documentsLike(
  { db, locale }: Context,
  text: string,
  search: DocumentSearch,
): Promise<number[]> {
  const ranked = inRank(await holdersOf(db, queryLike(text), search), locale);
  return ranked.slice(0, search.limit).map(({ id }) => id);
}

async function present(
  { db }: Context,
  query: Query,
  best: Scored[],
  { reach }: DocumentScope,
): Promise<DocumentHit[]> {
  if (best.length === 0) return [];
  const passages = await bestPassages(db, query, best);
  const rows = await db.rows<CurrentDocument & { text: string; passage: string; place: number }>(
    prepared(sql`
    SELECT found.*, best.place, coalesce((SELECT text FROM search_passages WHERE id = best.passage), '') AS passage
    FROM unnest((SELECT ${best.map(({ entry }) => entry)}::int[]), (SELECT ${passages.map((passage) => passage?.id ?? 0)}::int[]))
        WITH ORDINALITY best(entry, passage, place),
      LATERAL (SELECT document.*, entry.text FROM ${entriesAndDocuments} WHERE entry.id = best.entry AND ${reach}) found
    ORDER BY best.place`),
  );
  const highlighter = new Highlighter(query);
  return rows.map(({ text, place, ...document }) => {
    const { heading = null, heading_text = null, anchor = null, start, end } = passages[place - 1] ?? {};
    return {
      ...document,
      heading,
      heading_text,
      fragment: fragmentOf(anchor),
      score: best[place - 1]?.score ?? 0,
      ...snippetOf(text.slice(start, end).trim().toWellFormed(), highlighter),
      title_highlights: highlighter.highlight(document.title),
    };
  });
}
