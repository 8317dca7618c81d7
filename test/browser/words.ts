import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/programs.js';

/** Looks up `namespace:name`, so that one story can be told in both languages. */
export const wordsIn = (locale: string) => (key: string) => {
  const [namespace, name] = key.split(':');
  return JSON.parse(readFileSync(join(root, `config/locales/${locale}/${namespace}.json`), 'utf8'))[
    name
  ] as string;
};
