// How often post_search has the page that answers a question among its three pages of the manual.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { onEachEngine } from './search-engines.js';

const [file] = process.argv.slice(2);
if (!file) {
  console.error(
    'Usage: npm run bench:own-manual -- FILE\nEach line of FILE is JSON with `en`, `zh` and the slug of a `page`.',
  );
  process.exit(2);
}
const lines = readFileSync(resolve(process.env.INIT_CWD ?? '.', file), 'utf8').split('\n');
const questions = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
const offSubject = JSON.parse(readFileSync(new URL('off-subject-titles.json', import.meta.url), 'utf8'));

await onEachEngine({
  sites: 1,
  engines: ['postgres'],
  seed: async (site) => site.visitor(),
  async measure(_, [{ seeded: visitor }]) {
    const pagesFor = async (query: string) =>
      (await visitor.call('post_search', { query })).docs.map(({ slug }) => slug);
    for (const language of ['en', 'zh']) {
      let [answered, empty] = [0, 0];
      for (const question of questions)
        answered += Number((await pagesFor(question[language])).includes(question.page));
      for (const title of offSubject[language]) empty += Number((await pagesFor(title)).length === 0);
      console.log(
        `${language}: ${answered} of ${questions.length} questions answered; ` +
          `no page for ${empty} of ${offSubject[language].length} titles on other subjects`,
      );
    }
  },
});
