import { randomUUID } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import type { Middleware, ParameterizedContext } from 'koa';
import onHeaders from 'on-headers';
import { noUpload, type Actor, type App, type Caller } from '../../core/index.js';
import type { SiteSettings } from '../../features/site/settings/index.js';
import { DEFAULT_LOCALE, toOffered, type Locale } from '../../platform/i18n.js';

export const SESSION_COOKIE = 'stoa_session';
export const LANGUAGE_COOKIE = 'stoa_lang';

// The longest that browsers keep a cookie. The session's row decides how long it really lasts.
const COOKIE_DAYS = 400;

export interface ExchangeState {
  requestId: string;
  /** What the log and the metrics call this request: an operation, a tool or a kind of page. Never its address. */
  label: string;
  actor?: Actor;
  /** Kept where authentication read them, so that a page need not read them again. */
  settings?: SiteSettings;
}

export type Exchange = ParameterizedContext<ExchangeState>;
export type Door = Middleware<ExchangeState>;

export function beginExchange(http: Exchange): void {
  const given = http.get('x-request-id');
  http.state.requestId = /^[\w-]{8,64}$/.test(given) ? given : randomUUID();
  http.state.label = 'other';
  http.set({ 'X-Request-Id': http.state.requestId, 'X-Content-Type-Options': 'nosniff' });
}

/** Stoa speaks no TLS itself, so this is a proxy's word or the browser's. Whoever lies here harms only themselves. */
export const cameByHttps = (http: Exchange): boolean =>
  /^https/i.test(http.get('x-forwarded-proto')) ||
  /^[^,]*proto="?https/i.test(http.get('forwarded')) ||
  (http.get('sec-fetch-site') === 'same-origin' && http.get('origin').startsWith('https:'));

export function setCookie(app: App, http: Exchange, name: string, value: string | null): void {
  const secure = (http.cookies.secure = app.url('/').startsWith('https:') || cameByHttps(http));
  // Added as the headers leave, because SvelteKit replaces the Set-Cookie header with its own.
  onHeaders(http.res, () => {
    http.cookies.set(name, value, {
      secure,
      httpOnly: true,
      sameSite: 'lax',
      maxAge: COOKIE_DAYS * 86_400_000,
    });
  });
}

export function localeOf(http: Exchange, actor: Actor | undefined): Locale {
  const asked = http.querystring.includes('lang=') ? toOffered(String(http.query.lang)) : undefined;
  const chosen = asked ?? toOffered(actor?.user?.locale) ?? toOffered(http.cookies.get(LANGUAGE_COOKIE));
  return chosen ?? http.acceptsLanguages().map(toOffered).find(Boolean) ?? DEFAULT_LOCALE;
}

/** An IPv6 customer holds a whole /64, so limits count that as one address. */
export function addressOf(http: Exchange): string {
  if (!ipaddr.isValid(http.ip)) return http.ip.slice(0, 64);
  const ip = ipaddr.process(http.ip);
  return ip.kind() === 'ipv4'
    ? ip.toString()
    : `${ipaddr.IPv6.networkAddressFromCIDR(`${ip.toString()}/64`).toString()}/64`;
}

export function callerOf(app: App, http: Exchange, actor: Actor, currentActor: () => Promise<Actor>): Caller {
  const gone = new AbortController();
  http.res.once('close', () => {
    if (!http.res.writableFinished) gone.abort();
  });
  return {
    actor,
    currentActor,
    locale: localeOf(http, actor),
    address: addressOf(http),
    userAgent: http.get('user-agent'),
    signal: gone.signal,
    setSession: (token) => setCookie(app, http, SESSION_COOKIE, token),
    upload: noUpload,
  };
}
