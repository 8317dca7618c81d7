import { callOperation, download, Invalid, isRecord, jsonOf, TooLarge } from '../../core/index.js';
import type { AnyOperation, App, Caller, Download } from '../../core/index.js';
import type { Exchange } from './exchange.js';
import { readJsonBody } from './json-body.js';
import { sendDownload } from './respond.js';

async function bodyArguments(app: App, http: Exchange, operation: AnyOperation): Promise<object> {
  const limit = operation.upload?.(app.config.limits);
  if (limit && http.request.length > limit) throw new TooLarge('errors:file_too_large', { limit });
  const body = limit || http.method === 'GET' ? undefined : await readJsonBody(app, http);
  if (body === undefined || isRecord(body)) return body ?? {};
  throw new Invalid('body', 'errors:wrong_type', { type: 'object' });
}

/** Calls the operation with the request's query and body, and sends its result. */
export async function answer(
  app: App,
  http: Exchange,
  caller: Caller,
  operation: AnyOperation,
  params: object = {},
): Promise<void> {
  const headers = Object.fromEntries(operation.headers?.map((name) => [name, http.get(name)]) ?? []);
  const given = { ...http.query, ...headers, ...(await bodyArguments(app, http, operation)), ...params };
  if (operation.upload) caller.upload = http.req.iterator({ destroyOnReturn: false });
  const result = await callOperation(app, caller, operation, given);
  if (operation.output === download) return sendDownload(http, result as Download);
  http.set('Cache-Control', 'no-store');
  http.type = 'json';
  http.body = jsonOf(result as object).text;
}
