import { createHash } from 'node:crypto';
import type { Limits } from '../../../platform/config/index.js';
import { normalizeTag, TAG_CHARACTERS } from '../../forum/posts/index.js';
import {
  Unreadable,
  type ForeignComment,
  type ForeignPost,
  type Message,
  type Place,
  type Thread,
} from './records.js';

export type KeyedComment = ForeignComment & { key: string };

/** A thread within this site's limits, in which everything has a key that is the same on every run. */
export interface FittedThread extends Pick<Thread, 'origin' | 'duplicate' | 'withheld'> {
  place: Place;
  /** The old site's origin, or failing that the name of the format. */
  source: string;
  key: string;
  /** What its key would be if it had no id: an earlier export may have lacked that column, or the date too. */
  content_keys: string[];
  post?: ForeignPost;
  comments: KeyedComment[];
}

const LONGEST_KEY = 100;

export const hasAddress = (source: string): boolean => source.includes('://');

export const digest = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 22);

export const storable = (text: string): string =>
  text.toWellFormed().replaceAll('\0', '\uFFFD').replace(/\r\n?/g, '\n');

export const oneLine = (text: string, longest: number): string =>
  storable(text.trim().replace(/\s+/g, ' ').slice(0, longest));

const shortKey = (key: string): string => (key.length > LONGEST_KEY ? digest(key) : storable(key));

/** Other sites allow longer texts and more tags. No text is dropped: what does not fit continues in a comment. */
export function fitThread(
  limits: Limits,
  format: string,
  thread: Thread,
  place: Place,
  note: (message: Message) => void,
): FittedThread {
  const post = thread.post && fitPost(limits, thread.post, note);
  const [body = '', ...rest] = cut(post?.body ?? '', limits.body_characters);
  const continued: KeyedComment[] =
    post && rest.length > 0 ? [{ ...post, key: 'body', body: rest.join(''), likes: 0, polls: [] }] : [];
  const whole = [
    ...continued,
    ...withKeys(thread.comments).filter(({ body, withheld }) => body.trim() || withheld),
  ];
  const comments = whole.flatMap((comment) =>
    (comment.withheld ? [''] : cut(comment.body, limits.comment_characters)).map(
      (part, index): KeyedComment =>
        index === 0
          ? { ...comment, body: part }
          : { ...comment, key: `${comment.key}+${index}`, body: part, likes: 0, polls: [], accepted: false },
    ),
  );
  if (continued.length > 0 || comments.length > whole.length) note({ key: 'continued' });
  const contentKey = (day?: Date): string =>
    digest(post?.title, post?.as_written ?? '', post?.author?.name, day?.toISOString().slice(0, 10));
  const content_keys = format === 'csv' && post ? [contentKey(post.created_at), contentKey()] : [];
  const { origin, duplicate, withheld } = thread;
  return {
    place,
    source: thread.site ?? format,
    key: shortKey(thread.key ?? contentKey(post?.created_at)),
    content_keys,
    origin: origin && { ...origin, id: shortKey(origin.id), url: origin.url && storable(origin.url) },
    duplicate: duplicate && { ...duplicate, of: shortKey(duplicate.of) },
    withheld,
    post: post && { ...post, body },
    comments,
  };
}

function fitPost(limits: Limits, post: ForeignPost, note: (message: Message) => void): ForeignPost {
  const title = storable(post.title).replace(/\s+/g, ' ').trim();
  if (!title) throw new Unreadable('no_title');
  const characters = [...title];
  const isLong = characters.length > limits.title_characters;
  if (isLong) note({ key: 'long_title' });
  const lead = isLong ? `${title}\n\n` : '';

  const names = (post.tags ?? []).map((tag) =>
    [...normalizeTag(storable(tag))].slice(0, TAG_CHARACTERS).join('').trim(),
  );
  const tags = [...new Set(names)].filter(Boolean);
  if (tags.length > limits.tags_per_post) note({ key: 'many_tags', values: { limit: limits.tags_per_post } });
  return {
    ...post,
    title: isLong ? `${characters.slice(0, limits.title_characters - 1).join('')}…` : title,
    body: lead + storable(post.body),
    as_written: lead + storable(post.as_written ?? post.body),
    tags: post.tags && tags.slice(0, limits.tags_per_post),
    milestone: post.milestone && {
      ...post.milestone,
      name: oneLine(post.milestone.name, LONGEST_KEY) || '-',
    },
  };
}

// A comment with no id is known by its content, and by how many like it came before.
function withKeys(comments: ForeignComment[]): KeyedComment[] {
  const seen = new Map<string, number>();
  return comments.map((comment) => {
    const body = storable(comment.body);
    if (comment.key !== undefined) return { ...comment, body, key: shortKey(comment.key) };
    const content = digest(
      storable(comment.as_written ?? body),
      comment.author?.as_written ?? comment.author?.name,
    );
    seen.set(content, (seen.get(content) ?? 0) + 1);
    return { ...comment, body, key: `${content}-${seen.get(content)}` };
  });
}

function cut(text: string, limit: number): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length;) {
    const window = text.slice(start, start + limit);
    const lineEnd = window.lastIndexOf('\n') + 1;
    const isLast = start + limit >= text.length;
    const part = isLast
      ? window
      : lineEnd > limit / 2
        ? window.slice(0, lineEnd)
        : window.replace(/[\ud800-\udbff]$/, '') || window;
    parts.push(part);
    start += part.length;
  }
  return parts;
}
