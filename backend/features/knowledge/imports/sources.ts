import { buffer } from 'node:stream/consumers';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Context } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { readDocumentFile, type Classification } from '../../documents/store/index.js';
import { ConversionFailure, formatOf, type Conversion } from './convert/conversion.js';
import { Converter } from './convert/converter.js';
import { crawl } from './crawl/crawl.js';
import type { ImportJob } from './job.js';
import { piecesOf, type Origin, type Piece } from './pieces.js';
import { problemOf, type Problem } from './problems.js';

/** One step of a job's progress. */
export interface Step {
  pieces?: Piece[];
  problems?: Problem[];
  /** How many steps are known to follow. */
  remaining?: number;
}

const DEEPEST_FOLDERS = 3;

export async function* stepsOf(context: Context, job: ImportJob): AsyncGenerator<Step> {
  const converter = new Converter(context.config.imports, context.signal);
  try {
    if (job.kind === 'url') yield* pagesOf(context, job, converter);
    else if (job.kind === 'file') yield* partsOf(context, job, converter);
    else yield* oneByOne(await piecesOfText(context, { ...job, text: job.text ?? '', title: job.source }));
  } finally {
    converter.close();
  }
}

/** A text is no larger than a request, so it needs no process of its own. */
export async function piecesOfText(
  { config, locale }: Context,
  {
    text,
    title,
    classification,
  }: { text: string; title?: string | null; classification?: Classification | null },
): Promise<Piece[]> {
  const { splitSource } = await import('./convert/split.js');
  const { frontMatter, body } = readDocumentFile(text);
  const source = title || translate(locale, 'imports:source.text');
  return piecesOf(
    { ...splitSource(body, config.imports), frontMatter },
    { source, title: title || undefined, classification },
  );
}

async function* partsOf({ files }: Context, job: ImportJob, converter: Converter): AsyncGenerator<Step> {
  const source = job.source ?? '';
  const bytes = await buffer(await files.read(job.file_key ?? ''));
  const conversion = await converter.convert({ format: formatOf(source) ?? 'txt', bytes });
  converter.close();
  const pieces = piecesOf(conversion, {
    source,
    ...placeOf(source.replaceAll('\\', '/')),
    classification: job.classification,
  });
  yield* oneByOne(pieces, warningsOf(conversion));
}

function oneByOne(pieces: Piece[], problems: Problem[] = []): Step[] {
  if (pieces.length === 0) throw new ConversionFailure('empty');
  return pieces.map((piece, index) => ({
    pieces: [piece],
    problems: index === 0 ? problems : [],
    remaining: pieces.length - index - 1,
  }));
}

async function* pagesOf(context: Context, job: ImportJob, converter: Converter): AsyncGenerator<Step> {
  let hasText = false;
  for await (const step of crawl(job.source ?? '', converter, context)) {
    if ('stoppedBy' in step) yield { problems: [{ code: step.stoppedBy, warning: true }] };
    else if ('failure' in step)
      yield { problems: [{ code: 'unreachable', ...problemOf(context, step.failure), url: step.url }] };
    else {
      const { hostname, pathname } = new URL(step.url);
      const { folders = [], name } = placeOf(unescape(pathname));
      const origin = {
        source: step.url,
        folders: [hostname, ...folders],
        name,
        classification: job.classification,
      };
      const problems = warningsOf(step.conversion).map((problem) => ({ ...problem, url: step.url }));
      const pieces = piecesOf(step.conversion, origin);
      if (pieces.length === 0) problems.unshift({ code: 'page_without_text', url: step.url });
      hasText ||= pieces.length > 0;
      yield { pieces, problems, remaining: step.waiting };
    }
  }
  if (!hasText) throw new ConversionFailure('empty');
}

function placeOf(path: string): Pick<Origin, 'folders' | 'name'> {
  const { dir, name } = posix.parse(path);
  const folders = dir.split('/').filter((folder) => /[^.]/.test(folder));
  return { folders: folders.slice(-DEEPEST_FOLDERS), name: name || 'index' };
}

function warningsOf({ blankPages = [], leftOut }: Conversion): Problem[] {
  const blank =
    blankPages.length > 0 ? [{ code: 'blank_pages', detail: blankPages.slice(0, 50).join(', ') }] : [];
  const omissions = [...(leftOut ?? [])].sort().map((omission) => ({ code: `left_out_${omission}` }));
  return [...blank, ...omissions].map((problem) => ({ ...problem, warning: true }));
}
