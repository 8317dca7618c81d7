import type { Context } from '../../../core/index.js';
import { resuming } from '../resuming.js';
import type { RepositoryOptions } from './api/repository.js';
import type { ForumOptions } from './discourse-api/forum.js';
import type { Import } from './run.js';
import {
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
  async function* read(): AsyncGenerator<Entry> {
    const reader = await load();
    for (const file of paths) {
      try {
        let isEmpty = true;
        for await (const entry of reader(file, options, paths)) {
          isEmpty = false;
          yield entry;
        }
        if (isEmpty) throw new Unreadable('no_records');
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        yield { place: { file }, fault: error };
      }
    }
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
    try {
      yield* await open(cast);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      yield { place: { file }, fault: error };
    }
  }
  return { format, cast, read, isLive: true };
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
