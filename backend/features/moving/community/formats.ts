import type { Context } from '../../../core/index.js';
import { resuming } from '../resuming.js';
import type { RepositoryOptions } from './api/repository.js';
import type { ForumOptions } from './discourse-api/forum.js';
import type { Import } from './run.js';
import {
  entriesOfFile,
  Unreadable,
  type Checkpoint,
  type Entry,
  type Message,
  type Reader,
  type ReadOptions,
} from './records.js';

export const FORMATS = {
  github: { suffix: 'github', load: async () => (await import('./readers/github.js')).readGitHub },
  discourse: {
    suffix: 'discourse',
    load: async () => (await import('./readers/discourse.js')).readDiscourse,
  },
  csv: { suffix: 'imported', load: async () => (await import('./readers/csv.js')).readCsv },
} satisfies Record<string, { suffix: string; load(): Promise<Reader> }>;

export type Format = keyof typeof FORMATS;

/** What an import of these files reads, and whose accounts it makes. */
export function importOf(
  format: Format,
  paths: string[],
  options: ReadOptions,
): Pick<Import, 'format' | 'cast' | 'read'> {
  const { suffix, load } = FORMATS[format];
  async function* readFile(file: string): AsyncGenerator<Entry> {
    let isEmpty = true;
    for await (const entry of (await load())(file, options, paths)) {
      isEmpty = false;
      yield entry;
    }
    if (isEmpty) throw new Unreadable('no_records');
  }
  async function* read(): AsyncGenerator<Entry> {
    for (const file of paths) yield* entriesOfFile(file, readFile(file));
  }
  return { format, cast: { kind: 'imported', suffix }, read };
}

type Live = Pick<Import, 'format' | 'cast' | 'read' | 'isLive'>;

function liveImport(
  format: Format,
  file: string,
  open: (cast: Import['cast']) => Promise<AsyncGenerator<Entry | Checkpoint>>,
): Live {
  const cast = { kind: 'imported', suffix: FORMATS[format].suffix } as const;
  async function* read(): AsyncGenerator<Entry | Checkpoint> {
    yield* await open(cast);
  }
  return { format, cast, read: () => entriesOfFile(file, read()), isLive: true };
}

/** As `importOf`, for a repository that is read through GitHub's API. */
export const importOfRepository = (
  context: Context,
  options: RepositoryOptions,
  tell: (message: Message) => void,
): Live =>
  liveImport('github', options.repo, async () =>
    (await import('./api/repository.js')).readRepository(context, options, tell),
  );

/** As `importOf`, for a whole Discourse. */
export const importOfForum = (
  context: Context,
  options: ForumOptions,
  tell: (message: Message) => void,
): Live =>
  liveImport('discourse', options.site, async (cast) => {
    const { ForumReader } = await import('./discourse-api/forum.js');
    return new ForumReader(resuming(context), cast, options, tell).read();
  });
