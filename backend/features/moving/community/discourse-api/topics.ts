import { z } from 'zod';
import { portions } from '../../../../platform/lists.js';
import type { Category } from '../readers/discourse-categories.js';
import { text } from '../readers/json-records.js';
import { allOf, Refused, type DiscourseClient } from './client.js';

const List = z.object({
  topic_list: z.object({ topics: z.array(z.object({ id: z.int(), archetype: text })) }),
});
type Listed = z.output<typeof List>['topic_list']['topics'][number];

const Posts = z.array(z.looseObject({ id: z.int(), post_number: z.int() }));
const Topic = z.looseObject({
  post_stream: z.object({ posts: Posts, stream: z.array(z.int()).nullish() }),
});
const More = z.object({ post_stream: z.object({ posts: Posts }) });

const POSTS_AT_ONCE = 50;
// In this order a new reply moves no topic to a page that has been read.
const OLDEST_FIRST = 'order=created&ascending=true';

const listAt = (client: DiscourseClient, path: string): Promise<Listed[]> =>
  allOf(async (page) => (await client.get(List, `${path}&page=${page}`)).topic_list.topics);

async function topicsOf(client: DiscourseClient, { key, path }: Category): Promise<Listed[]> {
  const at = (slugs = path): Promise<Listed[]> =>
    listAt(client, `/c/${slugs}/${key}.json?${OLDEST_FIRST}&no_subcategories=true`);
  try {
    return await at(path.split('/').at(-1));
  } catch (error) {
    // The API's description names one slug, but a subcategory is served only under its parents' too.
    if (error instanceof Refused && error.status < 400) return at();
    if (error instanceof Refused && error.status === 404) return [];
    throw error;
  }
}

/** The list of the latest lacks muted categories and the "About" topics, and the categories' lists what is in none. */
export async function* listTopics(client: DiscourseClient, categories: Category[]): AsyncGenerator<Listed[]> {
  for (const category of categories) yield await topicsOf(client, category);
  yield await listAt(client, `/latest.json?${OLDEST_FIRST}&per_page=100`);
}

/** The ids of the private messages in one of somebody's boxes. */
export async function listMessages(
  client: DiscourseClient,
  box: string,
  username: string,
): Promise<number[]> {
  const path = `/topics/${box}/${encodeURIComponent(username)}.json`;
  const topics = await allOf(
    async (page) => (await client.find(List, `${path}?page=${page}`))?.topic_list.topics,
  );
  return topics.map(({ id }) => id);
}

/** A topic with all its posts, unless it is gone. */
export async function wholeTopic(
  client: DiscourseClient,
  id: number,
): Promise<z.output<typeof Topic> | undefined> {
  const topic = await client.find(Topic, `/t/${id}.json?include_raw=true`);
  if (!topic) return undefined;
  const { posts, stream } = topic.post_stream;
  const held = new Set(posts.map((post) => post.id));
  async function add(query: string): Promise<boolean> {
    const more = await client.get(More, `/t/${id}/posts.json?include_raw=true&${query}`);
    const fresh = more.post_stream.posts.filter((post) => !held.has(post.id) && held.add(post.id));
    posts.push(...fresh);
    return fresh.length > 0;
  }
  if (!stream) {
    // A topic of many thousands of posts does not list them.
    while (await add(`asc=true&post_number=${posts.at(-1)?.post_number ?? 0}`));
    return topic;
  }
  for (const some of portions(stream, POSTS_AT_ONCE)) {
    const missing = (): string =>
      some.flatMap((post) => (held.has(post) ? [] : `post_ids[]=${post}`)).join('&');
    while (missing() && (await add(missing())));
  }
  return topic;
}
