import type { Element, ElementContent, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { toString } from 'hast-util-to-string';
import { visit } from 'unist-util-visit';
import { htmlToMarkdown, replaceWithText, wrapText } from '../html-to-markdown/index.js';
import type { MailFile } from './message.js';

const LONGEST_SIGNATURE = 500;

const SIGNATURES = `.gmail_signature, .gmail_signature_prefix, .moz-signature, #Signature, #signature,
  #ms-outlook-mobile-signature, #lineBreakAtBeginningOfSignature + div, sign, [signid], #imail_signature,
  .ntes-signature, [title=neteasefooter], .protonmail_signature_block`;
const UNSEEN =
  'title, [hidden], [style*="display:none"], [style*="display: none"], img[width="1"], img[width="0"]';
const BLOCK = /^(?:div|p|blockquote|table|ul|ol|dl|pre|hr|h\d)$/;

const isBreak = (node?: ElementContent): boolean => node?.type === 'element' && node.tagName === 'br';
const isFilled = (node: ElementContent): boolean =>
  node.type === 'element' || (node.type === 'text' && /[^ \t\r\n]/.test(node.value));
const holdsBlock = ({ children }: Element): boolean =>
  children.some((child) => child.type === 'element' && (BLOCK.test(child.tagName) || holdsBlock(child)));
const lineBreak = (): Element => ({ ...wrapText('br', ''), children: [] });

/** Mail programs make an element of each line, where Markdown would make a paragraph of each. */
function joinLines(page: Root): void {
  const lines = new Set(
    selectAll('div, p.MsoNormal, p[style*="margin:0"]', page).filter((line) => !holdsBlock(line)),
  );
  visit(page, 'element', (parent) => {
    let previous: ElementContent | undefined;
    for (const child of parent.children.filter(isFilled)) {
      if (child.type === 'element' && lines.has(child)) {
        if (!isBreak(child.children.findLast(isFilled))) child.children.push(lineBreak());
        if (previous && !isBreak(previous) && !lines.has(previous as Element))
          child.children.unshift(lineBreak());
        child.tagName = 'span';
      }
      previous = child;
    }
  });
}

/** A table that only arranges things would put them all on one line, and an indent is no quotation. */
function dropLayout(page: Root): void {
  for (const table of selectAll('table', page)) {
    if (select('td + td, th', table) && !select('td table, blockquote, hr', table)) continue;
    const rows = ':scope, :scope > *, :scope > * > tr, :scope > * > tr > *';
    for (const part of selectAll(rows, table)) part.tagName = 'div';
  }
  for (const indent of selectAll('blockquote[style*="border:none"], blockquote[style*="border: none"]', page))
    indent.tagName = 'div';
}

/** People also type inside the place for a signature, so one that is long or asks something stays. */
function takeSignatures(page: Root): string[] {
  const quoted = new Set(selectAll('blockquote *', page));
  return selectAll(SIGNATURES, page).flatMap((signature) => {
    visit(signature, 'element', (element) => {
      if (/^(?:br|div|p|tr)$/.test(element.tagName)) element.children.push({ type: 'text', value: '\n' });
    });
    const text = toString(signature)
      .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '))
      .trim();
    if (quoted.has(signature) || select('blockquote, hr', signature)) return [];
    if (text.length > LONGEST_SIGNATURE || /[?？]$/m.test(text)) return [];
    replaceWithText(signature);
    return text;
  });
}

export interface Converted {
  markdown: string;
  signatures: string[];
  /** The pictures that stood in the HTML itself. */
  files: MailFile[];
}

export function fromMailHtml(whole: string, { keepSignatures = false } = {}): Converted {
  const files: MailFile[] = [];
  const html = whole.replace(/data:(image\/\w+);base64,([\w+/=\s]+)/g, (_, type: string, data: string) => {
    const id = `embedded-${files.length}`;
    files.push({ id, name: '', type, bytes: Buffer.from(data, 'base64') });
    return `cid:${id}`;
  });
  let signatures: string[] = [];
  const markdown = htmlToMarkdown(html, {
    prepare(page) {
      for (const element of selectAll(UNSEEN, page)) replaceWithText(element);
      for (const picture of selectAll('img[alt]', page)) {
        const alt = String(picture.properties.alt);
        if (/^\p{Extended_Pictographic}\P{L}{0,10}$/u.test(alt)) replaceWithText(picture, alt);
      }
      // Markdown has no underline, and would make emphasis of it.
      for (const element of selectAll('u, wbr', page)) element.tagName = 'span';
      if (!keepSignatures) signatures = takeSignatures(page);
      visit(
        page,
        'text',
        (text) => void (text.value = text.value.replace(/\u00a0/g, ' ').replace(/\ufeff/g, '')),
      );
      dropLayout(page);
      joinLines(page);
    },
  });
  return { markdown, signatures, files };
}
