import { isDatabaseAway } from '../platform/database/index.js';
import { isDiskFull, noteDiskFull } from '../platform/disk.js';
import { BucketAway } from '../platform/files/index.js';
import { SOURCE_LOCALE, translate, type Locale, type MessageParams } from '../platform/i18n.js';
import type { Log } from '../platform/log.js';

export const HTTP_STATUS = {
  VALIDATION_FAILED: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  RATE_LIMITED: 429,
  MCP_RESULT_TOO_LARGE: 413,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  /** For VALIDATION_FAILED, a message under each field's name. */
  details?: Record<string, unknown>;
}

/** How an operation fails. Its words are a key of the message catalogue, put into a language at the door. */
export class OperationError extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly key: string,
    readonly params: MessageParams = {},
    readonly details?: Record<string, unknown>,
  ) {
    super(translate(SOURCE_LOCALE, key, params));
  }

  get status(): number {
    return HTTP_STATUS[this.code];
  }

  toBody(locale: Locale): ErrorBody {
    return { code: this.code, message: translate(locale, this.key, this.params), details: this.details };
  }
}

type Failure = new (key: string, params?: MessageParams, details?: Record<string, unknown>) => OperationError;

const failure = (code: ErrorCode): Failure =>
  class extends OperationError {
    constructor(key: string, params?: MessageParams, details?: Record<string, unknown>) {
      super(code, key, params, details);
    }
  };

export class Unauthenticated extends failure('UNAUTHENTICATED') {}
export class Forbidden extends failure('FORBIDDEN') {}
/** For what is missing and what is hidden alike, so its message names no id. */
export class NotFound extends failure('NOT_FOUND') {}
export class Conflict extends failure('CONFLICT') {}
export class TooLarge extends failure('PAYLOAD_TOO_LARGE') {}

export interface FieldFault {
  field: string;
  key: string;
  params?: MessageParams;
}

export class ValidationFailed extends OperationError {
  constructor(readonly faults: FieldFault[]) {
    super('VALIDATION_FAILED', 'errors:invalid', { faults: '' });
    this.message = this.toBody(SOURCE_LOCALE).message;
  }

  override toBody(locale: Locale): ErrorBody {
    const details = Object.fromEntries(
      this.faults.map(({ field, key, params }) => [field, translate(locale, key, params)]),
    );
    const faults = Object.entries(details).map(([field, message]) => `${field}: ${message}`);
    return { code: this.code, message: translate(locale, this.key, { faults: faults.join(' ') }), details };
  }
}

/** One wrong field, found by a rule rather than by the schema. */
export class Invalid extends ValidationFailed {
  constructor(field: string, key: string, params?: MessageParams) {
    super([{ field, key, params }]);
  }
}

export class RetryLater extends OperationError {
  constructor(
    code: 'RATE_LIMITED' | 'UNAVAILABLE',
    key: string,
    readonly seconds: number,
    params: MessageParams = {},
  ) {
    super(code, key, { ...params, seconds }, { retry_after: seconds });
  }
}

export const diskFull = (): RetryLater => new RetryLater('UNAVAILABLE', 'errors:disk_full', 60);

/** Whatever was thrown, as a caller may see it. Our own faults are logged, and give only the request's id away. */
export function toOperationError(error: unknown, log: Log, requestId: string): OperationError {
  if (error instanceof OperationError) return error;
  if (isDatabaseAway(error)) return new RetryLater('UNAVAILABLE', 'errors:unavailable', 2);
  if (error instanceof BucketAway || isDiskFull(error)) {
    log.warn({ err: error, request_id: requestId }, 'storage is away or full');
    noteDiskFull(error);
    return isDiskFull(error) ? diskFull() : new RetryLater('UNAVAILABLE', 'errors:files_away', 10);
  }
  log.error({ err: error, request_id: requestId }, 'a request failed');
  return new OperationError('INTERNAL', 'errors:internal', { id: requestId }, { request_id: requestId });
}
