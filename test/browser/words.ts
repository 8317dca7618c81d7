import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { see } from '../support/browser.js';
import { root } from '../support/programs.js';

/** Looks up `namespace:name`, so that one story can be told in both languages. */
export const wordsIn = (locale: string) => (key: string) => {
  const [namespace, name] = key.split(':');
  return JSON.parse(readFileSync(join(root, `config/locales/${locale}/${namespace}.json`), 'utf8'))[
    name
  ] as string;
};

/** Finds a page's controls by their words in one language. */
export function speaking(page: Page, locale: string) {
  const words = wordsIn(locale);
  const main = page.getByRole('main');
  const named = (role: 'button' | 'link', key: string) =>
    main.getByRole(role, { name: words(key), exact: true });
  return {
    words,
    field: (key: string) => main.getByLabel(words(key), { exact: true }),
    press: (key: string) => named('button', key).click(),
    unfold: (key: string) => main.locator('summary').getByText(words(key), { exact: true }).click(),
    follow: (key: string) => named('link', key).last().click(),
    read: (key: string) => see(page, words(key)),
    heading: (name: string) => page.getByRole('heading', { level: 1, name }).waitFor(),
  };
}
