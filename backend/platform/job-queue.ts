import { setImmediate } from 'node:timers/promises';
import PgBoss from 'pg-boss';
import { prepared, sql, type Database } from './database/index.js';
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
  sendsMail?: boolean;
}

export interface Backlog {
  waiting: number;
  failures: { message: string; count: number; given_up: boolean; at: Date }[];
}

type Handler = (payload: object) => Promise<void>;

const POLL_MS = 2000;
const PERIODIC_MS = 60_000;
// A worker is woken when it has work, so its own look at the queue can be rare.
const WORKER_POLL_SECONDS = 600;
const HEARTBEAT_MS = 4000;
const SILENT_SECONDS = 15;
const LONGEST_JOB_HOURS = 12;
// pg-boss archives a finished job after this long, and refuses a longer period.
const LONGEST_PERIOD_SECONDS = 12 * 3600;

const connectionOf = (db: Database): PgBoss.Db => ({ executeSql: (text, values) => db.query(text, values) });

/** Durable background work. A job runs at least once, so running it twice must do no harm. */
export class JobQueue {
  private readonly boss: PgBoss;
  private readonly handlers = new Map<string, (job: PgBoss.Job<object>) => Promise<void>>();
  private readonly workers = new Map<string, Promise<string>>();
  private readonly running = new Map<string, Promise<void>>();
  private readonly asked = new Set<Promise<unknown>>();
  private readonly timers: NodeJS.Timeout[] = [];
  private kinds: JobKind[] = [];

  constructor(
    private readonly db: Database,
    private readonly log: Log,
  ) {
    const executeSql: PgBoss.Db['executeSql'] = (text, values) => {
      const answer = db.query(text, values).finally(() => this.asked.delete(answer));
      this.asked.add(answer);
      return answer;
    };
    this.boss = new PgBoss({ db: { executeSql }, schedule: false, deleteAfterDays: 1 });
    this.boss.on('error', (err) => log.warn({ err }, 'job queue upkeep failed'));
  }

  async open(kinds: JobKind[]): Promise<void> {
    const tooRare = kinds.find(({ everySeconds = 0 }) => everySeconds > LONGEST_PERIOD_SECONDS);
    if (tooRare) throw new Error(`The job ${tooRare.name} must come at least every 12 hours.`);
    this.kinds = kinds;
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
    db.afterCommit(() => this.wake(kind.name));
  }

  /** How many of these jobs have yet to end, and why their last tries failed. */
  async backlog(which: (kind: JobKind) => boolean | undefined): Promise<Backlog> {
    const jobs = sql`pgboss.job WHERE name = ANY(${this.kinds.filter(which).map(({ name }) => name)})`;
    const { waiting } = await this.db.one<{ waiting: number }>(
      sql`SELECT count(*)::int AS waiting FROM ${jobs} AND state < 'completed'`,
    );
    const failures = await this.db.rows<Backlog['failures'][number]>(sql`
      SELECT output ->> 'message' AS message, count(*)::int, state = 'failed' AS given_up,
        max(coalesce(started_on, created_on)) AS at
      FROM ${jobs} AND output ->> 'message' IS NOT NULL GROUP BY 1, 3 ORDER BY at DESC LIMIT 20`);
    return { waiting, failures };
  }

  /** Jobs of one kind run one after another in each process. */
  async work<Kind extends JobKind>(
    kinds: Kind[],
    handle: (kind: Kind, payload: object) => Promise<void>,
  ): Promise<void> {
    for (const kind of kinds) {
      this.handlers.set(kind.name, (job) => this.run(kind, job, (payload) => handle(kind, payload)));
      if (kind.everySeconds) this.every(PERIODIC_MS, () => this.send(this.db, kind, {}));
    }
    await this.wakeForDueJobs();
    this.every(POLL_MS, () => this.wakeForDueJobs());
    this.superviseRunning();
  }

  /** Those of other processes, and those whose time has come. One question serves all kinds. */
  private async wakeForDueJobs(): Promise<void> {
    const due = await this.db.rows<{ name: string }>(
      prepared(sql`SELECT DISTINCT name FROM pgboss.job WHERE state < 'active' AND start_after < now()`),
    );
    for (const { name } of due) this.wake(name);
  }

  /**
   * Has the job of a killed process soon taken over. pg-boss 10 has no heartbeat, only a deadline that is
   * fixed when a job is sent, and a long import would wait hours for it. So this writes to its table.
   */
  private superviseRunning(): void {
    this.every(HEARTBEAT_MS, async () => {
      await this.db.run(sql`
        UPDATE pgboss.job SET started_on = now() WHERE state = 'active' AND id = ANY(${[...this.running.keys()]}::uuid[])`);
      const orphans = await this.db.rows<{ name: string; id: string }>(sql`
        SELECT name, id FROM pgboss.job
        WHERE state = 'active' AND started_on < now() - make_interval(secs => ${SILENT_SECONDS})`);
      for (const { name, id } of orphans) await this.boss.fail(name, id, { message: 'its process ended' });
    });
  }

  async close(): Promise<void> {
    this.handlers.clear();
    for (const id of this.workers.values()) await this.boss.offWork({ id: await id });
    // A fetch that is under way may still bring a job, and pg-boss does not wait for its own last statements.
    while (this.asked.size + this.running.size > 0) {
      await Promise.allSettled([...this.asked, ...this.running.values()]);
      await setImmediate();
    }
    for (const timer of this.timers) clearInterval(timer);
    await this.boss.stop({ timeout: 1000 });
  }

  private wake(name: string): void {
    const [handler, worker] = [this.handlers.get(name), this.workers.get(name)];
    if (!handler) return;
    if (worker) return void worker.then((id) => this.boss.notifyWorker(id));
    const hired = this.boss.work<object>(
      name,
      { pollingIntervalSeconds: WORKER_POLL_SECONDS },
      async ([job]) => {
        if (!job) return;
        // Without this the worker would pause before the next job that waits.
        this.wake(name);
        this.running.set(job.id, handler(job));
        await this.running.get(job.id)?.finally(() => this.running.delete(job.id));
      },
    );
    this.workers.set(name, hired);
  }

  private every(milliseconds: number, step: () => Promise<void>): void {
    const warn = (err: unknown): void => this.log.warn({ err }, 'the job queue cannot reach the database');
    this.timers.push(setInterval(() => void step().catch(warn), milliseconds));
  }

  private async run(
    { name, everySeconds }: JobKind,
    job: PgBoss.Job<object>,
    handler: Handler,
  ): Promise<void> {
    try {
      await handler(job.data);
    } catch (err) {
      jobsRun.inc({ job: name, outcome: 'failed' });
      this.log.warn({ err, job: name }, 'a job failed');
      // Only the message is stored with the job: an error can carry a query's values.
      return void (await this.boss.fail(name, job.id, { message: messageOf(err) }));
    }
    jobsRun.inc({ job: name, outcome: 'done' });
    // A payload may hold what its author later deletes. A periodic job's row keeps others from sending it again.
    if (!everySeconds) await this.boss.deleteJob(name, job.id);
  }
}
