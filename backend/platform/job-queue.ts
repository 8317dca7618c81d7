import PgBoss from 'pg-boss';
import { sql, type Database } from './database/index.js';
import { Watch } from './live.js';
import type { Log } from './log.js';
import { jobsRun } from './metrics.js';
import { messageOf } from './operator-error.js';

export interface JobKind {
  name: string;
  /** Further tries after a failure, with a wait that starts at `retrySeconds` and doubles. */
  retries?: number;
  retrySeconds?: number;
  /** Makes the job come by itself, on one of the processes. From 60 seconds to 12 hours. */
  everySeconds?: number;
}

type Handler = (payload: object) => Promise<void>;

const POLL_MS = 2000;
const HEARTBEAT_MS = 4000;
const SILENT_SECONDS = 15;
const LONGEST_JOB_HOURS = 12;

const connectionOf = (db: Database): PgBoss.Db => ({ executeSql: (text, values) => db.query(text, values) });

/** Durable background work. A job runs at least once, so running it twice must do no harm. */
export class JobQueue {
  private readonly boss: PgBoss;
  private readonly idle = new Map<string, Watch>();
  private readonly running = new Set<string>();
  private readonly loops: Promise<void>[] = [];
  private readonly waits: Watch[] = [];

  constructor(
    private readonly db: Database,
    private readonly log: Log,
  ) {
    this.boss = new PgBoss({ db: connectionOf(db), schedule: false, deleteAfterDays: 1 });
    this.boss.on('error', (err) => log.warn({ err }, 'job queue upkeep failed'));
  }

  async open(kinds: JobKind[]): Promise<void> {
    await this.boss.start();
    const known = new Set((await this.boss.getQueues()).map(({ name }) => name));
    const missing = kinds.filter(({ name }) => !known.has(name));
    if (missing.length === 0) return;
    // Processes that start together would otherwise deadlock over the queues' partitions.
    await this.db.transaction(async (db) => {
      await db.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa queues'))`);
      const boss = new PgBoss({ db: connectionOf(db) });
      for (const { name } of missing) await boss.createQueue(name);
    });
  }

  /** Given a transaction, the job commits with it. */
  async send(db: Database, kind: JobKind, payload: object, delaySeconds = 0): Promise<void> {
    await this.boss.send(kind.name, payload, {
      db: connectionOf(db),
      retryLimit: kind.retries ?? 5,
      retryDelay: kind.retrySeconds ?? 2,
      retryBackoff: true,
      expireInHours: LONGEST_JOB_HOURS,
      startAfter: delaySeconds,
      ...(kind.everySeconds && { singletonSeconds: kind.everySeconds }),
    });
    db.afterCommit(() => this.idle.get(kind.name)?.notify());
  }

  /** Jobs of one kind run one after another in each process. */
  work(kind: JobKind, handler: Handler): void {
    const pause = kind.everySeconds ? 60_000 : POLL_MS;
    const wait = this.repeat(pause, async () => {
      while (!wait.closed && (await this.runNext(kind, handler)));
    });
    this.idle.set(kind.name, wait);
    wait.notify();
    if (kind.everySeconds) this.repeat(pause, () => this.send(this.db, kind, {}));
  }

  /** A running job is kept fresh, so that the job of a killed process is soon known and taken over. */
  superviseRunning(): void {
    this.repeat(HEARTBEAT_MS, async () => {
      await this.db.run(sql`
        UPDATE pgboss.job SET started_on = now() WHERE state = 'active' AND id = ANY(${[...this.running]}::uuid[])`);
      const orphans = await this.db.rows<{ name: string; id: string }>(sql`
        SELECT name, id FROM pgboss.job
        WHERE state = 'active' AND started_on < now() - make_interval(secs => ${SILENT_SECONDS})`);
      for (const { name, id } of orphans) await this.boss.fail(name, id, { message: 'its process ended' });
    });
  }

  async close(): Promise<void> {
    for (const wait of this.waits) wait.close();
    await Promise.all(this.loops);
    await this.boss.stop({ graceful: false });
  }

  private repeat(milliseconds: number, step: () => Promise<void>): Watch {
    const wait = new Watch(() => undefined);
    const loop = async (): Promise<void> => {
      for (await wait.changed(milliseconds); !wait.closed; await wait.changed(milliseconds)) {
        await step().catch((err: unknown) =>
          this.log.warn({ err }, 'the job queue cannot reach the database'),
        );
      }
    };
    this.waits.push(wait);
    this.loops.push(loop());
    return wait;
  }

  private async runNext({ name, everySeconds }: JobKind, handler: Handler): Promise<boolean> {
    const [job] = await this.boss.fetch<object>(name);
    if (!job) return false;
    this.running.add(job.id);
    try {
      await handler(job.data);
      // A periodic job's row stays, as it is what keeps other processes from sending it again.
      await (everySeconds ? this.boss.complete(name, job.id) : this.boss.deleteJob(name, job.id));
      jobsRun.inc({ job: name, outcome: 'done' });
    } catch (err) {
      jobsRun.inc({ job: name, outcome: 'failed' });
      this.log.warn({ err, job: name }, 'a job failed');
      await this.boss.fail(name, job.id, { message: messageOf(err) });
    } finally {
      this.running.delete(job.id);
    }
    return true;
  }
}
