import type { Config } from '../platform/config/index.js';
import { consume, giveBack, type RateWindow, type WindowState } from '../platform/rate-limiter.js';
import type { Actor } from './actor.js';
import type { App } from './context.js';
import { RetryLater } from './errors.js';

export const MINUTE = 60;
export const HOUR = 3600;

const OUT_OF_REACH = 1_000_000_000;

export class RateLimited extends RetryLater {
  constructor(readonly window: WindowState) {
    super('RATE_LIMITED', 'errors:rate_limited', window.secondsLeft, {
      limit: window.limit,
      window: window.seconds,
    });
  }
}

/** Counts in each window and refuses if one is spent. Returns the windows, the tightest first. */
export async function spend({ db, config }: App, windows: RateWindow[], points = 1): Promise<WindowState[]> {
  const enforced = config.rates.enforce === 'on';
  const states = await Promise.all(
    windows.map((window) => consume(db, enforced ? window : { ...window, limit: OUT_OF_REACH }, points)),
  );
  const [spent] = states
    .filter(({ used, limit }) => used > limit)
    .sort((a, b) => b.secondsLeft - a.secondsLeft);
  if (spent) throw new RateLimited(spent);
  return states.sort((a, b) => a.limit - a.used - (b.limit - b.used));
}

/** Takes back what `spend` counted, for an attempt that turned out not to count. */
export async function refund({ db }: App, windows: RateWindow[]): Promise<void> {
  for (const window of windows) await giveBack(db, window);
}

export const perMinute = (key: string, limit: number): RateWindow => ({ key, limit, seconds: MINUTE });
export const perHour = (key: string, limit: number): RateWindow => ({ key, limit, seconds: HOUR });

/** A browser and its owner's agents are counted apart, so that a runaway agent cannot lock its owner out. */
export function requestWindows(
  { rates }: Config,
  { user, bearer }: Actor,
  address: string,
  kind: 'page' | 'background' | 'picture',
): RateWindow[] {
  if (bearer) {
    const own = user
      ? perMinute(`bearer:${user.id}`, rates.bearer_per_minute)
      : perMinute(`service:${bearer.id}`, rates.service_token_per_minute);
    const { organization_id } = bearer;
    return organization_id
      ? [own, perMinute(`organization:${organization_id}`, rates.organization_per_minute)]
      : [own];
  }
  if (kind !== 'page') return [perMinute(`${kind}:${user?.id ?? address}`, rates.background_per_minute)];
  return user
    ? [perMinute(`browser:${user.id}`, rates.browser_per_minute)]
    : [perMinute(`visitor:${address}`, rates.visitor_per_minute)];
}
