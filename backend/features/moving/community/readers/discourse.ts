import { z } from 'zod';
import { discourseToMarkdown } from '../markup/discourse.js';
import {
  entriesOfFile,
  isOpen,
  type Entry,
  type Finding,
  type ForeignComment,
  type ForeignPost,
  type ReadOptions,
} from '../records.js';
import { cookedToMarkdown } from './cooked.js';
import { readDate } from './dates.js';
import type { Categories, Category } from './discourse-categories.js';
import { categoriesAround, categoriesIn, jsonFilesAt } from './discourse-folder.js';
import { DiscoursePoll, pollsOf, withoutPolls } from './discourse-polls.js';
import { count, eachOf, fieldsOf, flag, jsonRecords, named, text } from './json-records.js';
import { kindAmong, statusAmong } from './vocabulary.js';

const Post = z.object({
  post_number: z.int(),
  reaction_users_count: count.nullish(),
  post_type: z.int().nullish(),
  username: text,
  user_id: z.int().nullish().catch(undefined),
  created_at: text,
  raw: text,
  cooked: text,
  polls: z.array(DiscoursePoll).nullish(),
  reply_to_post_number: z.int().nullish(),
  like_count: count.nullish(),
  actions_summary: z.array(z.object({ id: z.int(), count: count.nullish() })).nullish(),
  accepted_answer: flag,
  hidden: flag,
  user_deleted: flag,
  deleted_at: text,
});
const Topic = z.object({
  id: z.int(),
  post_stream: z.object({ posts: z.array(z.unknown()), stream: z.array(z.unknown()).nullish() }),
  title: text,
  created_at: text,
  slug: text,
  category_id: z.int().nullish(),
  assigned_to_user: z.object({ username: z.string() }).nullish().catch(undefined),
  archetype: text,
  visible: flag,
  deleted_at: text,
  tags: z.array(named).nullish(),
  closed: flag,
  archived: flag,
  pinned_globally: flag,
  vote_count: count.nullish(),
  accepted_answer: z.object({ post_number: z.int() }).nullish().catch(undefined),
});
type Topic = z.output<typeof Topic>;

const LIKE = 2;
// A line that says that a topic was closed or pinned. Of the other types, 4 is a whisper among staff.
const NOTICE = 3;
const PUBLIC_POST_TYPES = [1, 2];

/** A folder of what Discourse answers at `/t/{id}.json`, further pages of long topics included. */
export async function* readDiscourse(
  path: string,
  options: ReadOptions,
  allPaths: string[],
): AsyncGenerator<Entry> {
  const categories = await categoriesAround(allPaths, options);
  const read = (record: unknown): Finding[] =>
    categoriesIn(record) ? [] : readTopic(record, categories, options);
  for (const file of await jsonFilesAt(path))
    yield* entriesOfFile(file, jsonRecords(file, options.encoding, read));
}

/** What the forum's topics, and its people's accounts, are known under. */
export const topicsAt = (url: string): string => `${url}/t/`;
export const issuerOf = (url: string): string => `${url}/u/`;

export function readTopic(record: unknown, categories: Categories, options: ReadOptions): Finding[] {
  const topic = fieldsOf(Topic, record);
  const writings: ForeignComment[] = [];
  const findings = eachOf('post_stream.posts', topic.post_stream.posts, (record) => {
    const post = fieldsOf(Post, record);
    if (post.post_type !== NOTICE) writings.push(writingOf(post, topic, options));
    return [];
  });
  const opening = writings.find(({ key }) => key === '1');
  const comments = writings.filter((writing) => writing !== opening);
  const category = topic.category_id ? categories.get(topic.category_id) : undefined;
  const isUnlisted =
    topic.archetype === 'private_message' || topic.visible === false || Boolean(topic.deleted_at);
  const withheld = isUnlisted || Boolean(opening?.withheld);
  const { posts, stream } = topic.post_stream;
  const [key, site] = [String(topic.id), options.url && topicsAt(options.url)];
  const slug = topic.slug ? `${encodeURIComponent(topic.slug).replaceAll('%25', '%')}/` : '';
  const thread = {
    site,
    key,
    origin: { source: 'discourse', id: key, url: site ? site + slug + key : null },
    post: opening && postOf(topic, category, opening, comments, options),
    comments,
    expected_comments: comments.length + Math.max((stream?.length ?? 0) - posts.length, 0),
    withheld,
  };
  return [{ thread }, ...findings];
}

function postOf(
  topic: Topic,
  category: Category | undefined,
  opening: ForeignComment,
  comments: ForeignComment[],
  options: ReadOptions,
): ForeignPost {
  const [tags, categories] = [topic.tags ?? [], category?.names ?? []];
  const isSolved = Boolean(topic.accepted_answer) || comments.some(({ accepted }) => accepted);
  const isClosed = Boolean(topic.closed) || Boolean(topic.archived);
  const impliedKind = isSolved ? 'question' : topic.vote_count ? 'feature' : undefined;
  return {
    ...opening,
    title: topic.title ?? '',
    created_at: opening.created_at ?? readDate(topic.created_at, options),
    kind: kindAmong(tags) ?? kindAmong(categories) ?? impliedKind ?? options.kind,
    status: isSolved ? 'resolved' : (statusAmong(tags) ?? (isClosed ? 'resolved' : 'open')),
    category,
    // In one space for all, only a tag still tells the category.
    tags: options.space && category && isOpen(category) ? [...categories, ...tags] : tags,
    votes: topic.vote_count ?? 0,
    locked: isClosed,
    pinned: topic.pinned_globally ?? false,
    assignee: topic.assigned_to_user ? { name: topic.assigned_to_user.username } : undefined,
  };
}

function writingOf(post: z.output<typeof Post>, topic: Topic, options: ReadOptions): ForeignComment {
  const polls = pollsOf(post.polls ?? [], readDate(post.created_at, options), options);
  const [raw, cooked] = [polls.length > 0 ? withoutPolls(post.raw ?? '') : post.raw, post.cooked ?? ''];
  const likes = post.actions_summary?.find(({ id }) => id === LIKE)?.count ?? post.like_count ?? 0;
  const isRemoved = Boolean(post.hidden) || Boolean(post.user_deleted) || Boolean(post.deleted_at);
  const account =
    options.url && post.user_id
      ? { issuer: issuerOf(options.url), subject: String(post.user_id) }
      : undefined;
  return {
    key: String(post.post_number),
    body: raw ? discourseToMarkdown(raw, cooked, options.url) : cookedToMarkdown(cooked, options.url),
    author: post.username ? { name: post.username, account } : undefined,
    created_at: readDate(post.created_at, options),
    likes: Math.max(likes, post.reaction_users_count ?? 0),
    polls,
    parent_key: post.reply_to_post_number?.toString(),
    accepted: Boolean(post.accepted_answer) || topic.accepted_answer?.post_number === post.post_number,
    withheld: isRemoved || !PUBLIC_POST_TYPES.includes(post.post_type ?? 1),
  };
}
