// The threads that a question matches, and what settled each.
import type { Context } from '../../../core/index.js';
import { prepared, raw, sql } from '../../../platform/database/index.js';
import { commentPath, visibleInThread } from '../../forum/comments/index.js';
import {
  fixedIn,
  isOnShow,
  listedPosts,
  postPath,
  type PostKind,
  type PostStatus,
} from '../../forum/posts/index.js';
import { cutPassages } from '../passages/cut.js';
import type { Question } from '../passages/question.js';
import { bestOf, type Candidate } from '../passages/rank.js';
import { termsIn } from '../passages/wording.js';
import type { Match } from '../posts/match.js';
import type { Highlighter } from '../text/highlight.js';
import { placeOfWords } from '../text/snippet.js';
import type { ThreadAnswer } from './answer.js';
import { whatSettled, type Thread } from './settle.js';

export interface FoundThread extends Candidate {
  post_id: number;
  comment_id: number | null;
}

type Written = Pick<ThreadAnswer, 'role' | 'via_agent' | 'has_hidden_text'> & {
  body: string;
  created_at: Date;
};

interface Original extends Thread {
  found_id: number;
  id: number;
  kind: PostKind;
  status: PostStatus;
  title: string;
  fixed_in: string | null;
}

const AROUND_THE_WORDS = 600;
const MOST_MERGES = raw('10');
const MOST_REPLIES = raw('100');
const READ_OF_A_REPLY = raw('1500');
/** A longer text gives its best passage. */
const LONGEST_WHOLE = 3000;
const KNOWN_PROBLEM_CHARACTERS = 1000;
const REPORTS: PostKind[] = ['bug', 'feature'];
const UNDER_WAY: PostStatus[] = ['open', 'planned', 'in_progress'];

/** The matches as they are ranked beside the manual: by their title, and the text around the words. */
export async function readThreads(
  { db, actor }: Context,
  matches: (Match & { nearness?: number })[],
  highlighter: Highlighter,
): Promise<FoundThread[]> {
  if (matches.length === 0) return [];
  const rows = await db.rows<{ entry_id: number; title: string; text: string }>(
    prepared(sql`
    SELECT entry.id AS entry_id, p.title, (SELECT text FROM search_texts WHERE entry_id = entry.id)
    FROM unnest((SELECT ${matches.map(({ entry_id }) => entry_id)}::int[])) wanted(id)
      JOIN search_entries entry USING (id) JOIN posts p ON p.id = entry.post_id
    WHERE ${listedPosts(actor)} AND ${isOnShow('p')}`),
  );
  return matches.flatMap(({ entry_id, post_id, comment_id, nearness }) => {
    const { title, text } = rows.find((row) => row.entry_id === entry_id) ?? {};
    if (title === undefined || text === undefined) return [];
    const place = placeOfWords(text, highlighter);
    const near = text.slice(Math.max(0, place - AROUND_THE_WORDS), place + AROUND_THE_WORDS);
    const [titled, body] = [termsIn(title), termsIn(near)];
    const wording = comment_id
      ? { above: titled, heading: [], body }
      : { above: [], heading: titled, body: [...titled, ...body] };
    return {
      post_id,
      comment_id,
      nearness,
      wording,
      page: `post ${post_id}`,
      size: AROUND_THE_WORDS,
      standing: 1,
    };
  });
}

/** A duplicate stands for its original, as far as the caller may follow it. */
const readOriginals = ({ db, actor }: Context, ids: number[]): Promise<Original[]> =>
  db.rows(
    prepared(sql`
    SELECT found.id AS found_id, p.id, p.kind, p.status, p.title, p.accepted_comment_id, ${fixedIn} AS fixed_in, (
      SELECT coalesce(json_agg(reply ORDER BY id), '[]') FROM (
        SELECT c.id, c.parent_id, left(c.body, ${READ_OF_A_REPLY}) AS body, c.like_count, u.username,
          (u.role <> 'member') IS TRUE AS by_staff, (c.author_id = p.author_id) IS TRUE AS by_asker
        FROM comments c LEFT JOIN users u ON u.id = c.author_id
        WHERE c.post_id = p.id AND ${visibleInThread(actor)} AND ${isOnShow('c')}
        ORDER BY (c.id = p.accepted_comment_id) IS TRUE DESC, c.like_count DESC, by_staff DESC, by_asker DESC, c.id DESC
        LIMIT ${MOST_REPLIES}) reply) AS replies
    FROM unnest((SELECT ${ids}::int[])) found(id), LATERAL (
      WITH RECURSIVE chain AS (
        SELECT found.id, 0 AS merges
        UNION ALL SELECT p.id, merges + 1 FROM chain JOIN posts duplicate USING (id) JOIN posts p ON p.id = duplicate.duplicate_of
        WHERE merges < ${MOST_MERGES} AND ${listedPosts(actor)} AND ${isOnShow('p')}
      ) SELECT id FROM chain ORDER BY merges DESC LIMIT 1
    ) original JOIN posts p ON p.id = original.id WHERE ${listedPosts(actor)}`),
  );

const WRITTEN = raw(
  'body, via_agent, has_hidden_text, created_at, (SELECT role FROM users WHERE id = author_id)',
);

const readWritten = (
  { db }: Context,
  post_id: number,
  comment_id: number | null,
): Promise<Written | undefined> =>
  db.first(
    prepared(
      comment_id
        ? sql`SELECT ${WRITTEN} FROM comments WHERE id = ${comment_id}`
        : sql`SELECT ${WRITTEN} FROM posts WHERE id = ${post_id}`,
    ),
  );

function passageOf(body: string, room: number, question: Question): string {
  if (body.length <= room) return body.trim();
  const passages = cutPassages(body, [], { forum: true }).map(({ text }) => ({
    text,
    wording: { above: [], heading: [], body: termsIn(text) },
  }));
  return bestOf(question, passages)?.text ?? '';
}

async function answerFrom(
  context: Context,
  question: Question,
  original: Original,
  matched: number | null,
): Promise<ThreadAnswer | undefined> {
  const { id: post_id, kind, status, title, fixed_in } = original;
  const comment_id = whatSettled(original, matched)?.id ?? null;
  // Somebody else's open question answers nothing.
  if (!comment_id && (kind === 'question' || status === 'duplicate') && status !== 'resolved')
    return undefined;
  const written = await readWritten(context, post_id, comment_id);
  if (!written) return undefined;
  const { body, ...facts } = written;
  const known_problem = !comment_id && REPORTS.includes(kind) && UNDER_WAY.includes(status);
  return {
    source: 'post',
    text: passageOf(body, known_problem ? KNOWN_PROBLEM_CHARACTERS : LONGEST_WHOLE, question) || title,
    title,
    url: context.url(comment_id ? commentPath({ id: comment_id, post_id }) : postPath(post_id)),
    post_id,
    comment_id,
    status,
    fixed_in,
    accepted: comment_id !== null && comment_id === original.accepted_comment_id,
    known_problem,
    ...facts,
  };
}

const standingOf = ({ accepted, comment_id, status }: ThreadAnswer): number =>
  accepted ? 1.1 : comment_id || status === 'resolved' ? 1 : 0.7;

/** Those of the threads that have something to say, each original once. */
export async function withWhatSettled(
  context: Context,
  question: Question,
  threads: FoundThread[],
): Promise<(Candidate & { answer: ThreadAnswer })[]> {
  if (threads.length === 0) return [];
  const originals = await readOriginals(
    context,
    threads.map(({ post_id }) => post_id),
  );
  const settled: (Candidate & { answer: ThreadAnswer })[] = [];
  for (const thread of threads) {
    const original = originals.find(({ found_id }) => found_id === thread.post_id);
    if (!original || settled.some(({ answer }) => answer.post_id === original.id)) continue;
    const answer = await answerFrom(
      context,
      question,
      original,
      original.id === thread.post_id ? thread.comment_id : null,
    );
    if (answer) settled.push({ ...thread, answer, size: answer.text.length, standing: standingOf(answer) });
  }
  return settled;
}
