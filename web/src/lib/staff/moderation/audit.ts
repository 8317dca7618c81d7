import { t } from '$lib/i18n';

/** A change to a field has the words of a thread's history. */
export const isChange = (action: string): boolean => /^(post|comment)\.(?!erase_revision)/.test(action);

export function nameOfAction(action: string): string {
  const [noun, field] = action.split('.');
  return isChange(action)
    ? t(`audit:of.${noun}`, { field: t(`fields:${field}`) })
    : t(`audit:action.${action}`);
}
