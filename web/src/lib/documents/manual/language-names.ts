/** What a language calls itself, without the mark that the site's own words in it may bear. */
export function ownNameOf(code: string): string {
  const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  return name.replace(/^./, (first) => first.toLocaleUpperCase(code));
}
