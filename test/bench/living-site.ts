// A site of real reports on which people keep writing, and what its readers and agents ask of it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from '../support/site.js';
import { CONNECTIONS, type Request } from './wrk.js';

export interface Report {
  title: string;
  body: string;
}

const REPLIES = 20;
const REPLY_CHARACTERS = 400;
const COMMENTS_PER_SECOND = 5;
const KINDS = ['bug', 'bug', 'feature', 'question', 'discussion'];

const repeat = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const nth = <T>(items: T[], index: number) => items[index % items.length];

const asPost = ({ title, body }: Report, index: number) => ({
  kind: nth(KINDS, index),
  title,
  body,
  tags: [`area-${index % 19}`],
});
const asReply = ({ title, body }: Report) => (body.trim() || title).slice(0, REPLY_CHARACTERS);

export type Life = Awaited<ReturnType<typeof populate>>;

/** Files the first reports. The others give the replies, and what is typed and filed during the run. */
export async function populate(site: Site, reports: Report[], { posts = 3000, threads = 200 } = {}) {
  if (reports.length < 2 * posts) throw new Error(`The set needs ${2 * posts} posts`);
  const [filed, unfiled] = [reports.slice(0, posts), reports.slice(posts)];
  const members = await Promise.all(repeat(CONNECTIONS, () => site.member()));
  async function together(count: number, name: string, args: (index: number) => object) {
    const ids: number[] = [];
    let next = 0;
    await Promise.all(
      members.map(async (member) => {
        for (let n; (n = next++) < count;)
          ids[n] = (await member.call(name, { ...args(n), idempotency_key: String(n) })).id;
      }),
    );
    return ids;
  }

  const ids = await together(posts, 'post_create', (n) => asPost(filed[n], n));
  const threadIds = repeat(threads, (n) => ids[Math.floor((n * posts) / threads)]);
  await together(threads * REPLIES, 'comment_create', (n) => ({
    post_id: nth(threadIds, n),
    body: asReply(nth(unfiled, n)),
  }));
  await settled(site);
  await site.sql('VACUUM ANALYZE');
  const tokens = await Promise.all(members.map((member) => member.token()));
  return { filed, unfiled, threads: threadIds, tokens, cookies: members.map(({ cookie }) => cookie) };
}

let written = 0;

/** Runs `work` while the threads get new comments, each with a text that the site has not seen. */
export async function whileCommenting<T>(site: Site, life: Life, work: () => Promise<T>) {
  const began = performance.now();
  const first = written;
  let over = false;
  // A writer waits for each answer, so a site that falls behind is not buried, and the shortfall is told.
  async function write(turn: number) {
    for (let due = began + (1000 * turn) / COMMENTS_PER_SECOND; ; due += 1000) {
      while (!over && performance.now() < due) await sleep(20);
      if (over) return;
      const n = written++;
      await site.script(nth(life.tokens, n)).call('comment_create', {
        post_id: nth(life.threads, n),
        body: `${asReply(nth(life.unfiled, n))} (${n})`,
      });
    }
  }
  const [result] = await Promise.all([
    work().finally(() => (over = true)),
    ...repeat(COMMENTS_PER_SECOND, write),
  ]);
  const rate = (1000 * (written - first)) / (performance.now() - began);
  if (rate < 0.8 * COMMENTS_PER_SECOND) console.log(`Only ${rate.toFixed(1)} comments a second got through.`);
  return result;
}

/** Until the search index and the inboxes have caught up with what was written. */
export async function settled(site: Site) {
  const waiting = `SELECT FROM search_outbox UNION ALL SELECT FROM pgboss.job WHERE name = 'notify' AND state <= 'active' LIMIT 1`;
  while ((await site.sql(waiting)).length > 0) await sleep(100);
}

/** Creating comes last, so that all reads meet the same posts. */
export function workloads({ filed, unfiled, threads, tokens, cookies }: Life) {
  const tool = (name: string, args: (index: number) => object) => ({
    name,
    requests: repeat(filed.length, (n): Request => ({
      path: '/mcp',
      token: nth(tokens, n),
      body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args(n) } },
    })),
  });
  const page = (name: string, request: (index: number) => Request) => ({
    name,
    requests: repeat(threads.length * 4, request),
  });
  const thread = (n: number) => `/posts/${nth(threads, n)}`;
  const twoWords = ({ title }: Report) => (title.match(/\p{L}{4,}/gu) ?? [title]).slice(0, 2).join(' ');
  return [
    tool('post_list', () => ({})),
    tool('comment_list', (n) => ({ post_id: nth(threads, n) })),
    tool('post_search', (n) => ({ query: twoWords(filed[n]) })),
    tool('post_similar', (n) => ({ title: unfiled[n].title })),
    page('board, visitor', () => ({ path: '/' })),
    page('thread, visitor', (n) => ({ path: thread(n) })),
    page('board, member', (n) => ({ path: '/', cookie: nth(cookies, n) })),
    page('thread, member', (n) => ({ path: thread(n), cookie: nth(cookies, n) })),
    tool('post_create', (n) => ({
      ...asPost(unfiled[n], n),
      title: `${unfiled[n].title.slice(0, 170)} COUNTER`,
    })),
  ];
}
