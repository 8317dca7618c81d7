import { page } from '$app/state';

export const languages = [
  { code: 'en', name: 'English' },
  { code: 'zh', name: '中文' },
] as const;

type Params = Record<string, string | number | null | undefined>;

/**
 * The message `namespace:name`, from the namespaces that this page and its layouts loaded. As in i18next,
 * {{params}} are filled in, and `count` chooses between `name_one` and `name_other`.
 */
export function t(key: string, params?: Params): string {
  const messages = page.data[`messages:${key.slice(0, key.indexOf(':'))}`] ?? {};
  const plural =
    typeof params?.count === 'number'
      ? ((params.count === 1 ? messages[`${key}_one`] : undefined) ?? messages[`${key}_other`])
      : undefined;
  const message = plural ?? messages[key];
  if (message === undefined) console.error(`This page has no message ${key}`);
  if (!params || !message) return message ?? key;
  return message.replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(params[name] ?? ''));
}
