// Imports 10,000 issues beside a running site, kills the import halfway, runs it again and counts.
// With TEST_DATABASE_URL set, the site uses that PostgreSQL server.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { census, completeCensus, importUntil, manyIssues } from '../moving/community/interrupted.js';
import { OwnSite } from '../support/site.js';

const ISSUES = Number(process.argv[2] ?? 10_000);
const PRINT_PEAK_MEMORY =
  "process.on('exit',()=>console.log('Peak MiB:',process.resourceUsage().maxRSS>>10))";

const site = await new OwnSite({}).create();

/** Times the work, and meanwhile how long visitors wait for the list of posts, asked ten times a second. */
async function timed(name: string, work: Promise<unknown>) {
  const [start, waits] = [performance.now(), []];
  const done = work.then(() => true);
  const asking: Promise<unknown>[] = [];
  // A request does not wait for the one before it, or a stall would be counted only once.
  do {
    const asked = performance.now();
    const answer = site.visitor().call('post_list');
    asking.push(answer.then(() => waits.push(Math.round(performance.now() - asked))));
  } while (!(await Promise.race([done, sleep(100, false)])));
  await Promise.all(asking);
  waits.sort((a, b) => a - b);
  const at = (share: number) => waits[Math.ceil(waits.length * share) - 1];
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(
    `${name}: ${seconds} s; ${waits.length} post_list meanwhile: median ${at(0.5)} ms, ` +
      `99th percentile ${at(0.99)} ms (target 500), longest ${at(1)} ms`,
  );
}

try {
  const file = join(site.env.STOA_DATA, 'issues.json');
  writeFileSync(file, JSON.stringify(manyIssues(ISSUES)));

  await timed('Until killed', importUntil(site, file, ISSUES / 2));
  const halfway = await census(site);
  console.log(halfway);
  assert.ok(halfway.posts >= ISSUES / 2 && halfway.posts < ISSUES);

  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(PRINT_PEAK_MEMORY)}`;
  const rerun = site.stoa(['import', 'github', file], { NODE_OPTIONS });
  await timed('Run again', rerun);
  console.log((await rerun).stdout.replace(/^Posts read.*\n/gm, ''), await census(site));
  assert.deepEqual(await census(site), completeCensus(ISSUES));
} finally {
  await site.remove();
}
