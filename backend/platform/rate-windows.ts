import DataLoader from 'dataloader';
import { prepared, sql, type Database } from './database/index.js';

export interface RateWindow {
  key: string;
  limit: number;
  seconds: number;
}

export interface WindowState extends RateWindow {
  used: number;
  secondsLeft: number;
}

interface Count {
  window: RateWindow;
  points: number;
}

/** One statement for all the counts. Of several in one window, each learns the total up to its own. */
async function addCounts(db: Database, counts: readonly Count[]): Promise<WindowState[]> {
  const rows = await db.rows<{ key: string; used: number; left: number }>(
    prepared(sql`
      INSERT INTO rate_windows AS w (key, used, ends_at)
      SELECT key, sum(points), now() + make_interval(secs => max(seconds))
      FROM unnest(
        ${counts.map(({ window }) => window.key)}::text[], ${counts.map(({ points }) => points)}::int[],
        ${counts.map(({ window }) => window.seconds)}::int[]) AS given (key, points, seconds)
      GROUP BY key ORDER BY key
      ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN w.ends_at > now() THEN w.used + excluded.used ELSE greatest(excluded.used, 0) END,
        ends_at = CASE WHEN w.ends_at > now() THEN w.ends_at ELSE excluded.ends_at END
      RETURNING key, used, ceil(extract(epoch FROM ends_at - clock_timestamp()))::int AS left`),
  );
  const totals = new Map(rows.map((row) => [row.key, row]));
  const lastFirst = counts.toReversed().map(({ window: { key, limit, seconds }, points }) => {
    const { used = 0, left = 1 } = totals.get(key) ?? {};
    totals.set(key, { key, used: used - points, left });
    return { key, limit, seconds, used, secondsLeft: Math.max(1, left) };
  });
  return lastFirst.reverse();
}

const counters = new WeakMap<Database, DataLoader<Count, WindowState>>();

/**
 * Counts on the caller's connection, so a count made in a transaction is undone with it. Requests that
 * arrive together share one statement.
 */
export function countInWindows(db: Database, windows: RateWindow[], points: number): Promise<WindowState[]> {
  const counter =
    counters.get(db) ??
    new DataLoader((counts: readonly Count[]) => addCounts(db, counts), {
      cache: false,
      batchScheduleFn: setImmediate,
    });
  counters.set(db, counter);
  return Promise.all(windows.map((window) => counter.load({ window, points })));
}

export async function forgetEndedWindows(db: Database): Promise<void> {
  await db.run(sql`
    DELETE FROM rate_windows WHERE key IN (SELECT key FROM rate_windows WHERE ends_at < now() FOR UPDATE SKIP LOCKED)`);
}
