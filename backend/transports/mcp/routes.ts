import cors from '@koa/cors';
import Router from '@koa/router';
import {
  createContext,
  endpointPath,
  Forbidden,
  HOUR,
  isRecord,
  NotFound,
  perApp,
  RateLimited,
  Unauthenticated,
  withinScope,
  wrongDoor,
  type App,
  type Bearer,
} from '../../core/index.js';
import { asVisitor, authenticate, byBearer, spendRequests, tellBudget } from '../http/authenticate.js';
import type { Door, Exchange, ExchangeState } from '../http/exchange.js';
import { BrokenJson, readJsonBody } from '../http/json-body.js';
import { originOf, refuseForeignOrigin } from '../http/origin.js';
import { refuse } from '../http/respond.js';
import { RESOURCE_METADATA } from '../oauth/metadata.js';
import { INVALID_REQUEST, PARSE_ERROR, rejectRequest } from './faults.js';
import type { McpRequest } from './handlers.js';
import { toolsOf, type Tool } from './tools.js';

const READ_RESOURCE = 'resources/read';

// The SDKs are a sixth of what a start would load, so the first agent brings them in.
const revisions = perApp(() => import('./revisions.js'));

function challenge(app: App, http: Exchange, path: string, scopes: readonly string[], error?: string): void {
  const metadata = originOf(app, http) + RESOURCE_METADATA + path;
  const fields = [
    ...(error ? [`error="${error}"`] : []),
    `resource_metadata="${metadata}"`,
    `scope="${scopes.join(' ')}"`,
  ];
  http.set('WWW-Authenticate', `Bearer ${fields.join(', ')}`);
}

function calledTool({ tools }: McpRequest, message: unknown): Tool | undefined {
  const params = isRecord(message) && message.method === 'tools/call' ? message.params : undefined;
  return isRecord(params) && typeof params.name === 'string' ? tools.get(params.name) : undefined;
}

/** An OAuth client can ask its person for more, so it is told over HTTP. Any other token hears it from the tool. */
function requireOAuthScope(request: McpRequest, http: Exchange, { operation: { access } }: Tool): void {
  const { app, bearer, endpoint, params } = request;
  if (bearer?.kind !== 'oauth' || withinScope(access, bearer)) return;
  const needed = access.scopes.filter((scope) => endpoint.oauthScopes.includes(scope));
  challenge(app, http, endpointPath(endpoint, params), [...bearer.scopes, ...needed], 'insufficient_scope');
  throw new Forbidden('errors:outside_scope', { needed: needed.join(', '), held: bearer.scopes.join(', ') });
}

function admitAt({ endpoint, params }: Pick<McpRequest, 'endpoint' | 'params'>, bearer: Bearer): void {
  const elsewhere = bearer.endpoint !== null && bearer.endpoint !== endpointPath(endpoint, params);
  if (elsewhere || !endpoint.reach.includes(bearer.reach)) throw wrongDoor(bearer);
  if (endpoint.onlyWith && !bearer.scopes.includes(endpoint.onlyWith))
    throw new Unauthenticated('tokens:needs_scope', { scope: endpoint.onlyWith });
}

async function serve(
  app: App,
  http: Exchange,
  route: Pick<McpRequest, 'endpoint' | 'params' | 'tools'>,
): Promise<void> {
  const { endpoint, params } = route;
  const caller = await authenticate(app, http, endpoint.anonymous ? asVisitor : byBearer);
  const { bearer } = caller.actor;
  if (bearer) admitAt(route, bearer);
  else if (!endpoint.anonymous) throw new Unauthenticated('tokens:missing');
  const visit = await endpoint.open?.(createContext(app, caller), params);

  const body = await readJsonBody(app, http);
  const messages: unknown[] = Array.isArray(body) ? body : [body];
  if (messages.length > 1) await spendRequests(app, http, caller.actor, { points: messages.length - 1 });

  const request = {
    endpoint,
    tools: route.tools,
    params: visit?.params ?? params,
    app,
    caller,
    bearer,
    requestId: http.state.requestId,
  };
  const tools = messages.flatMap((message) => calledTool(request, message) ?? []);
  for (const tool of tools) {
    http.state.label = `mcp ${tool.listing.name}`;
    requireOAuthScope(request, http, tool);
  }
  const reads = messages.filter((message) => isRecord(message) && message.method === READ_RESOURCE);
  await visit?.count(messages.length, [
    ...tools.map(({ listing }) => listing.name),
    ...reads.map(() => READ_RESOURCE),
  ]);
  http.set('Cache-Control', 'no-store');
  await (await revisions(app)).serveRevision(request, http, body);
}

export function mcpDoor(app: App): Door {
  const router = new Router<ExchangeState>();
  const isAllowed = (origin: string): boolean => app.config.mcp.allowed_origins.includes(origin);
  const browserClients = cors({
    origin: (http) => (isAllowed(http.get('origin')) ? http.get('origin') : ''),
    allowMethods: ['POST'],
    exposeHeaders: ['WWW-Authenticate', 'Retry-After', 'RateLimit', 'RateLimit-Policy'],
    maxAge: HOUR,
  });
  for (const endpoint of app.endpoints) {
    let tools: Map<string, Tool> | undefined;
    router.all(endpoint.path, browserClients, async (http) => {
      const { params } = http;
      http.state.label = 'mcp';
      try {
        if (endpoint.anonymous && !(await endpoint.anonymous(app)))
          throw new NotFound('errors:no_public_mcp', { address: app.url('/mcp') });
        if (!isAllowed(http.get('origin'))) refuseForeignOrigin(app, http);
        if (http.method === 'POST')
          return await serve(app, http, { endpoint, params, tools: (tools ??= toolsOf(app, endpoint)) });
        http.set('Allow', 'POST');
        rejectRequest(http, INVALID_REQUEST, 'This MCP endpoint takes POST only.');
        http.status = 405;
      } catch (error) {
        if (error instanceof BrokenJson) return rejectRequest(http, PARSE_ERROR, error.message);
        if (error instanceof RateLimited) tellBudget(http, error.window);
        http.body = { error: refuse(app, http, error) };
        const cause = http.get('authorization') ? 'invalid_token' : undefined;
        if (http.status === 401)
          challenge(app, http, endpointPath(endpoint, params), endpoint.oauthScopes, cause);
      }
    });
  }
  return router.routes() as Door;
}
