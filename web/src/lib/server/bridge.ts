import type { RequestEvent } from '@sveltejs/kit';
import type { ErrorBody, OperationError } from '$backend/core/errors';
import type { Stoa } from '$backend/server/features';
import type { Failure } from '$lib/forms/outcome';

/** As much of SvelteKit's event as a load may need. A reading page gets no more. */
export type PageRequest<Params = Partial<Record<string, string>>> = Pick<
  RequestEvent,
  'url' | 'route' | 'platform' | 'locals'
> & { params: Params };

export function bridgeOf({ platform }: Pick<RequestEvent, 'platform'>): Stoa {
  if (!platform)
    throw new Error('The site runs inside the Stoa server: start it with npm start or npm run dev.');
  return platform.req.stoa;
}

export interface Refusal extends Omit<ErrorBody, 'code'> {
  code: string;
  status: number;
  conflicts?: Failure['conflicts'];
}

/** Thrown by a form action that sends the form back for a reason of its own, such as a question to answer. */
export class SentBack extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

const isOperationError = (error: unknown): error is OperationError =>
  error instanceof Error && 'toBody' in error;

/** How an operation refused. Anything else that was thrown, a redirect for one, is thrown on. */
export function refusalOf(error: unknown, event: PageRequest): Refusal {
  if (error instanceof SentBack) return error.refusal;
  if (!isOperationError(error)) throw error;
  return { ...error.toBody(bridgeOf(event).locale), status: error.status };
}
