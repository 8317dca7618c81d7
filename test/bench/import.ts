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

/** Times the work, and meanwhile how long a visitor waits for the list of posts. */
async function timed(name: string, work: Promise<unknown>) {
  const [start, waits] = [performance.now(), []];
  const done = work.then(() => true);
  do {
    const asked = performance.now();
    await site.visitor().call('post_list');
    waits.push(Math.round(performance.now() - asked));
  } while (!(await Promise.race([done, sleep(250, false)])));
  waits.sort((a, b) => a - b);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(
    `${name}: ${seconds} s; post_list meanwhile: median ${waits[waits.length >> 1]} ms, longest ${waits.at(-1)} ms`,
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
