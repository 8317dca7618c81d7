import Koa from 'koa';
import type { App } from '../core/index.js';
import type { ExchangeState } from '../transports/http/exchange.js';
import { picturesDoor } from '../transports/http/planted.js';
import { mcpDoor } from '../transports/mcp/routes.js';
import { oauthDoor } from '../transports/oauth/routes.js';
import { API_ROOT } from '../transports/rest/openapi.js';
import { restDoor } from '../transports/rest/routes.js';
import { pageCallsDoor } from '../transports/site/calls.js';
import { diagramDoor } from '../transports/site/diagrams.js';
import type { Pages } from '../transports/site/handler.js';
import { ASSET, siteDoor } from '../transports/site/routes.js';
import { wordsDoor } from '../transports/site/words.js';
import { healthDoor } from './health.js';
import { metricsDoor } from './metrics.js';
import { observeRequests } from './observe.js';

const CLIENT_LEFT = /^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE|HPE_)/;

export function requestHandler(app: App, pages: Pages): ReturnType<Koa['callback']> {
  const { trust_proxy } = app.config.server;
  const koa = new Koa<ExchangeState>({ proxy: trust_proxy > 0, maxIpsCount: trust_proxy });
  koa.on('error', (err: NodeJS.ErrnoException) => {
    if (!CLIENT_LEFT.test(err.code ?? '')) app.log.error({ err }, 'a response failed');
  });

  koa.use(observeRequests(app));
  koa.use(picturesDoor(app, API_ROOT, ASSET));
  koa.use(healthDoor(app));
  koa.use(metricsDoor(app));
  koa.use(mcpDoor(app));
  koa.use(restDoor(app));
  koa.use(oauthDoor(app));
  koa.use(pageCallsDoor(app));
  koa.use(diagramDoor());
  koa.use(wordsDoor);
  koa.use(siteDoor(app, pages));

  return koa.callback();
}
