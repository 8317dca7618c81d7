import { createInstance } from 'i18next';
import { page } from '$app/state';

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
  const [ns = '', name = ''] = key.split(/:(.*)/);
  const messages = data[`messages:${ns}`];
  const plain = !params && messages?.[name];
  if (plain) return plain;
  // Plural forms that the language lacks come marked, as the rules of English choose among them.
  const mark = messages?.[`~${name}_other`] ? '~' : '';
  const lng = mark ? 'en' : data.shell.locale;
  const bundle = mark ? data.shell.locale + mark + ns : ns;
  if (messages && !i18next.hasResourceBundle(lng, bundle)) i18next.addResourceBundle(lng, bundle, messages);
  const count = typeof params?.count === 'number' ? params.count : undefined;
  return i18next.t(`${bundle}:${mark}${name}`, { lng, count, replace: params ?? {} });
}
