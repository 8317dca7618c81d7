import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { pagesOfRelease } from '../../documents/manual/index.js';
import type { PostFilters } from '../../forum/posts/index.js';
import { rememberQuestion } from '../gaps/record.js';
import { ANSWERS, NEAR } from '../meaning/blend.js';
import { meaningOf, type Point } from '../meaning/link.js';
import { nearestReplies, nearnessOfPosts, readVectors } from '../meaning/nearest.js';
import { PASSAGE_MARK, scriptOf } from '../passages/indexing.js';
import { MOST_TERMS, weigh, type Question } from '../passages/question.js';
import { likelyAnswers, rank, type Candidate, type Ranked } from '../passages/rank.js';
import { termsIn } from '../passages/wording.js';
import { findPosts, passesFilters, type Findings, type Wanted } from '../posts/find.js';
import { admits, selectMatches, type Match } from '../posts/match.js';
import { TermWeights } from '../similar/weights.js';
import { Highlighter } from '../text/highlight.js';
import { parseQuery, withIdentifiersQuoted, type Query } from '../text/query.js';
import type { Answer } from './answer.js';
import { contextOf, passageLexemes, passagesFor, type FoundPassage, type Searching } from './manual.js';
import { soundsLikeTrouble, whatTells } from './telling.js';
import { readThreads, withWhatSettled, type FoundThread } from './threads.js';

export interface Answers {
  answers: Answer[];
  answered: boolean;
  /** Those of the answers that are likely to answer by themselves. The others complete them, or come close. */
  likely: Answer[];
  posts: Findings;
}

type Quotable = Candidate & { answer: Answer };

const ROOM = 6000;
const MOST_ANSWERS = 10;
const THREADS = { read: 8, settled: 4, byMeaning: sql`5` };
const GIVEN_CONTEXT = 5;
const MOST_LIKELY = 3;
/** From this nearness on, meaning alone says that a text answers. */
const SURELY_NEAR = 0.5;
/** A text worth less than this share of the best is only in the way. */
const LEAST_SHARE = 0.25;
/** One error shares many words with another, and a thread is about one matter only. */
const LEAST_OF_A_THREAD = 0.5;

/** In a question, quotes are only punctuation. In an error, a minus is too. */
function queryOf(question: string): Query {
  const unquoted = question.replace(/["“”„＂]/g, ' ');
  return parseQuery(soundsLikeTrouble(question) ? unquoted.replace(/(?<!\S)-+/g, '') : unquoted);
}

const isPassage = (text: Quotable): text is FoundPassage => text.answer.source === 'manual';

const termsHeldBy = (texts: Candidate[]): Set<string> =>
  new Set(texts.flatMap(({ wording: { above, heading, body } }) => [...above, ...heading, ...body]));

/** Only the manual and public posts weigh words. `held` makes up for texts that are not counted, or not yet. */
function weighAmong(terms: string[], counts: TermWeights, held = new Set<string>()): Question {
  const counted = (term: string): number => counts.posts(PASSAGE_MARK + term) + counts.posts(term);
  return weigh(terms, (term) => ({
    holders: counted(term) || Number(held.has(term)),
    among: counted(scriptOf(term)),
  }));
}

async function threadsOf(
  context: Context,
  { query, matches }: Findings,
  filters: PostFilters,
  point: Point | undefined,
): Promise<FoundThread[]> {
  const best = matches.filter(passesFilters).slice(0, THREADS.read);
  if (!point) return readThreads(context, best, new Highlighter(query));
  const exact = withIdentifiersQuoted(query);
  const [ofPosts, replies] = await Promise.all([
    nearnessOfPosts(
      context,
      point,
      best.map(({ post_id }) => post_id),
    ),
    readVectors<Match>(
      context,
      sql`${selectMatches(
        context.actor,
        { query: exact, filters, narrowed: true },
        {
          proposed: nearestReplies(point),
          entry: sql`SELECT id, post_id, comment_id FROM search_entries entry WHERE id = proposed.id AND ${admits(context.actor, exact)} OFFSET 0`,
          columns: sql`proposed.nearness AS score`,
        },
      )} LIMIT ${THREADS.byMeaning}`,
    ),
  ]);
  // Two questions are nearer to each other than a question and its answer.
  const near = [
    ...best.map((match) => ({
      ...match,
      nearness: (ofPosts.get(match.post_id) ?? 0) - (NEAR - ANSWERS) / 2,
    })),
    ...replies.filter(({ score }) => score >= ANSWERS).map((match) => ({ ...match, nearness: match.score })),
  ];
  return readThreads(context, near, new Highlighter(query));
}

async function withContext(context: Searching, ranked: Ranked<Quotable>[]): Promise<Ranked<Quotable>[]> {
  const best = ranked.slice(0, GIVEN_CONTEXT).map(({ text }) => text);
  const around = (await contextOf(context, best.filter(isPassage))).map(({ of, share, passage }) => ({
    text: passage,
    value: share * (ranked.find(({ text }) => isPassage(text) && text.id === of)?.value ?? 0),
    coverage: 0,
  }));
  return [...ranked, ...around].sort((a, b) => b.value - a.value);
}

/** No text twice, and a page in one language only. */
function asManyAsFit(ranked: Ranked<Quotable>[]): Answer[] {
  const answers: Answer[] = [];
  const least = LEAST_SHARE * (ranked[0]?.value ?? 0);
  let room = ROOM;
  for (const {
    text: { answer },
    value,
  } of ranked) {
    const repeats = (other: Answer): boolean =>
      other.text === answer.text ||
      (other.source === 'manual' &&
        answer.source === 'manual' &&
        other.slug === answer.slug &&
        other.locale !== answer.locale);
    if (value < least || answer.text.length > room || answers.some(repeats)) continue;
    room -= answer.text.length;
    if (answers.push(answer) === MOST_ANSWERS) break;
  }
  return answers;
}

/** Passages of the manual and of threads, in one ranking. The filters narrow the threads. */
export async function findAnswers(
  caller: Context,
  asked: string,
  filters: Wanted & { release?: string } = {},
): Promise<Answers> {
  const context = { ...caller, reach: await pagesOfRelease(caller, filters.release) };
  const text = whatTells(asked);
  const query = queryOf(text);
  const terms = termsIn(query.excluded.length > 0 ? query.text : text).slice(0, MOST_TERMS);
  const meaning = meaningOf(context).pointOf(query.text);
  const counting = TermWeights.read(context.db, [...terms, ...passageLexemes(terms)]);
  const finding = findPosts(context, query, filters);
  const [counts, posts, found, threads] = await Promise.all([
    counting,
    finding,
    counting.then(async (counts) => passagesFor(context, weighAmong(terms, counts), counts, await meaning)),
    finding.then(async (posts) => threadsOf(context, posts, filters, await meaning)),
  ]);
  const passages = found.filter(
    ({ wording: { body } }) =>
      !query.excluded.some((words) => words.every(({ stem }) => body.includes(stem))),
  );

  const inPassages = termsHeldBy(passages);
  const question = weighAmong(terms, counts, new Set([...inPassages, ...termsHeldBy(threads)]));
  const closest = rank(question, threads, THREADS.settled).map(({ text }) => text);
  const settled = await withWhatSettled(context, question, closest);

  const inSettled = termsHeldBy(settled);
  const isKnown = (term: string): boolean =>
    inPassages.has(term) || inSettled.has(term) || counts.posts(PASSAGE_MARK + term) > 0;
  // A model takes one name or number for another.
  const trustsMeaning = withIdentifiersQuoted(query).phrases.length === query.phrases.length;
  const isLikely = ({ text, coverage }: Ranked<Quotable>): boolean =>
    (trustsMeaning && (text.nearness ?? 0) >= SURELY_NEAR) ||
    (likelyAnswers(question, { text, coverage }, isKnown) &&
      (isPassage(text) || coverage >= LEAST_OF_A_THREAD));
  const texts: Quotable[] = [...passages, ...settled];
  const byWords = rank<Quotable>(
    question,
    texts.map((each) => ({ ...each, nearness: undefined })),
    2 * MOST_ANSWERS,
  );
  // Where words find an answer, a model's opinion made the order worse. It helps where they find none.
  const wordsSuffice = byWords.slice(0, MOST_LIKELY).some(isLikely) || !(await meaning);
  const ranked = wordsSuffice ? byWords : rank(question, texts, 2 * MOST_ANSWERS);
  const answers = asManyAsFit(await withContext(context, ranked));
  const likely = ranked
    .slice(0, MOST_LIKELY)
    .filter((each) => isLikely(each) && answers.includes(each.text.answer))
    .map(({ text }) => text.answer);
  rememberQuestion(context, text, likely.length > 0);
  return { answers, answered: likely.length > 0, likely, posts };
}
