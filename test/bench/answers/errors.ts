// Two manuals and three trackers on one site: for how many quoted errors the first passage is the fix.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { onEachEngine } from '../search-engines.js';
import { run, scratch } from './sets.js';

const REST = 'github-rest-secp256k1';
const MANUALS = ['docs-docusaurus-wails', 'docs-mkdocs-kube-ovn'];
const TRACKERS = ['github-gh-bc', 'github-gh-secp256k1'];

const readJson = (path: string | URL) => JSON.parse(readFileSync(path, 'utf8'));
const letters = (text: string) => text.replace(/\P{L}/gu, '');

function lineWith(text: string, at: string) {
  const line = text.split('\n').find((each) => each.includes(at));
  if (!line) throw new Error(`No line has "${at}"`);
  return line;
}

function issueOf(set: string, number: number) {
  const file = set === REST ? join(REST, 'issues.json') : `${set}.json`;
  const issue = readJson(join(scratch, file)).find((each) => each.number === number);
  if (set !== REST) return issue;
  const comments = readJson(join(scratch, REST, 'comments.json'));
  return { ...issue, comments: comments.filter(({ issue_url }) => issue_url.endsWith(`/${number}`)) };
}

function labelled() {
  const { threads, pages } = readJson(new URL('errors.json', import.meta.url));
  return [
    ...threads.map(({ set, number, at, comments }) => {
      const issue = issueOf(set, number);
      // An import rewrites names and links, so a comment is known by its longest line without them.
      const marks = comments.map(
        (place: number) =>
          issue.comments[place].body
            .split(/\n|@\S+|\S*(?:https?:|#\d)\S*/)
            .map(letters)
            .sort((a, b) => b.length - a.length)[0],
      );
      const isFix = ({ text, title }) =>
        title === issue.title.trim() && marks.some((mark: string) => letters(text).includes(mark));
      return { name: `${set} #${number}`, error: lineWith(issue.body, at), isFix };
    }),
    ...pages.map(({ set, file, at, word }) => ({
      name: `${file}: ${at}`,
      error: lineWith(readFileSync(join(scratch, set, 'docs', file), 'utf8'), at),
      isFix: ({ text, slug }) => slug?.endsWith(file.split('.')[0]) && text.includes(word),
    })),
  ];
}

export async function measureErrors(data: string, embedded?: boolean) {
  for (const set of [...MANUALS, REST])
    execFileSync('tar', ['xzf', join(data, `real/${set}.tar.gz`), '-C', scratch]);
  for (const set of TRACKERS)
    writeFileSync(join(scratch, `${set}.json`), gunzipSync(readFileSync(join(data, `real/${set}.json.gz`))));
  const errors = labelled();

  await onEachEngine({
    sites: 1,
    embedded,
    engines: ['postgres'],
    async seed(site) {
      for (const set of MANUALS) await run(site, 'docs', 'import', join(scratch, set));
      for (const set of TRACKERS) await run(site, 'import', 'github', join(scratch, `${set}.json`));
      await run(
        site,
        'import',
        'github',
        ...['issues', 'comments'].map((name) => join(scratch, REST, `${name}.json`)),
      );
      return (await site.member()).agent();
    },
    async measure(_, [{ seeded: agent }]) {
      let [fixed, answered] = [0, 0];
      for (const { name, error, isFix } of errors) {
        const reply = await agent.call('post_search', { query: error, answers: true });
        const [first] = reply.answers;
        answered += Number(reply.answered);
        if (first && isFix(first)) fixed++;
        else
          console.log(`Missed ${name}. First: ${first?.title}: ${JSON.stringify(first?.text.slice(0, 100))}`);
      }
      console.log(
        `The first passage holds the fix for ${fixed} of ${errors.length} errors (model-labelled); ${answered} count as answered.`,
      );
    },
  });
}
