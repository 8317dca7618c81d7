// What the manual costs as it grows: an import, a start with nothing changed, and reading.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { OwnSite } from '../support/site.js';

const SIZES = [100, 5000];
const READS = 101;
const BODY =
  `## Steps\n\n${'Read [the first page](/guide/page-0.md), then run `stoa serve`. '.repeat(12)}\n\n`.repeat(
    6,
  );

/** Half of the pages lie in one flat folder, and the others in groups of sections. */
const slugOf = (n: number) => (n % 2 === 0 ? `guide/page-${n}` : `part-${n % 20}/group-${n % 7}/page-${n}`);

const PATHS = {
  'page in a long list': `/docs/${slugOf(50)}`,
  'page in a group': `/docs/${slugOf(51)}`,
  'front page': '/docs',
  doc_detail: `/api/v1/docs/pages/${slugOf(50)}`,
  doc_navigation: '/api/v1/docs/navigation',
};

async function milliseconds(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function fill(site: OwnSite, folder: string, pages: number) {
  for (let n = 0; n < pages; n++) {
    const file = join(folder, `en/${slugOf(n)}.md`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `# Page ${n}\n\n${BODY}`);
  }
  const load = await milliseconds(async () => {
    const { code, stderr } = await site.stoa(['docs', 'import', folder]);
    if (code !== 0) throw new Error(stderr);
  });
  await site.stop();
  return { pages, import: Math.round(load), start: Math.round(await milliseconds(() => site.start())) };
}

/** The sites answer in turns, so that other work on the machine slows both alike. */
async function read(sites: OwnSite[], path: string) {
  const results = sites.map(() => ({ times: [] as number[], bytes: 0 }));
  for (let run = 0; run < READS; run++) {
    for (const [at, site] of sites.entries()) {
      const time = await milliseconds(async () => {
        const response = await site.visitor().fetch(path);
        if (!response.ok) throw new Error(`${path} answered ${response.status}`);
        results[at].bytes = (await response.arrayBuffer()).byteLength;
      });
      results[at].times.push(time);
    }
  }
  const medians = results.map(({ times }) => times.sort((a, b) => a - b)[READS >> 1]);
  const columns = SIZES.flatMap((size, at) => [
    [`ms at ${size}`, Number(medians[at].toFixed(1))],
    [`KB at ${size}`, Math.round(results[at].bytes / 1000)],
  ]);
  return { ...Object.fromEntries(columns), ratio: Number((medians[1] / medians[0]).toFixed(2)) };
}

const root = mkdtempSync(join(tmpdir(), 'stoa-bench-docs-'));
const sites: OwnSite[] = [];
try {
  const loads = [];
  for (const size of SIZES) {
    const site = await new OwnSite({}).create({});
    sites.push(site);
    loads.push(await fill(site, join(root, String(size)), size));
  }
  console.log('Milliseconds. Stoa’s own pages are there too.');
  console.table(loads);
  const rows = {};
  for (const [name, path] of Object.entries(PATHS)) rows[name] = await read(sites, path);
  console.log(`Medians of ${READS}, and sizes before compression.`);
  console.table(rows);
} finally {
  for (const site of sites) await site.remove();
  rmSync(root, { recursive: true });
}
