import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { linkReferences } from './references.js';
import { markTasks } from './tasks.js';

const LONGEST_BARE_URL = 2048;
const CHINESE_PUNCTUATION = /[，。；：！？、（）【】《》「」“”]/;

export const markdown = new MarkdownIt({ html: false, linkify: true }).use(cjkFriendly);

export const hasScheme = (url: string): boolean => /^[a-z][a-z\d+.-]*:/i.test(url);
export const isSafeUrl = (url: string): boolean => !hasScheme(url) || /^(https?|mailto):/i.test(url);
markdown.validateLink = isSafeUrl;

// Only text with :// becomes a link by itself, so that README.md stays a file name.
markdown.core.ruler.disable('linkify');

// Chinese puts no space after an address: its punctuation is what ends one.
const matchUrl = markdown.linkify.matchAtStart.bind(markdown.linkify);
markdown.linkify.matchAtStart = (text) =>
  matchUrl(text.slice(0, LONGEST_BARE_URL).split(CHINESE_PUNCTUATION, 1).join(''));

// Short rows are padded to the header's width, so a small text could ask for millions of cells.
function endsBloatedTable(state: StateBlock, line: number, _end: number, probing: boolean): boolean {
  return (
    probing && state.parentType === 'table' && state.tokens.length > 1000 + 3 * (state.bMarks[line] ?? 0)
  );
}
markdown.block.ruler.before('paragraph', 'bloated_table', endsBloatedTable, { alt: ['blockquote'] });

markdown.core.ruler.before('text_join', 'tasks', markTasks);
markdown.core.ruler.before('text_join', 'references', (state) => {
  if (state.env.forum) linkReferences(state);
});

export const parse = (text: string, forum = false): Token[] => markdown.parse(text, { forum });

export const inlineTokensOf = (tokens: Token[]): Token[] => tokens.flatMap((token) => token.children ?? []);

export const textOf = (inline: Token[]): string =>
  inline.map((token) => (token.type.endsWith('break') ? ' ' : token.content)).join('');
