// The median time of post_search with and without answers, on a site and on one of a tenth its size.
import { join } from 'node:path';
import { readSet } from '../duplicate-set.js';
import { onEachEngine } from '../search-engines.js';
import { importPages, linesOf, run } from './sets.js';

const BATCH = 1000;
const ROUNDS = 60;
const LONGEST_QUERY = 10_000;

/** Real pages and reports are filed over and over: the hard case, in which every word grows common with the site. */
export async function measureSpeed(data: string, size: { pages: number; posts: number }, embedded?: boolean) {
  const folders = ['tv', 'openroad'].map((name) => join(data, 'answers', name));
  const pages = folders.flatMap((folder) => linesOf(folder, 'pages'));
  const [short, long] = folders.map((folder) => linesOf(folder, 'questions').map(({ question }) => question));
  const { posts, queries } = readSet(join(data, 'duplicates/dev-en'));
  const logs = queries.map(({ body }) => body).filter((body) => /Exception: /.test(body));
  const ASKED = {
    'a short question': short,
    'a long question': long,
    "a report's title": queries.map(({ title }) => title),
    'a log of 10,000 characters': logs.map((_, at) =>
      [...logs.slice(at), ...logs].join('\n').slice(0, LONGEST_QUERY).toWellFormed(),
    ),
  };

  await onEachEngine({
    sites: 2,
    embedded,
    engines: ['postgres'],
    async seed(site, index) {
      const share = index === 0 ? 0.1 : 1;
      const member = await site.member();
      for (let done = 0; done < share * size.posts; done += BATCH) {
        const batch = Array.from(
          { length: Math.min(BATCH, share * size.posts - done) },
          (_, n) => posts[(done + n) % posts.length],
        );
        await site.sql(
          `INSERT INTO posts (kind, author_id, title, body) SELECT 'bug', $1, * FROM unnest($2::text[], $3::text[])`,
          [member.id, batch.map(({ title }) => title), batch.map(({ body }) => body)],
        );
      }
      await run(site, 'reindex');
      const copies = Array.from({ length: share * size.pages }, (_, n) => pages[(n * 7) % pages.length]);
      await importPages(
        site,
        copies.map(({ slug, body }, n) => ({ slug: `part-${n % 50}/${slug}-${n}`, body })),
      );
      await site.sql('VACUUM ANALYZE');
      return member.agent();
    },
    async measure(_, sites) {
      const table = {};
      for (const [label, asked] of Object.entries(ASKED)) {
        const calls = sites.flatMap(({ seeded: agent }) =>
          [false, true].map((answers) => ({ agent, answers, times: [] as number[] })),
        );
        // The calls take turns, so that all meet the same machine.
        for (let round = 0; round < ROUNDS; round++) {
          for (const { agent, answers, times } of calls) {
            const started = performance.now();
            await agent.call('post_search', { query: asked[(round * 7) % asked.length], answers });
            times.push(performance.now() - started);
          }
        }
        const [small, smallAnswers, large, largeAnswers] = calls.map(
          ({ times }) => +times.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(1),
        );
        table[label] = {
          'a tenth, ms': small,
          'a tenth, answers': smallAnswers,
          'whole, ms': large,
          'whole, answers': largeAnswers,
          'with / without': +Math.max(smallAnswers / small, largeAnswers / large).toFixed(2),
          'whole / a tenth': +(largeAnswers / smallAnswers).toFixed(2),
        };
      }
      console.log(`${size.pages} pages and ${size.posts} posts`);
      console.table(table);
    },
  });
}
