const encodeSlug = (slug: string): string => slug.split('/').map(encodeURIComponent).join('/');

/** `locale` chooses the text's language, and leaves the rest of the site in the reader's own. */
export const pageLink = (slug: string, locale?: string): string =>
  `/docs/${encodeSlug(slug)}${locale ? `?locale=${locale}` : ''}`;

export const markdownLink = (slug: string, locale?: string): string => pageLink(`${slug}.md`, locale);

export const taskLink = (task: 'edit' | 'history' | 'suggest', slug: string, locale: string): string =>
  `/manual/${task}/${encodeSlug(slug)}?locale=${locale}`;

/** The front page of a manual, or of one of its releases. */
export const manualLink = (manual: string, release?: string): string =>
  `/docs?${new URLSearchParams({ manual, ...(release && { release }) })}`;
