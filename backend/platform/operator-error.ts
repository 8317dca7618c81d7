/** A fault that whoever runs a command can mend. It is printed as its message alone, with no stack. */
export class OperatorError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** `fetch` says only that it failed, and keeps why in the cause. */
export const causeOf = (error: unknown): string =>
  messageOf(error instanceof Error ? (error.cause ?? error) : error);

/** For `.catch`: handles an error of this class, or with no `handle` passes over it. Any other is thrown again. */
export const only =
  <Fault, Result = undefined>(kind: new (...given: never[]) => Fault, handle?: (fault: Fault) => Result) =>
  (error: unknown): Result => {
    if (!(error instanceof kind)) throw error;
    return handle?.(error) as Result;
  };
