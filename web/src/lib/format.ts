import { browser } from '$app/environment';
import { t } from './i18n';
import { shell } from './shell/data';

/** Making an Intl formatter takes far longer than using one. */
function perLocale<Formatter>(make: (locale: string) => Formatter): () => Formatter {
  const made: Record<string, Formatter> = {};
  return () => {
    const { locale } = shell();
    return (made[locale] ??= make(locale));
  };
}

// The server does not know the reader's time zone; the browser corrects the text when it takes over.
const timeZone = browser ? undefined : 'UTC';
const day = { year: 'numeric', month: 'short', day: 'numeric', timeZone } as const;
const minute = { ...day, hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;

const dates = perLocale((locale) => new Intl.DateTimeFormat(locale, day));
const dateTimes = perLocale((locale) => new Intl.DateTimeFormat(locale, minute));
const distances = perLocale((locale) => new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }));
const numbers = perLocale((locale) => new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }));

export const formatDate = (time: string | Date): string => dates().format(new Date(time));
export const formatDateTime = (time: string | Date): string => dateTimes().format(new Date(time));
export const formatNumber = (value: number): string => numbers().format(value);

/** For a count that the server stops at 1,000. */
export const formatBounded = (count: number): string => formatNumber(count) + (count === 1000 ? '+' : '');

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${formatNumber(bytes / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

/** Nothing for a time more than a month away. */
export function distanceTo(time: string | Date): [number, 'minute' | 'hour' | 'day'] | undefined {
  const minutes = (new Date(time).getTime() - Date.now()) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 60) return [Math.trunc(minutes), 'minute'];
  if (distance < 1440) return [Math.trunc(minutes / 60), 'hour'];
  return distance < 30 * 1440 ? [Math.round(minutes / 1440), 'day'] : undefined;
}

/** "3 hours ago" or "in 5 days" within a month of now, and the date beyond it. */
export function formatRelative(time: string | Date): string {
  const distance = distanceTo(time);
  if (!distance) return formatDate(time);
  return distance[0] ? distances().format(...distance) : t('site:just_now');
}

export const timeFormats = { relative: formatRelative, date: formatDate, datetime: formatDateTime };
