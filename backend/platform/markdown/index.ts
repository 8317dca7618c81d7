export { headingsOf, linksOf, mentionsOf, plainTextOf, type MarkdownLink } from './extract.js';
export type { Heading } from './headings.js';
export type { RewriteUrl } from './links.js';
export { renderMarkdown, type RenderOptions } from './render.js';
