import { createInstance } from 'i18next';
import { catalogue, settings, SOURCE_LOCALE, withoutForm } from './languages/catalogue.js';
import type { Messages } from './languages/folders.js';
import { OperatorError } from './operator-error.js';

export { SOURCE_LOCALE, unusedMessages } from './languages/catalogue.js';

/** A language's tag (BCP 47), such as `en` or `pt-BR`. */
export type Locale = string;
export type MessageParams = Record<string, string | number>;

/** Every language that has a folder of messages, English first. */
export const LOCALES: readonly Locale[] = [...new Set([SOURCE_LOCALE, ...Object.keys(catalogue).sort()])];

/** The nearest language to `zh-CN`, `zh_Hans`, `EN-us` and the like: by script, and then by region. */
export function toLocale(tag: string | null | undefined, among = LOCALES): Locale | undefined {
  const [language, ...rest] = tag?.trim().toLowerCase().split(/[-_.]/) ?? [];
  const candidates = among.filter((locale) => locale.split('-')[0] === language);
  if (candidates.length < 2) return candidates[0];
  const [known = ''] = /^(-[a-z]{4}\b)?(-([a-z]{2}|\d{3})\b)?/.exec(`-${rest.join('-')}`) ?? [];
  const asked = new Intl.Locale(`${language}${known}`).maximize();
  const distance = (locale: Locale): number => {
    const own = new Intl.Locale(locale);
    const { script, region } = own.maximize();
    return (script === asked.script ? 0 : 4) + (region === asked.region ? 0 : own.region ? 2 : 1);
  };
  return candidates.sort((a, b) => distance(a) - distance(b))[0];
}

function offered(tag: string): Locale {
  const locale = toLocale(tag);
  if (locale) return locale;
  throw new OperatorError(
    `Wrong setting languages.offered (STOA_LANGUAGES_OFFERED): "${tag}" has no messages. There are ${LOCALES.join(', ')}.`,
  );
}

/** The languages that a reader may choose, in the operator's order. */
export const OFFERED_LOCALES =
  settings.offered.length > 0 ? [...new Set(settings.offered.map(offered))] : LOCALES;

/** For a reader who asks for none of those. */
export const DEFAULT_LOCALE = OFFERED_LOCALES[0] ?? SOURCE_LOCALE;

/** What a reader once chose may since have been withdrawn. */
export const toOffered = (tag: string | null | undefined): Locale | undefined =>
  toLocale(tag, OFFERED_LOCALES);

export const NAMESPACES = Object.keys(catalogue[SOURCE_LOCALE] ?? {});

/** The languages that have this namespace themselves. */
export const localesWith = (namespace: string): Locale[] =>
  LOCALES.filter((locale) => catalogue[locale]?.[namespace]);

const i18next = createInstance({
  resources: catalogue,
  fallbackLng: SOURCE_LOCALE,
  keySeparator: false,
  initAsync: false,
  // Messages are plain text; whatever shows one escapes it.
  interpolation: { escapeValue: false },
});
void i18next.init();

export const directionOf = (locale: Locale): 'ltr' | 'rtl' => i18next.dir(locale);

/** What a language calls itself. */
export function usualNameOf(locale: Locale): string {
  const usual = new Intl.DisplayNames(locale, { type: 'language' }).of(locale) ?? locale;
  return usual.replace(/^./, (first) => first.toLocaleUpperCase(locale));
}

/** The name of the site's words in a language. Its `language:name` may mark them as translated by a model. */
export const nameOf = (locale: Locale): string => catalogue[locale]?.language?.name ?? usualNameOf(locale);

/** `key` is `namespace:name`. A `count` among the params chooses a plural form, such as `name_one` or `name_other`. */
export const translate = (locale: Locale, key: string, params: MessageParams = {}): string =>
  i18next.t(key, {
    lng: locale,
    count: typeof params.count === 'number' ? params.count : undefined,
    replace: params,
  });

export const hasMessage = (key: string): boolean =>
  /^[\w-]+:[\w.-]+$/.test(key) && i18next.exists(key, { lng: SOURCE_LOCALE });

/** As i18next looks them up: `de-CH` lies over `de`. */
const ownMessages = (locale: Locale, namespace: string): Messages => ({
  ...catalogue[locale.replace(/-.*/, '')]?.[namespace],
  ...catalogue[locale]?.[namespace],
});

/** False for a name such as `too_many`, which only ends like one. */
const isPluralForm = (source: Messages, name: string): boolean =>
  name !== withoutForm(name) && ['one', 'other'].every((form) => `${withoutForm(name)}_${form}` in source);

/** The English messages of a namespace that a language lacks. */
export function messagesLacking(locale: Locale, namespace: string): Messages {
  const source = catalogue[SOURCE_LOCALE]?.[namespace];
  if (!source) throw new Error(`No messages in ${SOURCE_LOCALE}/${namespace}.json`);
  const own = ownMessages(locale, namespace);
  return Object.fromEntries(
    Object.entries(source).filter(
      ([name]) => !own[isPluralForm(source, name) ? `${withoutForm(name)}_other` : name],
    ),
  );
}

const completed = new Map<string, Messages>();

/** A whole namespace, for a page. Plural forms left in English begin with `~`, as English rules choose among them. */
export function messagesOf(locale: Locale, namespace: string): Messages {
  let messages = completed.get(`${locale}:${namespace}`);
  if (!messages) {
    const lacking = messagesLacking(locale, namespace);
    messages = ownMessages(locale, namespace);
    for (const [name, text] of Object.entries(lacking))
      messages[isPluralForm(lacking, name) ? `~${name}` : name] = text;
    completed.set(`${locale}:${namespace}`, messages);
  }
  return messages;
}
