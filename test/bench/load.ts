// Requests a second on a living site, first on a server with Meilisearch and then on the embedded default, whose
// memory and start are measured too.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createStorage, freePort, SETUP_CODE } from '../support/server.js';
import { OwnSite, type Site } from '../support/site.js';
import { readSet } from './duplicate-set.js';
import { populate, settled, whileCommenting, workloads, type Life } from './living-site.js';
import { withProductionSite } from './production-site.js';
import { load } from './wrk.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '4' },
    only: { type: 'string', default: '' },
    posts: { type: 'string', default: '3000' },
  },
});
if (!positionals[0]) throw new Error('Name a folder of real reports: npm run bench -- DIR');
const SECONDS = Number(options.seconds);
const POSTS_PER_THREAD = 15;
// V8 needs a while to compile a request’s code.
const WARMING_SECONDS = 6;
const STARTS = 3;

const median = <T>(sorted: T[]) => sorted[sorted.length >> 1];

/** Resident memory of the server and of every process that it started, in MiB, the server's first. */
function memoryOf(site: OwnSite) {
  const processes = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const family = processes.filter(([pid]) => pid === site.process.child.pid);
  for (const [parent] of family) family.push(...processes.filter(([, ppid]) => ppid === parent));
  return family.map(([, , kibibytes]) => Math.round(kibibytes / 1024));
}

async function measureThroughput(site: OwnSite, life: Life) {
  const table = {};
  for (const { name, requests } of workloads(life).filter(({ name }) => name.includes(options.only))) {
    const press = (seconds: number) => whileCommenting(site, life, () => load(site.url, requests, seconds));
    const warming = await press(WARMING_SECONDS);
    requests.push(...requests.splice(0, warming.requests % requests.length));
    const { perSecond, p50, p99 } = await press(SECONDS);
    table[name] = {
      'per second': Math.round(perSecond),
      'p50 ms': Math.round(p50),
      'p99 ms': Math.round(p99),
      MiB: memoryOf(site).join(' + '),
    };
  }
  console.table(table);
}

async function succeed(site: Site, args: string[]) {
  const { code, stderr } = await site.stoa(args);
  if (code !== 0) throw new Error(stderr);
}

async function measureEmbedded(site: OwnSite, life: Life) {
  await site.start();
  await site.sql('VACUUM ANALYZE');
  await site.stop();
  const starts = [];
  while (starts.length < STARTS) {
    await site.stop();
    const began = performance.now();
    await site.start();
    starts.push(Math.round(performance.now() - began));
  }
  console.log(`The embedded default starts again in ${median(starts.sort((a, b) => a - b))} ms (${starts}).`);
  await measureThroughput(site, life);
}

const storage = await createStorage({ server: '' });
const embedded = new OwnSite({
  ...storage.env,
  PORT: String(await freePort()),
  STOA_SETUP_CODE: SETUP_CODE,
  STOA_RATE_LIMITS: 'off',
});
const backup = join(storage.env.STOA_DATA, 'site.backup');
try {
  let life: Life;
  await withProductionSite(async (site) => {
    const posts = Number(options.posts);
    const threads = Math.ceil(posts / POSTS_PER_THREAD);
    life = await populate(site, readSet(positionals[0]).posts, { posts, threads });
    await succeed(site, ['backup', backup]);
    await settled(site);
    await measureThroughput(site, life);
  });
  await succeed(embedded, ['restore', backup]);
  await measureEmbedded(embedded, life);
} finally {
  await embedded.stop();
  await storage.remove();
}
