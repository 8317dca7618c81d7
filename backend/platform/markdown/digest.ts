import { hasHiddenText } from './hidden-text.js';
import { excerptOf } from './plain-text.js';

/** Raise it when a text's words, headings or links come out otherwise: what was worked out from them is renewed. */
export const MARKDOWN_VERSION = 2;

// The longest that a list or a mail shows. Others shorten it.
const EXCERPT_CHARACTERS = 280;

/** What is stored beside a post's or comment's text, so that no list has to read its Markdown. */
export const digestOf = (body: string): { excerpt: string; has_hidden_text: boolean } => ({
  excerpt: excerptOf(body, EXCERPT_CHARACTERS, { forum: true }).toWellFormed(),
  has_hidden_text: hasHiddenText(body),
});
