import { translate, type Locale, type MessageParams } from '../../../platform/i18n.js';
import { printable } from '../printable.js';
import type { Message, Place } from './records.js';
import type { Reporter, Tally } from './run.js';

const POSTS_PER_PROGRESS_LINE = 500;

/** Tells whoever runs the command: each fault at once, and each sort of note once, at the end. */
export class ConsoleReporter implements Reporter {
  faults = 0;
  hasQuestions = false;
  private readonly notes = new Map<string, { count: number; place: string }>();
  private reported = 0;

  constructor(private readonly locale: Locale) {}

  fault(place: Place, { key, values }: Message, within?: string): void {
    this.faults++;
    const where = [this.describe(place), within].filter(Boolean).join(', ');
    console.error(printable(`${where}: ${this.say(key, values)}`));
  }

  note(place: Place, { key, values, asks }: Message): void {
    if (asks) this.hasQuestions = true;
    const text = this.say(key, values);
    const seen = this.notes.get(text) ?? { count: 0, place: this.describe(place) };
    this.notes.set(text, { ...seen, count: seen.count + 1 });
  }

  progress({ posts, comments, known }: Tally): void {
    const done = posts + known + comments / 10;
    if (this.reported > 0 && done < this.reported + POSTS_PER_PROGRESS_LINE) return;
    this.reported = done;
    console.log(this.say('progress', { posts: posts + known, comments }));
  }

  tell({ key, values }: Message): void {
    console.log(printable(this.say(key, values)));
  }

  conclude({ absent, ...counts }: Tally, dryRun: boolean): void {
    for (const [text, seen] of this.notes) console.log(printable(this.say('noted', { ...seen, text })));
    if (absent > 0) console.log(this.say('absent', { comments: absent }));
    for (const key of ['withheld', 'taken_down', 'updated', 'moved', 'merged', 'files'] as const)
      if (counts[key] > 0) console.log(this.say(key, { number: counts[key] }));
    console.log(this.say(dryRun ? 'dry_run' : 'done', { ...counts, faults: this.faults }));
  }

  private describe({ file, line, record, row }: Place): string {
    if (line === undefined) return file;
    return row === undefined
      ? this.say('at_record', { file, line, record: record ?? 1 })
      : this.say('at_row', { file, line, row });
  }

  say(key: string, values?: MessageParams): string {
    return translate(this.locale, `forum-import:${key}`, values);
  }
}
