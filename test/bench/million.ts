// The median time of each list and detail call at 10,000 posts and at 1,000,000, on two sites side by side.
import { parseArgs } from 'node:util';
import { startPostgres } from '../support/postgres.js';
import { OwnSite } from '../support/site.js';
import { sampleText } from './sample-text.js';

const { values: options } = parseArgs({ options: { posts: { type: 'string', default: '1000000' } } });
const SIZES = [10_000, Number(options.posts)];
const BATCH = 100_000;
const ROUNDS = 150;
const text = sampleText(2);

// Rows are written straight to the tables, as filing a million posts one by one would take hours.
// A hash of the number spreads authors, kinds, tags and times. One tag and one status are rare.
const POSTS = `
  INSERT INTO posts (kind, title, body, tags, status, author_id, created_at, last_activity_at)
  SELECT (ARRAY['bug', 'bug', 'feature', 'question', 'discussion'])[1 + h % 5], ($3::text[])[1 + n % 500], ($4::text[])[1 + h % 500],
    ARRAY[CASE WHEN n % 400 = 0 THEN 'rare' ELSE 'area-' || h % 19 END],
    CASE WHEN n % 401 = 0 THEN 'planned' ELSE (ARRAY['open', 'open', 'resolved'])[1 + h % 3] END,
    1 + h % 97, '2020-01-01'::timestamptz + n * interval '1 minute', '2020-01-01'::timestamptz + (n + h % 5000) * interval '1 minute'
  FROM generate_series($1::int, $2::int) n, LATERAL (SELECT abs(hashint4(n) / 2) AS h) hashed`;

async function seed(site: OwnSite, posts: number) {
  const member = await site.member();
  await site.sql(
    `INSERT INTO users (username, kind) SELECT 'sample-' || n, 'sample' FROM generate_series(1, 1000) n`,
  );
  const samples = Array.from({ length: 500 }, text.post);
  for (let done = 0; done < posts; done += BATCH) {
    await site.sql(POSTS, [
      done + 1,
      Math.min(posts, done + BATCH),
      samples.map(({ title }) => title),
      samples.map(({ body }) => body),
    ]);
  }
  // A thread of a hundredth of the posts, so 10,000 comments on the large site; and 20 under one post in 50.
  const [long, short] = [posts / 2 + 1, posts / 2];
  const comments = 'INSERT INTO comments (post_id, body, author_id) SELECT post, $1, 1 + n % 1000 FROM';
  await site.sql(`${comments} generate_series(50, ${posts}, 50) post, generate_series(1, 20) n`, [
    text.comment(),
  ]);
  await site.sql(`${comments} (VALUES (${long})) thread (post), generate_series(1, ${posts / 100}) n`, [
    text.comment(),
  ]);
  await site.sql(`
    INSERT INTO post_reactions (post_id, user_id, reaction)
    SELECT post, n, 'support' FROM generate_series(25, ${posts}, 25) post, generate_series(1, 1 + post % 7) n`);
  await site.sql('VACUUM ANALYZE');

  const middle = async (query: string) => Object.values((await site.sql(query))[0]);
  const cursor = (...values: unknown[]) => Buffer.from(JSON.stringify(values)).toString('base64url');
  const [active, created] = await middle(
    `SELECT last_activity_at, created_at FROM posts WHERE id = ${short}`,
  );
  const [lastComment] = await middle(`SELECT max(id) - 30 FROM comments WHERE post_id = ${long}`);
  const [lately] = await middle(`SELECT max(last_activity_at) - interval '1 day' FROM posts`);
  const script = site.script(await member.token());
  const tool =
    (name: string, args = {}) =>
    () =>
      script.fetch('/mcp', {
        method: 'POST',
        body: JSON.stringify({
          jsonrpc: '2.0',
          id: 1,
          method: 'tools/call',
          params: { name, arguments: args },
        }),
      });
  const page =
    (path: string, reader = site.visitor()) =>
    () =>
      reader.fetch(path);

  return {
    post_list: tool('post_list'),
    'post_list, new': tool('post_list', { sort: 'new' }),
    'post_list, top': tool('post_list', { sort: 'top' }),
    'post_list, halfway down': tool('post_list', { cursor: cursor('active', active, short) }),
    'post_list, new, halfway down': tool('post_list', { sort: 'new', cursor: cursor('new', created, short) }),
    'post_list, top, halfway down': tool('post_list', { sort: 'top', cursor: cursor('top', 0, short) }),
    'post_list, a kind': tool('post_list', { kind: 'question' }),
    'post_list, a kind with no posts': tool('post_list', { kind: 'announcement' }),
    'post_list, a rare status, top': tool('post_list', { status: 'planned', sort: 'top' }),
    'post_list, a common tag': tool('post_list', { tag: 'area-3' }),
    'post_list, a rare tag, new': tool('post_list', { tag: 'rare', sort: 'new' }),
    'post_list, kind, status and tag': tool('post_list', { kind: 'bug', status: 'open', tag: 'area-3' }),
    'post_list, unanswered': tool('post_list', { unanswered: true }),
    'post_list, updated_since': tool('post_list', { updated_since: lately }),
    'post_list, updated_since, top': tool('post_list', { updated_since: lately, sort: 'top' }),
    post_my_list: tool('post_my_list'),
    my_reactions: tool('my_reactions'),
    my_reports: tool('my_reports'),
    post_detail: tool('post_detail', { post_id: long }),
    'comment_list, 20 comments': tool('comment_list', { post_id: short }),
    'comment_list, long thread': tool('comment_list', { post_id: long }),
    'comment_list, end of long thread': tool('comment_list', {
      post_id: long,
      cursor: cursor('comments', lastComment),
    }),
    'board page': page('/'),
    'board page, signed in': page('/', member),
    'roadmap page': page('/roadmap'),
    'profile page': page(`/u/${member.username}`),
    'post page, long thread': page(`/posts/${long}`),
    'post page, end of long thread': page(`/posts/${long}?comment=${lastComment}`, member),
    feed: page('/feed.xml'),
  };
}

async function timed(send: () => Promise<Response>) {
  const started = performance.now();
  const response = await send();
  const body = await response.text();
  if (response.status !== 200 || body.includes('"isError":true'))
    throw new Error(`${response.url}: ${response.status} ${body.slice(0, 300)}`);
  return performance.now() - started;
}

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

const postgres = await startPostgres();
const sites = SIZES.map(() => new OwnSite({}));
try {
  const calls = [];
  for (const [index, site] of sites.entries())
    calls.push(await seed(await site.create({ server: postgres.url }), SIZES[index]));

  const table = {};
  for (const name of Object.keys(calls[0])) {
    // The two sites take turns, so that both meet the same machine.
    const times: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++)
      for (const site of [0, 1]) times[site].push(await timed(calls[site][name]));
    const [small, large] = times.map(median);
    table[name] = {
      [`ms at ${SIZES[0]}`]: +small.toFixed(2),
      [`ms at ${SIZES[1]}`]: +large.toFixed(2),
      ratio: +(large / small).toFixed(2),
    };
  }
  console.table(table);
} finally {
  for (const site of sites) await site.remove();
  await postgres.remove();
}
