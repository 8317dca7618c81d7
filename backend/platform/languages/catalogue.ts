// The shipped messages, with the operator's laid over them.
import { loadConfig } from '../config/index.js';
import { packagePath } from '../package-root.js';
import { readLanguages, type MessageFile, type Messages } from './folders.js';

/** The language that Stoa is written in. It has every message, and commands and logs speak it. */
export const SOURCE_LOCALE = 'en';

// Read as the module loads, since the operations' schemas list the languages.
export const { languages: settings } = loadConfig();

/** By language, then by namespace. */
export const catalogue: Record<string, Record<string, Messages>> = {};

/** The operator's messages that are not used. They stop nothing, as an upgrade may drop or change a message. */
export const unusedMessages: string[] = [];

/** `replies` for `replies_one` and `replies_other`. */
export const withoutForm = (name: string): string => name.replace(/_(zero|one|two|few|many|other)$/, '');

const placeholdersOf = (text: string): string[] =>
  Array.from(text.matchAll(/\{\{\s*(.*?)\s*\}\}/g), ([, name = '']) => name);

function faultOf(
  { locale, namespace, messages }: MessageFile,
  name: string,
  text: string,
): string | undefined {
  const source = catalogue[SOURCE_LOCALE]?.[namespace] ?? {};
  const general = `${withoutForm(name)}_other`;
  const counts = name !== withoutForm(name) && general in source;
  const original = source[counts ? general : name];
  if (original === undefined)
    return general in source ? `it has plural forms, such as ${general}` : 'there is no such message';
  if (counts && !messages[general] && !catalogue[locale]?.[namespace]?.[general])
    return `${general} is missing`;
  const given = [...placeholdersOf(original), ...(counts ? ['count'] : [])];
  const unknown = placeholdersOf(text).find((placeholder) => !given.includes(placeholder));
  return unknown === undefined ? undefined : `it has no {{${unknown}}}`;
}

function usablePartOf(file: MessageFile): MessageFile {
  const usable = Object.entries(file.messages).filter(([name, text]) => {
    const fault = faultOf(file, name, text);
    if (fault) unusedMessages.push(`${file.path}: "${name}" is not used, as ${fault}.`);
    return !fault;
  });
  return { ...file, messages: Object.fromEntries(usable) };
}

function add({ locale, namespace, messages }: MessageFile): void {
  Object.assign(((catalogue[locale] ??= {})[namespace] ??= {}), messages);
}

readLanguages(packagePath('config/locales')).forEach(add);
if (settings.folder) readLanguages(settings.folder).map(usablePartOf).forEach(add);

// Where a language leaves out one of its plural forms, its general form serves, and not the English one.
for (const [locale, namespaces] of Object.entries(catalogue)) {
  const forms = new Intl.PluralRules(locale).resolvedOptions().pluralCategories;
  for (const [namespace, messages] of Object.entries(namespaces))
    for (const [name, text] of Object.entries(messages))
      if (name.endsWith('_other') && catalogue[SOURCE_LOCALE]?.[namespace]?.[`${withoutForm(name)}_one`])
        for (const form of forms) messages[`${withoutForm(name)}_${form}`] ??= text;
}
