/** A fault that whoever runs a command can mend. It is printed as its message alone, with no stack. */
export class OperatorError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
