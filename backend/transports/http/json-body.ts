import getRawBody from 'raw-body';
import { OperationError, TooLarge, type App } from '../../core/index.js';
import { messageOf } from '../../platform/operator-error.js';
import type { Exchange } from './exchange.js';

export class BrokenJson extends OperationError {
  constructor(cause: unknown) {
    super('VALIDATION_FAILED', 'errors:broken_json', { cause: messageOf(cause) });
  }
}

function nestsDeeperThan(limit: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return limit === 0 || Object.values(value).some((item) => nestsDeeperThan(limit - 1, item));
}

/** Undefined where the body is empty. */
export async function readJsonBody({ config: { limits } }: App, http: Exchange): Promise<unknown> {
  let body: unknown;
  try {
    const bytes = await getRawBody(http.req, { limit: limits.request_bytes, length: http.request.length });
    if (bytes.length === 0) return undefined;
    body = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    const tooLarge = error instanceof Error && 'status' in error && error.status === 413;
    throw tooLarge
      ? new TooLarge('errors:body_too_large', { limit: limits.request_bytes })
      : new BrokenJson(error);
  }
  if (nestsDeeperThan(limits.request_depth, body)) {
    throw new OperationError('VALIDATION_FAILED', 'errors:too_deep', { limit: limits.request_depth });
  }
  return body;
}
