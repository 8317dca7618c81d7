import { matchAt } from './scanning.js';

const names = (list: string): Set<string> => new Set(list.split(' '));

// The HTML that GitHub allows.
export const BLOCKS = names(
  'p div details summary blockquote pre hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd figure figcaption ' +
    'table caption thead tbody tfoot tr th td',
);
export const PHRASES = names(
  'a img picture source br wbr b strong i em u s strike del ins mark small sub sup code tt kbd samp var q cite ' +
    'abbr dfn span ruby rt rp',
);
export const VOIDS = names('img source br wbr hr');

export interface Tag {
  /** In lower case if it is HTML that is shown, and else as written. */
  name: string;
  closing: boolean;
  selfClosing: boolean;
  source: string;
  attributes: string;
}

// JSX writes a value in braces. They are followed four deep.
const BRACES = [1, 2, 3].reduce((inner) => String.raw`\{(?:[^{}]|${inner})*\}`, String.raw`\{[^{}]*\}`);
const VALUE = String.raw`"[^"]*"|'[^']*'|${BRACES}|[^\s"'=<>\x60{][^\s"'<>\x60]*?(?=\s|/?>|$)`;
const ATTRIBUTE = String.raw`\s+([a-z_:@#][\w.:-]*)(?:\s*=\s*(${VALUE}))?`;
const TAG = new RegExp(
  String.raw`<(?<closing>/?)(?<name>[a-z][a-z\d.-]{0,60})(?<attributes>(?:${ATTRIBUTE}){0,40})\s*(?<end>/?)>`,
  'iy',
);
const ATTRIBUTES = new RegExp(ATTRIBUTE, 'gi');
// `<a file name>` and `a<b and c>d` go on with a word, and a real tag with a value or one of these.
const WORD = /^\s+(?!(?:open|closed?|markdown|hidden|border|nowrap|noshade|reversed)\b)\w+(?![\w.:-]|\s*=)/i;

export const isHtml = (name: string): boolean => BLOCKS.has(name) || PHRASES.has(name);

export function tagAt(text: string, position: number): Tag | undefined {
  const match = matchAt(TAG, text, position);
  if (!match) return;
  const { closing, name = '', attributes = '', end } = match.groups ?? {};
  const isElement = isHtml(name.toLowerCase());
  if (isElement && WORD.test(attributes) && !/\s(href|src|to)=/.test(attributes)) return;
  return {
    name: isElement ? name.toLowerCase() : name,
    closing: closing === '/',
    selfClosing: end === '/',
    source: match[0],
    attributes,
  };
}

// All that is read of code: a number, a string, or the string in require('…').default or useBaseUrl('…').
const LITERAL = /^\{\s*(?:(\d+)\s*\}|(?:(?:require|useBaseUrl)\(\s*)?(["'`])([^"'`]*)\2\s*[)}])/;

/** By lower-case name. A value that is code keeps its braces. */
export function attributesOf(tag: Tag): Map<string, string> {
  return new Map(
    [...tag.attributes.matchAll(ATTRIBUTES)].map(([, name = '', value = '']) => {
      const literal = LITERAL.exec(value);
      return [name.toLowerCase(), literal?.[1] ?? literal?.[3] ?? value.replace(/^(["'])([^]*)\1$/, '$2')];
    }),
  );
}

/** What MDX and Vue take for a component, and the wrappers that only group. `<IP>` has the shape too, but no end. */
export const hasComponentShape = (name: string): boolean =>
  /^[A-Z]|^[a-z]+-|^(template|section|center|font|article|aside)$/.test(name);
