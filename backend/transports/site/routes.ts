import { once } from 'node:events';
import { unescape } from 'node:querystring';
import { RetryLater, TooLarge, toOperationError, visitor, type App } from '../../core/index.js';
import { presentSite, siteSettings, type SiteSettings } from '../../features/site/settings/index.js';
import { asVisitor, authenticate, byCookie } from '../http/authenticate.js';
import { callerOf, LANGUAGE_COOKIE, setCookie, type Door, type Exchange } from '../http/exchange.js';
import { originOf, requireOwnOrigin } from '../http/origin.js';
import { refuse } from '../http/respond.js';
import { createBridge, type SiteBridge } from './bridge.js';
import { formLimit, HOST_HEADER, PROTOCOL_HEADER, uploadLimit, type Pages } from './handler.js';

/** Built files, and what Vite serves in development. They hold nothing private and cost no budget. */
export const ASSET =
  /^\/(_app\/(?!remote)|theme\/[\w-]+\.(css|svg)$|favicon\.\w+$|@|src\/|node_modules\/|\.svelte-kit\/)/;

/** The Help button and its panel appear in other sites' pages, so they neither read a session nor set a cookie. */
const EMBEDDED = /^\/embed(\.js$|\/|$)/;

function sizeRefusal({ config: { limits } }: App, http: Exchange): TooLarge | undefined {
  const limit = http.state.actor?.user && http.is('multipart') ? uploadLimit(limits) : formLimit(limits);
  return http.request.length > limit ? new TooLarge('errors:body_too_large', { limit }) : undefined;
}

async function handOver(app: App, http: Exchange, pages: Pages): Promise<void> {
  [http.req.headers[PROTOCOL_HEADER], http.req.headers[HOST_HEADER]] = originOf(app, http).split('://');
  http.respond = false;
  // Koa starts from 404, and the adapter's file server leaves the status as it finds it.
  http.status = 200;
  pages.handler(http.req, http.res, () => http.res.writeHead(404).end());
  if (!http.res.closed) await once(http.res, 'close');
}

export function siteDoor(app: App, pages: Pages): Door {
  // The site's name and look, for a page that must do without the database.
  let lastSettings: SiteSettings | undefined;
  siteSettings(app).then(
    (settings) => (lastSettings ??= settings),
    () => undefined,
  );

  async function bridgeFor(http: Exchange): Promise<SiteBridge> {
    const { state } = http;
    try {
      const embedded = EMBEDDED.test(unescape(http.path));
      const caller = await authenticate(
        app,
        http,
        embedded ? asVisitor : byCookie,
        http.path === '/embed.js' || 'x-stoa-live' in http.headers,
      );
      if (!embedded && http.querystring.includes('lang='))
        setCookie(app, http, LANGUAGE_COOKIE, caller.locale);
      lastSettings = state.settings ?? (await siteSettings(app));
      return createBridge(app, http, caller, presentSite(app, lastSettings, caller.actor));
    } catch (thrown) {
      const refusal = toOperationError(thrown, app.log, state.requestId);
      if (!(refusal instanceof RetryLater) || !lastSettings) throw refusal;
      http.set('Retry-After', String(refusal.seconds));
      const actor = state.actor ?? visitor;
      const caller = callerOf(app, http, actor, () => Promise.resolve(actor));
      return createBridge(app, http, caller, presentSite(app, lastSettings, actor), refusal);
    }
  }

  return async (http) => {
    http.state.label = ASSET.test(http.path) ? 'asset' : 'page';
    if (http.state.label === 'asset') return handOver(app, http, pages);
    try {
      requireOwnOrigin(app, http);
      const stoa = await bridgeFor(http);
      const tooLarge = sizeRefusal(app, http);
      if (tooLarge && http.get('x-sveltekit-action')) throw tooLarge;
      if (tooLarge) {
        // The body is dropped unread, and the page that it was sent to says why.
        http.req.method = 'GET';
        http.req.resume();
      }
      stoa.refusal = tooLarge ?? stoa.refusal;
      Object.assign(http.req, { stoa });
    } catch (error) {
      // SvelteKit must not read such a request. A form's script gets the message as it would from SvelteKit.
      const { message } = refuse(app, http, error);
      http.type = 'text';
      http.body = http.get('x-sveltekit-action')
        ? JSON.stringify({ type: 'error', error: { message } })
        : message;
      return;
    }
    // The default set-up is meant for small machines.
    const keepsHtml = app.databaseKind !== 'embedded';
    const page = await pages.readingPage?.(http.req, { origin: originOf(app, http), keepsHtml });
    if (!page) return handOver(app, http, pages);
    http.set(page.headers);
    http.body = page.html;
  };
}
