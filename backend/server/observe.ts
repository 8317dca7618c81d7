import type { App } from '../core/index.js';
import { requestSeconds } from '../platform/metrics.js';
import { beginExchange, type Door } from '../transports/http/exchange.js';

/** Logs each request by its label, never by its address or headers, which may hold a secret. */
export function observeRequests({ config, log }: App): Door {
  let proxyUnnoticed = config.server.trust_proxy === 0;
  return async (http, next) => {
    const started = performance.now();
    beginExchange(http);
    if (proxyUnnoticed && http.get('x-forwarded-for')) {
      proxyUnnoticed = false;
      log.warn(
        'Requests come through a proxy, but STOA_TRUST_PROXY is 0: all visitors share one rate limit.',
      );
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
