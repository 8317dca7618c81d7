// Throughput of the main tools and pages, as shares of the floor. `--soak 10` then keeps up a mixed load for ten minutes.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { freePort } from '../support/server.js';
import type { Site } from '../support/site.js';
import { readMetric, withProductionSite } from './production-site.js';
import { sampleText } from './sample-text.js';
import { CONNECTIONS, load, type Request } from './wrk.js';

const { values: options } = parseArgs({
  options: {
    seconds: { type: 'string', default: '4' },
    only: { type: 'string', default: '' },
    soak: { type: 'string', default: '0' },
  },
});
const SECONDS = Number(options.seconds);
const ROUNDS = 5;
const POSTS = 3000;
const THREADS = 50;
const text = sampleText(1);
const repeat = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

async function seed(site: Site) {
  const members = await Promise.all(repeat(CONNECTIONS, () => site.member()));
  const queue = repeat(POSTS, text.post);
  const posts = [];
  await Promise.all(
    members.map(async (member) => {
      for (let post; (post = queue.pop());) posts.push(await member.call('post_create', post));
    }),
  );
  const threads = posts.slice(0, THREADS).map(({ id }) => id);
  for (let count = 0; count < 20; count++) {
    await Promise.all(
      threads.map((post_id, n) =>
        members[(n + count) % CONNECTIONS].call('comment_create', { post_id, body: text.comment() }),
      ),
    );
  }
  await site.sql('VACUUM ANALYZE');
  return {
    tokens: await Promise.all(members.map((member) => member.token())),
    cookies: members.map(({ cookie }) => cookie),
    threads,
    titles: posts.map(({ title }) => title),
  };
}

function scenarios({ tokens, cookies, threads, titles }: Awaited<ReturnType<typeof seed>>) {
  const tool = (name: string, args: (index: number) => object): Request[] =>
    repeat(POSTS, (n) => ({
      path: '/mcp',
      token: tokens[n % tokens.length],
      body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args(n) } },
    }));
  const twoWords = (n: number) => ({ query: titles[n].split(' ').slice(0, 2).join(' ') });
  const newPost = () => ({ ...text.post(), title: `${text.words(7)} COUNTER` });
  // Creating comes last, so that all reads meet the same 3,000 posts.
  return [
    { name: 'post_list', target: 20, requests: tool('post_list', () => ({})) },
    { name: 'post_detail', requests: tool('post_detail', (n) => ({ post_id: threads[n % THREADS] })) },
    {
      name: 'comment_list',
      target: 15,
      requests: tool('comment_list', (n) => ({ post_id: threads[n % THREADS] })),
    },
    // Meilisearch's answer to a recent query is reused, so searching is measured both ways.
    { name: 'post_search, new queries', target: 6, requests: tool('post_search', twoWords) },
    { name: 'post_search, 200 repeated', target: 6, requests: tool('post_search', (n) => twoWords(n % 200)) },
    { name: 'post_similar', requests: tool('post_similar', (n) => ({ title: titles[n] })) },
    { name: 'board page', target: 12, requests: [{ path: '/' }] },
    { name: 'post page', target: 12, requests: threads.map((id) => ({ path: `/posts/${id}` })) },
    // A member's page is rendered for each request, as is a visitor's whose data has changed.
    { name: 'board page, signed in', requests: cookies.map((cookie) => ({ path: '/', cookie })) },
    {
      name: 'post page, signed in',
      requests: threads.map((id, n) => ({ path: `/posts/${id}`, cookie: cookies[n % cookies.length] })),
    },
    { name: 'post_create', target: 3, requests: tool('post_create', newPost) },
  ];
}

async function startFloor(site: Site) {
  const env = { DATABASE_URL: site.env.DATABASE_URL, PORT: String(await freePort()) };
  const floor = fork(join(import.meta.dirname, 'floor.js'), { env, execArgv: [] });
  await once(floor, 'message');
  return {
    measure: (seconds: number) => load(`http://127.0.0.1:${env.PORT}`, [{ path: '/' }], seconds),
    stop: () => floor.kill(),
  };
}

const mebibytes = async (site: Site) =>
  Math.round((await readMetric(site, 'process_resident_memory_bytes')) / 2 ** 20);
const queries = (site: Site) => readMetric(site, 'stoa_database_queries_total{source="work"}');
const figures = ({ perSecond, p50, p99, bytes, requests }) => ({
  'per second': Math.round(perSecond),
  'p50 ms': Number(p50.toFixed(1)),
  'p99 ms': Number(p99.toFixed(1)),
  KB: Number((bytes / requests / 1000).toFixed(1)),
});

async function indexed(site: Site) {
  while ((await site.sql('SELECT FROM search_outbox LIMIT 1')).length > 0) await sleep(500);
}

await withProductionSite(async (site) => {
  const all = scenarios(await seed(site));
  const floor = await startFloor(site);

  // A shared machine's speed drifts, so the floor and the request take turns.
  async function round(requests: Request[]) {
    await indexed(site);
    const base = await floor.measure(Math.ceil(SECONDS / 2));
    const before = await queries(site);
    const result = await load(site.url, requests, SECONDS);
    // The next round goes on where this one ended.
    requests.push(...requests.splice(0, result.requests % requests.length));
    return {
      base,
      result,
      queries: ((await queries(site)) - before) / result.requests,
      share: Number(((100 * result.perSecond) / base.perSecond).toFixed(1)),
    };
  }

  const table = {};
  try {
    for (const { name, target, requests } of all.filter(({ name }) => name.includes(options.only))) {
      await round(requests);
      const rounds = [];
      while (rounds.length < ROUNDS) rounds.push(await round(requests));
      const median = rounds.sort((a, b) => a.share - b.share)[ROUNDS >> 1];
      table['floor'] ??= figures(median.base);
      table[name] = {
        ...figures(median.result),
        queries: Number(median.queries.toFixed(1)),
        MiB: await mebibytes(site),
        floor: Math.round(median.base.perSecond),
        '% of floor': median.share,
        range: `${rounds[0].share} to ${rounds[ROUNDS - 1].share}`,
        ...(target && { target }),
      };
    }
  } finally {
    floor.stop();
  }
  console.table(table);

  const mixed = repeat(800, (n) => all.map(({ requests }) => requests[n % requests.length])).flat();
  for (let minute = 1; minute <= Number(options.soak); minute++) {
    const { requests } = await load(site.url, mixed, 60);
    console.log(`Minute ${minute} of mixed load: ${requests} requests, ${await mebibytes(site)} MiB`);
  }
});
