import type { Exchange } from '../http/exchange.js';

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const RESOURCE_NOT_FOUND = -32002;

/** Both SDKs turn an error with a numeric code into a JSON-RPC error. */
export class ProtocolFault extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message);
  }
}

export function rejectRequest(http: Exchange, code: number, message: string): void {
  http.status = 400;
  http.body = { jsonrpc: '2.0', id: null, error: { code, message } };
}
