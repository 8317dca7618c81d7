import { OperationError, ValidationFailed } from '../../../../core/index.js';
import { hasMessage, translate } from '../../../../platform/i18n.js';
import { messageOf } from '../../../../platform/operator-error.js';

export const OUTCOMES = ['created', 'updated', 'unchanged', 'kept', 'skipped', 'failed'] as const;

/** What became of one file. */
export interface Finding {
  name: string;
  outcome: (typeof OUTCOMES)[number];
  /** The end of a message's key, or the words themselves. */
  why?: string;
  /** The stored text that now says what the file says. */
  text?: { id: number; locale: string };
}

export function describeFinding({ name, outcome, why = '' }: Finding): string {
  const key = `manual:load_${why}`;
  return `${outcome} ${name}: ${hasMessage(key) ? translate('en', key) : why}`;
}

/** A file that is refused, or cannot be read, fails alone. Any other fault ends the load. */
export function failureOf(name: string, error: unknown): Finding {
  const isAboutFile = error instanceof OperationError || (error instanceof Error && 'path' in error);
  if (!isAboutFile) throw error;
  const causes = error instanceof ValidationFailed ? Object.values(error.toBody('en').details ?? {}) : [];
  return { name, outcome: 'failed', why: causes.join(' ') || messageOf(error) };
}
