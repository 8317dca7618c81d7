import { Forbidden, perApp, type App } from '../../core/index.js';
import { ownOrigins } from '../../platform/config/index.js';
import { SESSION_COOKIE, type Exchange } from './exchange.js';

export const siteOrigins = perApp(({ config }) => ownOrigins(config));

/** Which of the site's own origins this request came to. A Host header can choose no other. */
export const originOf = (app: App, http: Exchange): string =>
  siteOrigins(app).find((own) => own.endsWith(`//${http.get('host')}`)) ?? app.url('');

export function refuseForeignOrigin(app: App, http: Exchange): void {
  const origin = http.get('origin');
  if (origin && !siteOrigins(app).includes(origin))
    throw new Forbidden('errors:foreign_origin', { site: app.url('') });
}

/** Another site can make a browser send its cookie, but cannot forge where the request comes from. */
export function requireOwnOrigin(app: App, http: Exchange): void {
  if (http.method === 'GET' || http.method === 'HEAD' || http.get('sec-fetch-site') === 'same-origin') return;
  refuseForeignOrigin(app, http);
  if (http.cookies.get(SESSION_COOKIE) && !http.get('origin')) {
    throw new Forbidden('errors:foreign_origin', { site: app.url('') });
  }
}
