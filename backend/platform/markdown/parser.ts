import MarkdownIt, { type Env, type MarkdownIt as Parser, type StateBlock, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import type { Locale } from '../i18n.js';
import { alerts, boxes } from './syntax/boxes.js';
import { footnotes } from './syntax/footnotes.js';
import { generators } from './syntax/generators.js';
import { html } from './syntax/html.js';
import { leftovers } from './syntax/leftovers.js';
import { lookalikes } from './syntax/lookalikes.js';
import { material } from './syntax/material.js';
import { math } from './syntax/math.js';

const LONGEST_BARE_URL = 2048;
const CHINESE_PUNCTUATION = /[，。；：！？、（）【】《》「」“”]/;

export const hasScheme = (url: string): boolean => /^[a-z][a-z\d+.-]*:/i.test(url);
export const isSafeUrl = (url: string): boolean => !hasScheme(url) || /^(https?|mailto):/i.test(url);

// Short rows are padded to the header's width, so a small text could ask for millions of cells.
function endsBloatedTable(state: StateBlock, line: number, _end: number, probing: boolean): boolean {
  return (
    probing && state.parentType === 'table' && state.tokens.length > 1000 + 3 * (state.bMarks[line] ?? 0)
  );
}

function githubFlavoured(): Parser {
  const parser = new MarkdownIt({ linkify: true })
    .use(cjkFriendly)
    .use(html)
    .use(alerts)
    .use(math)
    .use(footnotes)
    .use(leftovers);
  // Only text with :// becomes a link here, so that README.md stays a file name. Escaped signs stay tokens of
  // their own, so that \@name is no mention.
  parser.core.ruler.disable(['linkify', 'text_join']);

  // Chinese puts no space after an address: its punctuation is what ends one.
  const matchUrl = parser.linkify.matchAtStart.bind(parser.linkify);
  parser.linkify.matchAtStart = (text) =>
    matchUrl(text.slice(0, LONGEST_BARE_URL).split(CHINESE_PUNCTUATION, 1).join(''));

  parser.block.ruler.before('paragraph', 'bloated_table', endsBloatedTable, { alt: ['blockquote'] });
  return parser;
}

export const markdown = githubFlavoured().use(lookalikes);
// A post lies in no folder, so the `event` of `handlers[0](event)` could lead nowhere.
markdown.validateLink = (url) => /^(https?:|mailto:|[/#?]|\.\.\/|$)/i.test(url);
const documents = githubFlavoured().use(boxes).use(generators).use(material);
// MDX writes `pathname:///a.pdf` and `@site/…`, which the caller's `rewrite` settles.
documents.validateLink = (url) => isSafeUrl(url) || url.startsWith('pathname:');

export interface Notes extends Env {
  forum: boolean;
  /** The reader's language, for what the page adds. */
  locale?: Locale;
  /** What an MDX page imports or exports, with its text where that is written out. */
  names?: Map<string, string | undefined>;
  footnotes?: { list?: { label?: string; tokens?: Token[] }[] };
}

const parserFor = ({ forum }: Notes): Parser => (forum ? markdown : documents);

export const parse = (text: string, notes: Notes = { forum: false }): Token[] =>
  parserFor(notes).parse(text, notes);

export const parseInline = (text: string, notes: Notes): Token[] =>
  parserFor(notes).parseInline(text, notes)[0]?.children ?? [];

/** Character references only: in HTML, a backslash escapes nothing. */
export const decodeEntities = (text: string): string =>
  text.replace(/&#?\w{1,32};/g, (entity) => markdown.utils.unescapeAll(entity));
