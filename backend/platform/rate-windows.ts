import { join, prepared, sql, type Database } from './database/index.js';

export interface RateWindow {
  key: string;
  limit: number;
  seconds: number;
}

export interface WindowState extends RateWindow {
  used: number;
  secondsLeft: number;
}

/**
 * Counts in all the windows with one statement. It runs on the caller's connection, so a count made
 * in a transaction is undone with it, and the embedded database is not asked for a second connection.
 */
export async function countInWindows(
  db: Database,
  windows: RateWindow[],
  points: number,
): Promise<WindowState[]> {
  const values = windows.map(
    ({ key, seconds }) => sql`(${key}, ${points}, now() + make_interval(secs => ${seconds}))`,
  );
  const rows = await db.rows<{ key: string; used: number; left: number }>(
    prepared(sql`
    INSERT INTO rate_windows AS w (key, used, ends_at) VALUES ${join(values)}
    ON CONFLICT (key) DO UPDATE SET
      used = CASE WHEN w.ends_at > now() THEN w.used + excluded.used ELSE greatest(excluded.used, 0) END,
      ends_at = CASE WHEN w.ends_at > now() THEN w.ends_at ELSE excluded.ends_at END
    RETURNING key, used, ceil(extract(epoch FROM ends_at - clock_timestamp()))::int AS left`),
  );
  return windows.map((window) => {
    const row = rows.find(({ key }) => key === window.key);
    return { ...window, used: row?.used ?? 0, secondsLeft: Math.max(1, row?.left ?? 1) };
  });
}

export async function forgetEndedWindows(db: Database): Promise<void> {
  await db.run(sql`DELETE FROM rate_windows WHERE ends_at < now()`);
}
