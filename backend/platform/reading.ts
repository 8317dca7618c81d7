import { z } from 'zod';
import { messageOf, OperatorError } from './operator-error.js';

/** Reads a file of the operator's. What is wrong with it is told to them, after `lead`. */
export function reading<T>(lead: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new OperatorError(
      `${lead}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}
