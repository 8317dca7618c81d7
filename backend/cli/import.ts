import { Command, InvalidArgumentError, Option } from 'commander';
import type { Format, ReadOptions } from '../features/moving/index.js';
import type { PostKind } from '../features/forum/posts/index.js';
import { OperatorError } from '../platform/operator-error.js';
import { withApp } from './with-app.js';

interface Options extends ReadOptions {
  dryRun?: boolean;
  keepNumbers?: boolean;
  fetchFiles?: boolean;
  repo?: string;
  apiUrl?: string;
  site?: string;
}

async function runImport(format: Format, paths: string[], options: Options): Promise<void> {
  const { repo, site, space, dryRun = false, keepNumbers, fetchFiles } = options;
  if (Boolean(repo ?? site) === paths.length > 0)
    throw new OperatorError(
      `Give either files or ${format === 'github' ? '--repo OWNER/NAME' : '--site URL'}.`,
    );
  const {
    ConsoleReporter,
    importOf,
    importOfForum,
    importOfRepository,
    ImportRun,
    isPrivateSpace,
    Unreadable,
  } = await import('../features/moving/index.js');
  const { SOURCE_LOCALE, toLocale } = await import('../platform/i18n.js');
  const reporter = new ConsoleReporter(toLocale(process.env.LANG) ?? SOURCE_LOCALE);
  const token = (process.env.GITHUB_TOKEN ?? process.env.GH_TOKEN)?.trim();
  const [apiKey, apiUsername] = [
    process.env.DISCOURSE_API_KEY?.trim(),
    process.env.DISCOURSE_API_USERNAME?.trim(),
  ];
  const tell = reporter.tell.bind(reporter);
  const tally = await withApp(async (context) => {
    const publishPrivate = Boolean(options.publishPrivate) || (await isPrivateSpace(context, space));
    const source = site
      ? importOfForum(context, { ...options, site, apiKey, apiUsername }, tell)
      : repo
        ? importOfRepository(context, { ...options, publishPrivate, repo, token }, tell)
        : importOf(format, paths, { ...options, publishPrivate });
    return new ImportRun(context, { ...source, space, dryRun, keepNumbers, fetchFiles, reporter }).finish();
  }).catch((error: unknown) => {
    throw error instanceof Unreadable ? new OperatorError(reporter.say(error.key, error.values)) : error;
  });
  reporter.conclude(tally, dryRun);
  if (reporter.faults > 0 || reporter.hasQuestions) process.exitCode = 1;
}

/** An option's value as `normalize` gives it, which throws for a wrong one. */
const checked = (normalize: (value: string) => string, example: string) => (value: string) => {
  try {
    return normalize(value);
  } catch {
    throw new InvalidArgumentError(`Give one such as ${example}.`);
  }
};

const encoding = checked((label) => new TextDecoder(label).encoding, 'utf-16, gbk or windows-1252');
const zone = checked(
  (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
  'Asia/Shanghai',
);
const address = checked(
  (url) => new URL(new URL(url).pathname, new URL(url).origin).href.replace(/\/$/, ''),
  'https://forum.example.com',
);
function repository(value: string): string {
  const name = /^(?:https:\/\/github\.com\/)?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(value)?.[1];
  if (!name) throw new InvalidArgumentError('Give it as OWNER/NAME.');
  return name;
}

const KINDS: PostKind[] = ['bug', 'feature', 'question', 'discussion', 'announcement'];

export const importCommand = new Command('import').description("bring a community's posts from another site");

function addFormat(format: Format, argument: string, description: string): Command {
  return importCommand
    .command(`${format} ${argument}`)
    .description(description)
    .option('--dry-run', 'read and check everything, and write nothing')
    .option('--space <slug>', 'put the posts into this space')
    .option('--keep-numbers', 'give each post its old number, on a site with no posts')
    .option('--assume-public', 'also bring what the export does not show to be public')
    .option('--fetch-files', 'copy screenshots and attachments from the old site')
    .addOption(new Option('--kind <kind>', 'for posts whose kind the export does not tell').choices(KINDS))
    .option('--encoding <name>', 'how the text is encoded', encoding, 'utf-8')
    .option('--timezone <zone>', 'the zone of times that name none', zone, 'UTC')
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']))
    .action((paths: string[], options: Options) => runImport(format, paths, options));
}

addFormat('github', '[file...]', "issues and discussions from GitHub's API, or issues as JSON")
  .option('--repo <owner/name>', 'read this repository through the API, with GITHUB_TOKEN', repository)
  .addOption(
    new Option('--api-url <address>', "the API's address, on GitHub Enterprise")
      .env('GITHUB_API_URL')
      .argParser(address),
  )
  .option('--publish-private', 'import a private repository although this site is public')
  .option('--url <address>', "the repository's address, for files that do not hold it", address);
addFormat('discourse', '[dir...]', "a whole forum from Discourse's API, or a folder of topics as JSON")
  .option(
    '--site <address>',
    'read this forum through the API, with DISCOURSE_API_KEY and DISCOURSE_API_USERNAME',
    address,
  )
  .option('--publish-private', 'import a forum that asks its readers to sign in although this site is public')
  .option('--url <address>', "the old forum's address, for the links and images in files", address);
addFormat('csv', '<file...>', 'a table with a row for each post, such as an export of Jira or Bugzilla')
  .option('--url <address>', "the old tracker's address, for the link to each post's origin", address)
  .addOption(new Option('--markup <name>', 'how the texts are written').choices(['markdown', 'jira']));
