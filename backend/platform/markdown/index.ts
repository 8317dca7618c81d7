export {
  headingsOf,
  inspectMarkdown,
  linksOf,
  mentionsOf,
  type Inspection,
  type MarkdownLink,
} from './extract.js';
export { blocksOf, type Block } from './blocks.js';
export { editableOf } from './editable/blocks.js';
export type { Editable } from './editable/inline.js';
export type { Heading } from './headings.js';
export { hasHiddenText } from './hidden-text.js';
export type { RewriteUrl } from './links.js';
export { digestOf, MARKDOWN_VERSION } from './digest.js';
export { excerptOf, plainTextOf, shorten, type Dialect } from './plain-text.js';
export {
  addressesIn,
  nameAddresses,
  AT_SIGN,
  NUMBER_SIGN,
  readingsOf,
  referencesIn,
  settleReferences,
} from './references.js';
export { renderMarkdown, type RenderOptions } from './render.js';
