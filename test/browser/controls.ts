import type { Page } from 'playwright-core';
import { wordsIn } from './words.js';

/** Finds buttons and links by the key of their words, in one language. */
export function controlsIn(locale: string) {
  const word = wordsIn(locale);
  const byRole = (role: 'button' | 'link') => (page: Page, key: string) =>
    page.getByRole('main').getByRole(role, { name: word(key), exact: true });
  return { word, button: byRole('button'), link: byRole('link') };
}
