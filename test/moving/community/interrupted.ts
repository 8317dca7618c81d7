import { once } from 'node:events';
import { spawnStoa } from '../../support/server.js';
import type { Site } from '../../support/site.js';

export const COMMENTS_EACH = 3;

/** Made-up issues, newest first as `gh` lists them. Each names one that comes later in the file. */
export const manyIssues = (count: number) =>
  Array.from({ length: count }, (_, index) => count - index).map((number) => ({
    number,
    title: `Issue ${number}`,
    body: `${'The export stops after a while and the log shows a timeout. '.repeat(12)}Follows #${Math.ceil(number / 2)}`,
    url: `https://github.com/example/many/issues/${number}`,
    author: { login: `user${number % 500}` },
    createdAt: new Date(Date.UTC(2020, 0, 1, number)).toISOString(),
    labels: [{ name: 'bug' }],
    reactionGroups: [{ content: 'THUMBS_UP', users: { totalCount: number % 7 } }],
    comments: Array.from({ length: COMMENTS_EACH }, (_, index) => ({
      id: `IC_${number}_${index}`,
      author: { login: `user${(number + index) % 700}` },
      body: `Comment ${index}: it happens here too, on the version before as well.`,
    })),
  }));

/** Kills the import once it reports this many posts. */
export async function importUntil(site: Site, file: string, posts: number) {
  const run = spawnStoa(['import', 'github', file], { ...site.env, LANG: 'en' });
  const reached = () =>
    [...run.stdout.matchAll(/Posts read: (\d+)/g)].some(([, read]) => Number(read) >= posts);
  while (!reached() && run.child.exitCode === null)
    await Promise.race([once(run.child.stdout, 'data'), run.exited]);
  run.child.kill('SIGKILL');
  await run.exited;
}

export async function census(site: Site) {
  const [counts] = await site.sql(`
    SELECT count(*)::int AS posts, count(DISTINCT title)::int AS titles,
      (SELECT count(*)::int FROM comments) AS comments,
      (SELECT count(DISTINCT (post_id, body))::int FROM comments) AS distinct_comments,
      sum(comment_count)::int AS counted_comments,
      (SELECT count(*)::int FROM posts p JOIN posts named ON named.id = substring(p.body FROM 'Follows #(\\d+)$')::int
        WHERE substr(named.title, 7)::int = (substr(p.title, 7)::int + 1) / 2) AS right_links
    FROM posts`);
  return counts;
}

export function completeCensus(issues: number) {
  const comments = issues * COMMENTS_EACH;
  return {
    posts: issues,
    titles: issues,
    comments,
    distinct_comments: comments,
    counted_comments: comments,
    right_links: issues,
  };
}
