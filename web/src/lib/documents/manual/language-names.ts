import { shell } from '$lib/shell/data';

/** What a language calls itself, also one in which the site has no words. */
export const ownNameOf = (code: string): string =>
  shell().languages.find((language) => language.code === code)?.name ??
  new Intl.DisplayNames(code, { type: 'language' }).of(code) ??
  code;
