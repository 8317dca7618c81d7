import Router from '@koa/router';
import {
  admit,
  inRest,
  NotFound,
  routeOf,
  wrongDoor,
  type App,
  type RestOperation,
} from '../../core/index.js';
import { answer } from '../http/answer.js';
import { authenticate, byBearer, byCookie } from '../http/authenticate.js';
import type { Door, Exchange, ExchangeState } from '../http/exchange.js';
import { requireOwnOrigin } from '../http/origin.js';
import { isLinkedFromOutside } from '../http/planted.js';
import { refuse } from '../http/respond.js';
import { API_ROOT, openApiDocument } from './openapi.js';

async function serve(app: App, http: Exchange, operation: RestOperation, params: object): Promise<void> {
  http.state.label = operation.name;
  const { offeredOn } = operation;
  if (offeredOn && isLinkedFromOutside(app, http, offeredOn)) return http.redirect(offeredOn);
  const hasBearer = http.get('authorization') !== '';
  if (!hasBearer) requireOwnOrigin(app, http);
  const caller = await authenticate(app, http, hasBearer ? byBearer : byCookie, operation.background);
  // Also here, so that the body of a request that will be refused is never read.
  admit(operation.access, caller.actor);
  // OAuth tokens and connection keys are for MCP alone.
  const { bearer } = caller.actor;
  if (bearer?.endpoint || bearer?.collection_id) throw wrongDoor(bearer);

  await answer(app, http, caller, operation, params);
}

/** `/posts/search` must be tried before `/posts/:post_id`, and that before `/posts/*rest`. */
const looseness = (operation: RestOperation): string =>
  routeOf(operation)
    .path.split('/')
    .map((part) => ({ ':': 1, '*': 2 })[part.charAt(0)] ?? 0)
    .join('')
    .padEnd(12, '3');

export function restDoor(app: App): Door {
  const router = new Router<ExchangeState>({ prefix: API_ROOT });
  let document: object | undefined;
  router.get('/openapi.json', (http) => {
    http.body = document ??= openApiDocument(app);
  });
  // RFC 8058: a mail program without one-click opens the same address in a browser.
  router.get('/notifications/unsubscribe', (http) =>
    http.redirect(`/notifications/unsubscribe${http.search}`),
  );
  const operations = app.operations.filter(inRest);
  for (const operation of operations.sort((a, b) => looseness(a).localeCompare(looseness(b)))) {
    const { method, path } = routeOf(operation);
    router.register(path, [method], (http) => serve(app, http, operation, http.params));
  }
  const dispatch = router.routes() as Door;

  return async (http, next) => {
    if (!http.path.startsWith(`${API_ROOT}/`)) return void (await next());
    try {
      await dispatch(http, () =>
        Promise.reject(new NotFound('errors:no_route', { document: app.url(`${API_ROOT}/openapi.json`) })),
      );
    } catch (error) {
      http.body = { error: refuse(app, http, error) };
      if (http.status === 401) http.set('WWW-Authenticate', 'Bearer');
    }
  };
}
