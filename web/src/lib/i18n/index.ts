import { createInstance } from 'i18next';
import { page } from '$app/state';

export const languages = [
  { code: 'en', name: 'English' },
  { code: 'zh', name: '中文' },
] as const;

const i18next = createInstance({
  keySeparator: false,
  initAsync: false,
  saveMissing: true,
  missingKeyHandler: (_, namespace, name) => console.error(`This page has no message ${namespace}:${name}`),
  // Messages are plain text, and Svelte escapes it.
  interpolation: { escapeValue: false },
});
void i18next.init();

/** The message `namespace:name`, from the namespaces that this page and its layouts loaded. */
export function t(key: string, params?: Record<string, string | number | null | undefined>): string {
  const { data } = page;
  const lng = data.shell.locale;
  const namespace = key.slice(0, key.indexOf(':'));
  const messages = data[`messages:${namespace}`];
  const plain = !params && messages?.[key.slice(namespace.length + 1)];
  if (plain) return plain;
  if (messages && !i18next.hasResourceBundle(lng, namespace))
    i18next.addResourceBundle(lng, namespace, messages);
  const count = typeof params?.count === 'number' ? params.count : undefined;
  return i18next.t(key, { lng, count, replace: params ?? {} });
}
