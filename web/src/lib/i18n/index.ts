import { createInstance } from 'i18next';
import { page } from '$lib/host';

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
  const colon = key.indexOf(':');
  const [ns, name] = [key.slice(0, colon), key.slice(colon + 1)];
  const messages = data[`messages:${ns}`];
  const plain = params?.count === undefined && messages?.[name];
  if (plain)
    return params ? i18next.services.interpolator.interpolate(plain, params, data.shell.locale, {}) : plain;
  // Plural forms that the language lacks come marked, as the rules of English choose among them.
  const mark = messages?.[`~${name}_other`] ? '~' : '';
  const lng = mark ? 'en' : data.shell.locale;
  const bundle = mark ? data.shell.locale + mark + ns : ns;
  if (messages && !i18next.hasResourceBundle(lng, bundle)) i18next.addResourceBundle(lng, bundle, messages);
  const count = typeof params?.count === 'number' ? params.count : undefined;
  return i18next.t(`${bundle}:${mark}${name}`, { lng, count, replace: params ?? {} });
}
