import type { QueryConfig } from 'pg';
import { RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import { only } from './operator-error.js';
import { sql, type Database } from './database/index.js';

export interface RateWindow {
  key: string;
  limit: number;
  seconds: number;
}

export interface WindowState extends RateWindow {
  used: number;
  secondsLeft: number;
}

/** On the caller's connection: a count made in a transaction is undone with it, and needs no second one. */
const limiterOn = (db: Database, points: number, duration: number): RateLimiterPostgres =>
  new RateLimiterPostgres({
    storeClient: { query: (statement: QueryConfig) => db.sendQuick(statement) },
    storeType: 'client',
    tableName: 'rate_limits',
    tableCreated: true,
    clearExpiredByTimeout: false,
    keyPrefix: '',
    points,
    duration,
  });

export async function consume(db: Database, window: RateWindow, points: number): Promise<WindowState> {
  const { consumedPoints, msBeforeNext } = await limiterOn(db, window.limit, window.seconds)
    .consume(window.key, points)
    .catch(only(RateLimiterRes, (refusal) => refusal));
  return { ...window, used: consumedPoints, secondsLeft: Math.max(1, Math.ceil(msBeforeNext / 1000)) };
}

export async function giveBack(db: Database, { key, limit, seconds }: RateWindow): Promise<void> {
  await limiterOn(db, limit, seconds).reward(key);
}

/** The limiter's own sweep is a timer on each limiter, and these live for one count. */
export async function forgetEndedWindows(db: Database): Promise<void> {
  await db.run(sql`
    DELETE FROM rate_limits WHERE key IN (SELECT key FROM rate_limits WHERE expire < ${Date.now()} FOR UPDATE SKIP LOCKED)`);
}
