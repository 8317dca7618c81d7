import { mkdir, realpath } from 'node:fs/promises';
import { Command } from 'commander';
import type { ImportOptions, Report } from '../features/moving/index.js';
import { loadConfig } from '../platform/config/index.js';
import { messageOf, OperatorError } from '../platform/operator-error.js';
import { withApp } from './with-app.js';

function refuseFolder(error: unknown): never {
  throw new OperatorError(`Cannot use that folder. ${messageOf(error)}`);
}

const folderAt = (given: string): Promise<string> => realpath(given).catch(refuseFolder);

async function languageNamed(tag: string): Promise<string> {
  const { languageOf } = await import('../features/documents/manual/index.js');
  const language = languageOf(tag);
  if (!language)
    throw new OperatorError(`--locale takes a language’s tag, such as en, zh or pt-BR. "${tag}" is none.`);
  return language;
}

const resolved = async (options: ImportOptions): Promise<ImportOptions> => ({
  ...options,
  locale: options.locale && (await languageNamed(options.locale)),
  root: options.root && (await folderAt(options.root)),
});

async function print(report: Report, withTotals: boolean): Promise<void> {
  const { describeReport } = await import('../features/moving/index.js');
  const { folder, findings } = report;
  const isEmpty = folder?.pages.length === 0 && folder.manifest.sections.length === 0;
  if (!isEmpty || findings.length > 0) console.log(describeReport(report, withTotals).join('\n'));
  if (isEmpty) throw new OperatorError(`There is no Markdown file to load in ${folder.disk.folder}.`);
  if (findings.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1;
}

async function importDocs(given: string, written: ImportOptions): Promise<void> {
  const [folder, options] = [await folderAt(given), await resolved(written)];
  const { importFolder } = await import('../features/moving/index.js');
  await print(await withApp((context) => importFolder(context, folder, options)), true);
}

async function checkDocs(given: string | undefined, options: ImportOptions): Promise<void> {
  const { checkFolder, checkManual } = await import('../features/moving/index.js');
  const report = given
    ? await checkFolder(loadConfig().limits, await folderAt(given), await resolved(options))
    : await withApp(checkManual);
  await print(report, false);
  if (report.losses.length > 0) process.exitCode = 1;
}

async function exportDocs(given: string, { manual }: { manual?: string }): Promise<void> {
  await mkdir(given, { recursive: true }).catch(refuseFolder);
  const folder = await folderAt(given);
  const { exportFolder } = await import('../features/documents/manual/index.js');
  const { files, others } = await withApp((context) => exportFolder(context, folder, manual));
  console.log(`Files written to ${folder}: ${files}`);
  if (others.length > 0) console.log(`Other manuals, each exported with --manual: ${others.join(', ')}`);
}

export const docsCommand = new Command('docs').description('move the manual between the site and a folder');

const readingAFolder = (command: string): Command =>
  docsCommand
    .command(command)
    .option('--locale <locale>', 'the language of files that name none')
    .option('--assume-public', 'also take pages that the old site does not list, or may not publish')
    .option('--root <dir>', 'let pages use pictures and included files from anywhere below this folder');

readingAFolder('import <dir>')
  .description('load a Docusaurus, VitePress or MkDocs site, or a folder of Markdown files, into the manual')
  .option('--manual <key>', 'load it as a manual of its own, at /docs/<key>/')
  .option('--title <title>', 'what that manual is called')
  .option('--space <slug>', 'let only the readers of this space know of that manual')
  .option('--release <name>', 'load it as this release of the manual')
  .option('--current', 'make that release the current one')
  .option('--force', 'also replace pages that were edited in Stoa, or that another site brought')
  .option('--fetch-files', 'copy pictures from other sites')
  .action(importDocs);

readingAFolder('check [dir]')
  .description('name the dead links, missing pictures and unshown markup of the manual, or of a folder')
  .action(checkDocs);

docsCommand
  .command('export <dir>')
  .description('write a manual with its releases to a folder')
  .option('--manual <key>', 'another manual than the main one')
  .action(exportDocs);
