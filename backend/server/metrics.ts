import type { App } from '../core/index.js';
import { collectProcessMetrics, METRICS_TYPE, metricsText } from '../platform/metrics.js';
import { sameSecret } from '../platform/secret-store.js';
import type { Door, Exchange } from '../transports/http/exchange.js';

function mayScrape({ config: { server } }: App, http: Exchange): boolean {
  if (server.metrics_token) return sameSecret(http.get('authorization'), `Bearer ${server.metrics_token}`);
  const forwarded = ['x-forwarded-for', 'forwarded', 'x-real-ip'].some((name) => http.get(name));
  return !forwarded && ['127.0.0.1', '::1', '::ffff:127.0.0.1'].includes(http.socket.remoteAddress ?? '');
}

export function metricsDoor(app: App): Door {
  collectProcessMetrics();
  return async (http, next) => {
    if (http.path !== '/metrics') return void (await next());
    http.state.label = 'health';
    if (!mayScrape(app, http)) {
      http.status = 403;
      http.body = 'Scrape from this machine, or send STOA_SERVER_METRICS_TOKEN as a bearer token.\n';
      return;
    }
    http.set('Content-Type', METRICS_TYPE);
    http.body = await metricsText();
  };
}
