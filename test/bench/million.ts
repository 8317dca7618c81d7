// The median time of each list and detail call at 10,000 posts and at 1,000,000, on two sites side by side.
// It does so with one space, and then with 200. `--only one` or `--only spaces` runs one of the two.
import { parseArgs } from 'node:util';
import { startPostgres } from '../support/postgres.js';
import { OwnSite } from '../support/site.js';
import { seedLargeSite } from './large-site.js';
import { callsInSpaces } from './many-spaces.js';

const { values: options } = parseArgs({
  options: { posts: { type: 'string', default: '1000000' }, only: { type: 'string' } },
});
const SIZES = [10_000, Number(options.posts)];
const ROUNDS = 100;

async function callsOn(site: OwnSite, posts: number) {
  const { member, admin, long, short, share } = await seedLargeSite(site, posts);
  const middle = async (query: string) => Object.values((await site.sql(query))[0]);
  const cursor = (...values: unknown[]) => Buffer.from(JSON.stringify(values)).toString('base64url');
  const [active, created] = await middle(
    `SELECT last_activity_at, created_at FROM posts WHERE id = ${short}`,
  );
  const [lastComment] = await middle(`SELECT max(id) - 30 FROM comments WHERE post_id = ${long}`);
  const [lately] = await middle(
    `SELECT max(last_activity_at) - interval '1 day' FROM posts WHERE id <> ${share}`,
  );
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
    'post_list, updated_since, new': tool('post_list', { updated_since: lately, sort: 'new' }),
    'post_list, oldest': tool('post_list', { sort: 'oldest' }),
    'post_list, brief': tool('post_list', { brief: true }),
    'post_list, two rare statuses': tool('post_list', { statuses: ['planned', 'declined'] }),
    'post_list, two tags': tool('post_list', { tags: ['area-3', 'docs'] }),
    'post_list, without tags': tool('post_list', { without_tags: ['area-3', 'docs'] }),
    'post_list, untagged': tool('post_list', { untagged: true }),
    'post_list, an author, top': tool('post_list', { author: member.username, sort: 'top' }),
    'post_list, an assignee': tool('post_list', { assignee: admin.username }),
    'post_list, no assignee': tool('post_list', { assignee: 'none' }),
    'post_list, a rare priority': tool('post_list', { priority: 'urgent' }),
    'post_list, the oldest milestone': tool('post_list', { milestone: 'v1' }),
    'post_list, not triaged': tool('post_list', { triaged: false }),
    'post_list, needs_info': tool('post_list', { needs_info: true }),
    'post_list, needs_reply, oldest': tool('post_list', { needs_reply: true, sort: 'oldest' }),
    triage_queue: page('/api/v1/triage/queue', admin),
    'milestone page': page('/milestones/v1'),
    post_my_list: tool('post_my_list'),
    my_reactions: tool('my_reactions'),
    my_reports: tool('my_reports'),
    post_detail: tool('post_detail', { post_id: long }),
    workflow_share_detail: tool('workflow_share_detail', { post_id: share }),
    doc_navigation: tool('doc_navigation'),
    doc_detail: tool('doc_detail', { slug: 'start/faq' }),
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
    'feed, long thread': page(`/posts/${long}/feed.xml`),
    'board page, own posts': page('/?mine=posts', member),
    'board page, own posts, top': page('/?mine=posts&sort=top', member),
    'board page, supported': page('/?mine=support', member),
    'profile page, comments': page(`/u/${member.username}?show=comments`),
    'inbox page': page('/notifications', member),
    'report queue page': page('/moderation', admin),
    'audit log page': page('/moderation/audit', admin),
    'members page': page('/moderation/members', admin),
    'member’s record page': page(`/moderation/members/${member.id}`, admin),
    'tags page': page('/admin/tags', admin),
    'charts page': page('/admin', admin),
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

async function compare(seed: typeof callsInSpaces) {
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
  }
}

try {
  if (options.only !== 'spaces') await compare(callsOn);
  if (options.only !== 'one') await compare(callsInSpaces);
} finally {
  await postgres.remove();
}
