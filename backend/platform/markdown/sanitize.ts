import type { Element } from 'hast';
import { sanitize, type Schema } from 'hast-util-sanitize';
import { toHtml } from 'hast-util-to-html';
import { BLOCKS, PHRASES } from './syntax/tag.js';

type Allowed = NonNullable<Schema['attributes']>[string];

const MATH_ELEMENTS =
  'math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mtd';
// No offset is among them, so that nothing is drawn outside its formula.
const MATH_ATTRIBUTES: Allowed = [
  ...'display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits accent accentunder fence separator form linethickness notation'.split(
    ' ',
  ),
  ...['width', 'lspace', 'rspace', 'minsize', 'maxsize'].map((name): [string, RegExp] => [
    name,
    /^\d(\.\d+)?(em)?$/,
  ]),
  ['className', 'tml-left', 'tml-right'],
];

/** The renderer's own. An author's class never reaches the tree. */
const CLASSES =
  /^(anchor|badge|box|box-title|blue|green|purple|amber|red|gray|code-block|code-group|code-title|diagram|display|footnotes|formula|hl-\w+|line|marked|added|removed|mention|only-dark|only-light|picture-link|tab-group|tab-panel|table|task|video|wrap)$/;
const ON_THIS_SITE = /^(?![a-z][a-z\d+.-]*:|[/\\]{2})[^\s\p{Cc}]+$/iu;
const SIZE = /^(\d{1,4}(px)?|\d{1,3}%)$/;
const CELL: Allowed = [
  ['colSpan', /^\d\d?$/],
  ['rowSpan', /^\d\d?$/],
];

const schema: Schema = {
  tagNames: [...BLOCKS, ...PHRASES, 'label', 'input', 'video', ...MATH_ELEMENTS.split(' ')],
  attributes: {
    '*': ['id', ['className', CLASSES], ['align', 'left', 'center', 'right'], ['tabIndex', 0]],
    a: ['href', 'rel', 'title'],
    abbr: ['title'],
    details: ['open'],
    img: [['src', ON_THIS_SITE], 'alt', 'title', 'loading', ['width', SIZE], ['height', SIZE]],
    source: [['srcSet', ON_THIS_SITE], 'media'],
    video: [['src', ON_THIS_SITE], 'controls', 'preload', 'ariaLabel'],
    input: [['type', 'checkbox', 'radio'], 'name', 'checked', 'disabled'],
    ol: [['start', /^\d{1,9}$/]],
    li: [['value', /^\d{1,9}$/]],
    td: CELL,
    th: CELL,
    ...Object.fromEntries(MATH_ELEMENTS.split(' ').map((name) => [name, MATH_ATTRIBUTES])),
  },
  protocols: { href: ['http', 'https', 'mailto'] },
  // Ids are settled with the headings, since a manual's must stay as its links spell them.
  clobber: [],
  required: {},
};

/** The last step of every rendering: whatever came before, only what is listed here reaches a page. */
export const toSafeHtml = ({ children }: Element): string =>
  toHtml(sanitize({ type: 'root', children }, schema), { characterReferences: { useNamedReferences: true } });
