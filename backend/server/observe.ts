import { HOUR, type App } from '../core/index.js';
import { noteProxy } from '../features/site/settings/index.js';
import { requestSeconds } from '../platform/metrics.js';
import { beginExchange, cameByHttps, type Door } from '../transports/http/exchange.js';

const PROXY_HEADERS = ['x-forwarded-for', 'x-forwarded-proto', 'x-forwarded-host', 'x-real-ip', 'forwarded'];

/** Logs each request by its label, never by its address or headers, which may hold a secret. */
export function observeRequests(app: App): Door {
  const { log } = app;
  const proxyNotedAt = new Map<boolean, number>();
  return async (http, next) => {
    const started = performance.now();
    beginExchange(http);
    const https = cameByHttps(http);
    const isProxied = https || PROXY_HEADERS.some((name) => name in http.headers);
    if (isProxied && started - (proxyNotedAt.get(https) ?? -Infinity) > HOUR * 1000) {
      proxyNotedAt.set(https, started);
      await noteProxy(app, https).catch(() => undefined);
    }
    await next();

    const { requestId, label, actor } = http.state;
    const ms = Math.round((performance.now() - started) * 10) / 10;
    requestSeconds.observe({ route: label, status: http.status }, ms / 1000);
    log[label === 'asset' || label === 'health' ? 'debug' : 'info'](
      {
        request_id: requestId,
        method: http.method,
        route: label,
        status: http.status,
        ms,
        user_id: actor?.user?.id,
        credential_id: actor?.bearer?.id,
      },
      'request',
    );
  };
}
