// Each manual on a site of its own: how many answers the reply holds, and whether `answered` tells the manuals apart.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onEachEngine } from '../search-engines.js';
import { importPages, linesOf } from './sets.js';

const mean = (values: (number | boolean)[]) =>
  +(values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length).toFixed(3);

export async function measureManuals(data: string, embedded?: boolean) {
  const { found } = await import(pathToFileURL(join(data, 'answers/score.mjs')).href);
  const sets = readdirSync(join(data, 'answers'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name, folder: join(data, 'answers', name) }))
    .map((set) => ({ ...set, questions: linesOf(set.folder, 'questions') }));

  await onEachEngine({
    sites: sets.length,
    embedded,
    engines: ['postgres'],
    async seed(site, index) {
      await importPages(site, linesOf(sets[index].folder, 'pages'));
      return (await site.member()).agent();
    },
    async measure(_, sites) {
      const table = {};
      for (const [index, { name, questions }] of sets.entries()) {
        const ask = async (asked: { question: string }[]) => {
          const replies = [];
          for (const { question } of asked)
            replies.push(await sites[index].seeded.call('post_search', { query: question, answers: true }));
          return replies;
        };
        const own = await ask(questions);
        const others = await ask(sets.flatMap((set) => (set.name === name ? [] : set.questions)));
        const within = (characters: number) =>
          mean(
            own.map(({ answers }, at) =>
              found(
                questions[at],
                answers.map(({ slug, text }) => ({ page: slug, text })),
                characters,
              ),
            ),
          );
        table[name] = {
          'within 6,000': within(6000),
          'within 1,500': within(1500),
          answered: mean(own.map(({ answered }) => answered)),
          "others' not answered": mean(others.map(({ answered }) => !answered)),
          'longest result': Math.max(...[...own, ...others].map((reply) => JSON.stringify(reply).length)),
        };
      }
      console.table(table);
    },
  });
}
