import type { Context } from '../../../core/index.js';
import type { RepositoryOptions } from './api/repository.js';
import type { Import } from './run.js';
import {
  Unreadable,
  type Checkpoint,
  type Entry,
  type Message,
  type Reader,
  type ReadOptions,
} from './records.js';

const FORMATS = {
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

/** As `importOf`, for a repository that is read through GitHub's API. */
export function importOfRepository(
  context: Context,
  options: RepositoryOptions,
  tell: (message: Message) => void,
): Pick<Import, 'format' | 'cast' | 'read' | 'isLive'> {
  async function* read(): AsyncGenerator<Entry | Checkpoint> {
    const { readRepository } = await import('./api/repository.js');
    try {
      yield* readRepository(context, options, tell);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      yield { place: { file: options.repo }, fault: error };
    }
  }
  return { format: 'github', cast: { kind: 'imported', suffix: FORMATS.github.suffix }, read, isLive: true };
}
