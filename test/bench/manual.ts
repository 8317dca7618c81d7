// What the manual costs as it grows: an import, a start with nothing changed, and reading.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OwnSite } from '../support/site.js';

const BODY =
  `## Steps\n\n${'Read [the first page](page-0.md), then run `stoa serve`. '.repeat(12)}\n\n`.repeat(6);

async function milliseconds(work: () => Promise<unknown>, runs = 1) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(times.sort((a, b) => a - b)[runs >> 1]);
}

async function measure(pages: number) {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-bench-docs-'));
  const site = await new OwnSite({}).create({ env: { STOA_MANUAL_FOLDER: folder } });
  try {
    for (const locale of ['en', 'zh']) {
      mkdirSync(join(folder, locale, 'guide'), { recursive: true });
      for (let n = 0; n < pages; n++)
        writeFileSync(join(folder, locale, `guide/page-${n}.md`), `# Page ${n}\n\n${BODY}`);
    }
    const start = async () => {
      await site.stop();
      return milliseconds(() => site.start());
    };
    const read = (path: string) =>
      milliseconds(async () => {
        const response = await site.visitor().fetch(path);
        if (!response.ok) throw new Error(`${path} answered ${response.status}`);
        await response.text();
      }, 51);
    return {
      files: 2 * pages,
      'start, all new': await start(),
      'start, unchanged': await start(),
      doc_detail: await read('/api/v1/docs/pages/guide/page-0'),
      'page as HTML': await read('/docs/guide/page-0'),
      'reference as HTML': await read('/docs/reference/mcp'),
    };
  } finally {
    await site.remove();
    rmSync(folder, { recursive: true });
  }
}

console.log('Milliseconds. Reads are medians of 51.');
console.table([await measure(1), await measure(50), await measure(500)]);
