import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { sql, type Database, type DatabaseLocation } from './database/index.js';
import type { Log } from './log.js';

const CHANNEL = 'stoa_live';

/** Hears that a topic changed. It carries no content: the listener reads again, under its own access. */
export class Watch {
  private pending = false;
  private wake?: () => void;
  closed = false;

  constructor(private readonly onClose: () => void) {}

  /** True once the topic has changed since the last call; false after `milliseconds`, or when closed. */
  async changed(milliseconds: number): Promise<boolean> {
    if (!this.pending && !this.closed) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, milliseconds);
        this.wake = (): void => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    const changed = this.pending && !this.closed;
    this.pending = false;
    return changed;
  }

  notify(): void {
    this.pending = true;
    this.wake?.();
  }

  close(): void {
    this.closed = true;
    this.wake?.();
    this.onClose();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** Tells every process that a topic, such as `post:12`, has changed. Waiting holds no connection. */
export class LiveBus {
  private readonly watches = new Map<string, Set<Watch>>();
  private listener?: pg.Client;
  private stopped = false;

  constructor(
    private readonly location: DatabaseLocation,
    private readonly log: Log,
  ) {}

  /** Inside a transaction, it is heard after the commit. */
  async publish(db: Database, topic: string): Promise<void> {
    if (this.location.kind === 'embedded') db.afterCommit(() => this.deliver(topic));
    else await db.run(sql`SELECT pg_notify(${CHANNEL}, ${topic})`);
  }

  /** Watch first and read afterwards, so that no change falls between the two. Hold it with `using`. */
  watch(topic: string, signal: AbortSignal): Watch {
    const watches = this.watches.get(topic) ?? new Set();
    const watch = new Watch(() => {
      if (watches.delete(watch) && watches.size === 0) this.watches.delete(topic);
    });
    this.watches.set(topic, watches.add(watch));
    if (signal.aborted || this.stopped) watch.close();
    else signal.addEventListener('abort', () => watch.close(), { once: true });
    return watch;
  }

  async start(): Promise<void> {
    if (this.location.kind === 'embedded' || this.stopped) return;
    const listener = (this.listener = new pg.Client(this.location.connection));
    listener.on('notification', ({ payload }) => this.deliver(payload ?? ''));
    listener.on('error', (err) => this.log.warn({ err }, 'lost the connection for live updates'));
    listener.once('end', () => void sleep(500, null, { ref: false }).then(() => this.start()));
    try {
      await listener.connect();
      await this.location.connection.onConnect?.(listener);
      await listener.query(`LISTEN ${CHANNEL}`);
      // Only a question shows that a connection has gone silent.
      listener.connection.stream.on('timeout', () => void listener.query('').catch(() => undefined));
      // Whatever changed while the connection was away went unheard.
      for (const topic of this.watches.keys()) this.deliver(topic);
    } catch {
      await listener.end();
    }
  }

  /** Ends every wait, so that a shutdown need not sit them out. */
  async stop(): Promise<void> {
    this.stopped = true;
    for (const watches of this.watches.values()) for (const watch of watches) watch.close();
    await this.listener?.end();
  }

  private deliver(topic: string): void {
    for (const watch of this.watches.get(topic) ?? []) watch.notify();
  }
}
