import { z } from 'zod';
import { download, guests, NotFound, operation, type Context, type Download } from '../../../core/index.js';
import { all, sliceOf, sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import { commentPath, selectComments, visibleInThread, type CommentRow } from '../comments/index.js';
import {
  checkSpaceFilter,
  findVisiblePost,
  listedPosts,
  matchingFilters,
  postFilters,
  postId,
  postPath,
  selectWholePosts,
  type PostRow,
} from '../posts/index.js';
import { countFitting, rendererFor } from '../threads/index.js';
import { atomFile, type Entry, type Feed } from './atom.js';
import { asPublic } from './xml.js';

const ENTRIES = 30;

type Writing = (PostRow | CommentRow) & { title: string; path: string };

async function atom(context: Context, { entries, ...feed }: Feed<Writing>): Promise<Download> {
  const whole = entries.slice(0, countFitting(entries, 1));
  const render = await rendererFor(context, whole);
  const toEntry = async (writing: Writing): Promise<Entry> => ({
    path: writing.path,
    title: writing.title,
    author: writing.author?.username ?? translate(context.locale, 'site:former_member'),
    published: writing.created_at,
    updated: writing.edited_at ?? writing.created_at,
    ...(whole.includes(writing) ? { html: await render(writing) } : { summary: writing.excerpt }),
  });
  return atomFile(context, { ...feed, entries: await Promise.all(entries.map(toEntry)) });
}

export const boardFeed = operation({
  name: 'board_feed',
  summary: 'The newest posts as an Atom feed. A members-only site has none.',
  route: 'GET /board/feed',
  access: guests,
  effect: 'read',
  input: z.object(postFilters),
  output: download,
  async run(caller, filters) {
    const context = await asPublic(caller);
    await checkSpaceFilter(context, filters);
    const posts = await context.db.rows<PostRow>(sql`
      ${selectWholePosts} WHERE ${all(listedPosts(context.actor), matchingFilters(context.actor, filters))}
      ORDER BY p.created_at DESC, p.id DESC LIMIT ${ENTRIES}`);
    const given = Object.entries(filters).map(([name, value]): [string, string] => [
      name,
      value instanceof Date ? value.toISOString() : String(value),
    ]);
    const query = given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
    return atom(context, {
      title: [context.siteName, ...given.map(([name, value]) => (value === 'true' ? name : value))].join(
        ' · ',
      ),
      path: `/${query}`,
      feedPath: `/feed.xml${query}`,
      entries: posts.map((post) => ({ ...post, path: postPath(post.id) })),
    });
  },
});

export const threadFeed = operation({
  name: 'thread_feed',
  summary: 'A post and its newest comments as an Atom feed. A members-only site has none.',
  route: 'GET /posts/:post_id/feed',
  access: guests,
  effect: 'read',
  input: z.object({ post_id: postId }),
  output: download,
  async run(caller, { post_id }) {
    const context = await asPublic(caller);
    const post = await findVisiblePost(context, post_id);
    if (post.deleted_at) throw new NotFound('posts:not_found');
    const thread = sliceOf('c.post_id', post_id);
    const comments = await context.db.rows<CommentRow>(sql`
      ${selectComments(context.actor)} WHERE ${thread.where} AND ${visibleInThread(context.actor)}
      ORDER BY ${thread.key} DESC, c.id DESC LIMIT ${ENTRIES}`);
    const title = translate(context.locale, 'feeds:reply', { title: post.title });
    const path = postPath(post_id);
    return atom(context, {
      title: post.title,
      path,
      feedPath: `${path}/feed.xml`,
      entries: [
        ...comments.map((comment) => ({ ...comment, title, path: commentPath(comment) })),
        { ...post, path },
      ],
    });
  },
});
