import { shell } from '$lib/shell/data';

/** What the reader's language calls another one. */
export const languageName = (tag: string): string =>
  new Intl.DisplayNames(shell().locale, { type: 'language' }).of(tag) ?? tag;
