import type { Context } from '../../../core/index.js';
import { resuming } from '../resuming.js';
import { mergeDuplicates } from './duplicates.js';
import { fetchFiles } from './files.js';
import { digest, fitThread, type FittedThread } from './fit.js';
import { handOverLinked } from './hand-over.js';
import { inTurn } from './ledger.js';
import { mayKeepNumbers, oldNumberOf, reserveUpTo } from './numbers.js';
import { Pace } from './pace.js';
import { chosenSpace } from './placing.js';
import { planBatch, type Arriving, type PlannedThread } from './plan.js';
import { recognize } from './recognize.js';
import { Unreadable, type Checkpoint, type Entry, type Message, type Place, type Thread } from './records.js';
import { relinkReferences } from './relink.js';
import { writeBatch, type Writer } from './write.js';

/** What is held in memory, and recognized together. */
const BATCH = { threads: 100, characters: 1_000_000 };

export class Tally {
  posts = 0;
  comments = 0;
  /** Posts that an earlier run, or an earlier record, brought. */
  known = 0;
  /** Comments that the export counts but does not hold. */
  absent = 0;
  /** Posts and comments that the old site hid, and those of them that an earlier run had brought. */
  withheld = 0;
  taken_down = 0;
  updated = 0;
  moved = 0;
  merged = 0;
  files = 0;
}

export interface Reporter {
  fault(place: Place, message: Message, within?: string): void;
  note(place: Place, message: Message): void;
  progress(tally: Tally): void;
}

export interface Import extends Omit<Writer, 'chosen'> {
  /** The slug of the space for the posts. */
  space?: string;
  format: string;
  /** Called again if comments stand apart from their posts: these may come later, so all posts go first. */
  read(): AsyncIterable<Entry | Checkpoint> | Iterable<Entry>;
  /** Reading is costly, and is done once. */
  isLive?: boolean;
  dryRun?: boolean;
  fetchFiles?: boolean;
  reporter?: Reporter;
}

/** One run of an import. It holds a batch at a time, and of the rest only each post's key. */
export class ImportRun {
  private readonly tally = new Tally();
  private readonly seen = new Map<string, { content: string; withheld?: boolean; id?: number }>();
  private chosen: Writer['chosen'];
  private hasLooseComments = false;
  private readonly context: Context;
  private readonly pace: Pace;

  constructor(
    context: Context,
    private readonly job: Import,
  ) {
    this.context = resuming(context);
    this.pace = new Pace(context.databaseKind);
  }

  async finish(): Promise<Tally> {
    const { context, job } = this;
    this.chosen = await chosenSpace(context, job.space);
    if (job.keepNumbers) await this.reserveNumbers();
    await this.inBatches(this.posts());
    if (this.hasLooseComments) await this.inBatches(this.looseComments());
    if (job.dryRun) return this.tally;
    await relinkReferences(context);
    this.tally.merged = await mergeDuplicates(context);
    await handOverLinked(context);
    return this.tally;
  }

  /** So that neither a member's post nor one without a number takes a number that is still to come. */
  private async reserveNumbers(): Promise<void> {
    if (!(await mayKeepNumbers(this.context))) throw new Unreadable('numbers_in_use');
    if (this.job.dryRun || this.job.isLive) return;
    let highest = 0;
    for await (const entry of this.job.read())
      if ('thread' in entry) highest = Math.max(highest, oldNumberOf(entry.thread) ?? 0);
    await reserveUpTo(this.context, highest);
  }

  private async *posts(): AsyncGenerator<FittedThread | Checkpoint> {
    for await (const entry of this.job.read()) {
      if ('save' in entry) yield entry;
      else if ('fault' in entry) this.job.reporter?.fault(entry.place, entry.fault, entry.within);
      else if ('note' in entry) this.job.reporter?.note(entry.place, entry.note);
      else if (!entry.thread.post) this.hasLooseComments = true;
      else yield* this.admit(entry.thread, entry.place);
    }
  }

  private async *looseComments(): AsyncGenerator<FittedThread & { id?: number }> {
    for await (const entry of this.job.read()) {
      if (!('thread' in entry) || entry.thread.post) continue;
      const thread = this.fit(entry.thread, entry.place);
      const { id, withheld } = this.seen.get(thread.source + thread.key) ?? {};
      const isWithheld = Boolean(withheld) || Boolean(thread.withheld);
      if (!isWithheld) this.tally.absent -= entry.thread.comments.length;
      yield { ...thread, id, withheld: isWithheld };
    }
  }

  private admit(thread: Thread, place: Place): FittedThread[] {
    try {
      const fitted = this.fit(thread, place);
      const [name, content] = [fitted.source + fitted.key, digest(fitted.post?.title, fitted.post?.body)];
      const earlier = this.seen.get(name);
      if (earlier && earlier.content !== content) throw new Unreadable('id_twice', { id: fitted.key });
      if (earlier) {
        this.tally.known++;
        return [];
      }
      this.seen.set(name, { content, withheld: thread.withheld });
      if (!thread.withheld)
        this.tally.absent += (thread.expected_comments ?? thread.comments.length) - thread.comments.length;
      return [fitted];
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.job.reporter?.fault(place, error);
      return [];
    }
  }

  private fit(thread: Thread, place: Place): FittedThread {
    const note = (message: Message): void => this.job.reporter?.note(place, message);
    return fitThread(this.context.config.limits, this.job.format, thread, place, note);
  }

  private async inBatches(items: AsyncIterable<FittedThread | Checkpoint>): Promise<void> {
    let batch: FittedThread[] = [];
    let characters = 0;
    for await (const item of items) {
      if (!('save' in item)) {
        batch.push(item);
        characters += item.comments.reduce((sum, { body }) => sum + body.length, item.post?.body.length ?? 0);
        if (batch.length < BATCH.threads && characters < BATCH.characters) continue;
      }
      await this.store(batch);
      if ('save' in item && !this.job.dryRun) await item.save();
      [batch, characters] = [[], 0];
    }
    await this.store(batch);
  }

  private async store(batch: FittedThread[]): Promise<void> {
    if (batch.length === 0) return;
    const recognized = await recognize(this.context, batch);
    const queue = batch.map((thread, index): Arriving => ({ ...thread, recognized: recognized[index] }));
    while (queue.length > 0) queue.unshift(...(await this.storePart(this.pace.take(queue))));
    this.job.reporter?.progress(this.tally);
  }

  /** One transaction. Returns the threads with more comments than it had time for. */
  private async storePart(part: Arriving[]): Promise<Arriving[]> {
    const { context, job, tally, pace } = this;
    const note = (place: Place, message: Message): void => job.reporter?.note(place, message);
    let start = 0;
    const { threads, written } = await inTurn(context, async (tx) => {
      start = performance.now();
      const threads = await planBatch(tx, part, job.dryRun ? Infinity : pace.rows);
      return {
        threads,
        written: job.dryRun ? undefined : await writeBatch(tx, { ...job, chosen: this.chosen }, threads),
      };
    });
    pace.learn(part, performance.now() - start);
    for (const thread of threads) this.count(thread);
    tally.updated += written?.updated ?? 0;
    tally.moved += written?.moved ?? 0;
    tally.taken_down += written?.taken_down ?? 0;
    for (const [place, message] of written?.notes ?? []) note(place, message);
    const finished = threads.filter(({ hasMore }) => !hasMore);
    if (written && job.fetchFiles) tally.files += await fetchFiles(context, finished, note);
    return part.flatMap((thread, index) => {
      const { id, hasMore } = threads[index] ?? {};
      return id && hasMore ? { ...thread, id, isRest: true } : [];
    });
  }

  private count(thread: PlannedThread): void {
    const { id, source, key, post, listed, comments, fresh, withheld, place } = thread;
    const seen = this.seen.get(source + key);
    if (seen && post) seen.id = id;
    if (thread.isRest) this.tally.comments += fresh.length;
    else if (withheld) {
      this.tally.withheld += comments.length + (post ? 1 : 0);
    } else if (id ?? seen) {
      if (post) this.tally[listed ? 'known' : 'posts']++;
      this.tally.comments += fresh.length;
      this.tally.withheld += comments.filter((comment) => comment.withheld).length;
    } else this.job.reporter?.fault(place, { key: 'no_post', values: { id: key } });
  }
}
