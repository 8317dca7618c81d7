import type { z } from 'zod';
import { hasMessage, type MessageParams } from '../platform/i18n.js';
import { ValidationFailed, type FieldFault } from './errors.js';

const MOST_FAULTS = 20;

function wordsFor(issue: z.core.$ZodIssue): Omit<FieldFault, 'field'> {
  // A schema gives its own words as `{ error: 'namespace:key' }`.
  if (hasMessage(issue.message)) {
    return { key: issue.message, params: issue.code === 'custom' ? (issue.params as MessageParams) : {} };
  }
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined || issue.input === null
        ? { key: 'errors:required' }
        : { key: 'errors:wrong_type', params: { type: issue.expected } };
    case 'too_small':
      if (issue.input === '') return { key: 'errors:required' };
      return { key: `errors:too_small_${unitOf(issue.origin)}`, params: { limit: Number(issue.minimum) } };
    case 'too_big':
      return { key: `errors:too_big_${unitOf(issue.origin)}`, params: { limit: Number(issue.maximum) } };
    case 'invalid_value':
      return { key: 'errors:not_one_of', params: { values: issue.values.join(', ') } };
    case 'invalid_format':
      return {
        key: 'errors:wrong_format',
        params: { format: issue.pattern && issue.format === 'regex' ? issue.pattern : issue.format },
      };
    default:
      return { key: 'errors:wrong_value' };
  }
}

const unitOf = (origin: string): string => (origin === 'string' || origin === 'array' ? origin : 'number');

export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  // Reversed, so that of a field's faults the first is the one that stays.
  const faults = result.error.issues.slice(0, MOST_FAULTS).reverse();
  throw new ValidationFailed(
    faults.map((issue) => ({ field: issue.path.join('.') || 'arguments', ...wordsFor(issue) })),
  );
}
