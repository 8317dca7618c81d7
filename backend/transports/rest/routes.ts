import Router from '@koa/router';
import {
  admit,
  callOperation,
  download,
  Invalid,
  isRecord,
  NotFound,
  routeOf,
  TooLarge,
  wrongDoor,
  type AnyOperation,
  type App,
  type Download,
} from '../../core/index.js';
import { authenticate, byBearer, byCookie } from '../http/authenticate.js';
import type { Door, Exchange, ExchangeState } from '../http/exchange.js';
import { readJsonBody } from '../http/json-body.js';
import { requireOwnOrigin } from '../http/origin.js';
import { refuse, sendDownload } from '../http/respond.js';
import { API_ROOT, openApiDocument } from './openapi.js';

async function bodyArguments(app: App, http: Exchange, operation: AnyOperation): Promise<object> {
  const limit = operation.upload?.(app.config.limits);
  if (limit && http.request.length > limit) throw new TooLarge('errors:file_too_large', { limit });
  const body = limit || http.method === 'GET' ? undefined : await readJsonBody(app, http);
  if (body === undefined || isRecord(body)) return body ?? {};
  throw new Invalid('body', 'errors:wrong_type', { type: 'object' });
}

async function serve(app: App, http: Exchange, operation: AnyOperation, params: object): Promise<void> {
  http.state.label = operation.name;
  const hasBearer = http.get('authorization') !== '';
  if (!hasBearer) requireOwnOrigin(app, http);
  const caller = await authenticate(app, http, hasBearer ? byBearer : byCookie, operation.background);
  // Also here, so that the body of a request that will be refused is never read.
  admit(operation.access, caller.actor);
  // OAuth tokens and connection keys are for MCP alone.
  const { bearer } = caller.actor;
  if (bearer?.endpoint || bearer?.collection_id) throw wrongDoor(bearer);

  const given = { ...http.query, ...(await bodyArguments(app, http, operation)), ...params };
  if (operation.upload) caller.upload = http.req.iterator({ destroyOnReturn: false });
  const result = await callOperation(app, caller, operation, given);
  if (operation.output === download) return sendDownload(http, result as Download);
  http.set('Cache-Control', 'no-store');
  http.body = result;
}

/** `/posts/search` must be tried before `/posts/:post_id`, and that before `/posts/*rest`. */
const looseness = (operation: AnyOperation): string =>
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
  for (const operation of app.operations.toSorted((a, b) => looseness(a).localeCompare(looseness(b)))) {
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
