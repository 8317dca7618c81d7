// What Word, Google Docs, a spreadsheet or a web page put on the clipboard, as HTML that the editor's schema reads.
import { isLinkable, isOnSite } from './rich/schema';

const EFFECTS = {
  strong: /font-weight: ?(?:bold|[6-9]00)/,
  em: /font-style: ?italic/,
  s: /text-decoration[\w-]*:[^;]*line-through/,
};
const WIDEST_SPAN = 50;

const styleOf = (element: Element): string => element.getAttribute('data-style') ?? '';

function rename(element: Element, name: string): Element {
  const renamed = element.ownerDocument.createElement(name);
  renamed.append(...element.childNodes);
  element.replaceWith(renamed);
  return renamed;
}

export function tidyHtml(html: string): HTMLElement {
  // The site's Content-Security-Policy refuses styles, even in a document that is never shown.
  const unstyled = html
    .replace(/<style\b[^]*?(?:<\/style>|$)/gi, '')
    .replace(/<[a-z][^<>]*>/gi, (tag) =>
      /^<base\b/i.test(tag) ? '' : tag.replace(/\sstyle\s*=/gi, ' data-style='),
    );
  const { body } = new DOMParser().parseFromString(unstyled, 'text/html');
  if (body.querySelector('[data-pm-slice]')) return body;

  for (const unseen of body.querySelectorAll(
    'script, button, [hidden], [data-style*="display:none"], [data-style*="display: none"]',
  ))
    unseen.remove();
  readWordLists(body);
  for (const element of body.querySelectorAll('span[data-style], b[data-style]')) {
    // Google Docs wraps everything in a <b> that is not bold.
    if (/font-weight: ?normal/.test(styleOf(element)) && element.tagName === 'B') rename(element, 'span');
    for (const [name, style] of Object.entries(EFFECTS)) {
      if (!style.test(styleOf(element))) continue;
      const effect = body.ownerDocument.createElement(name);
      effect.append(...element.childNodes);
      element.append(effect);
    }
  }
  for (const link of body.querySelectorAll('a'))
    if (!isLinkable(link.getAttribute('href') ?? '')) rename(link, 'span');
  for (const picture of body.querySelectorAll('img')) {
    const src = picture.getAttribute('src') ?? '';
    if (!isOnSite(src) && !/^https?:/i.test(src)) picture.replaceWith(picture.alt);
  }
  const tables = [...body.querySelectorAll('table')];
  const layouts = tables.filter(
    (table) => table.querySelector('table') || table.querySelectorAll('td, th').length < 2,
  );
  for (const table of tables) (layouts.includes(table) ? unwrapTable : fitTable)(table);
  return body;
}

/** Word and Outlook write a list as paragraphs, each with its bullet as text. */
function readWordLists(body: HTMLElement): void {
  let open: Element[] = [];
  for (const paragraph of body.querySelectorAll('p[data-style*="mso-list"]')) {
    const level = Number(/level(\d)/.exec(styleOf(paragraph))?.[1] ?? 0);
    if (!level) continue;
    const bullet = paragraph.querySelector('[data-style*="mso-list"]');
    const name = /^\s*\(?\w+[.)、]/.test(bullet?.textContent ?? '') ? 'ol' : 'ul';
    bullet?.remove();
    open = paragraph.previousElementSibling === open[0] ? open.slice(0, level) : [];
    if (open.length < level) {
      const list = body.ownerDocument.createElement(name);
      const item = open.at(-1)?.lastElementChild;
      if (item) item.append(list);
      else paragraph.before(list);
      open.push(list);
    }
    open.at(-1)?.append(rename(paragraph, 'li'));
  }
}

/** A mail's table is often only its layout. */
function unwrapTable(table: HTMLTableElement): void {
  const cells = [...table.rows].flatMap((row) => [...row.cells]);
  table.replaceWith(...cells.map((cell) => rename(cell, 'div')));
}

/** A merged cell becomes several, so that what follows it stays in its column. A cell holds only lines. */
function fitTable(table: HTMLTableElement): void {
  if (table.caption) table.before(rename(table.caption, 'p'));
  for (const block of table.querySelectorAll('li, pre, blockquote, h1, h2, h3, h4, h5, h6, ul, ol'))
    rename(block, 'div');
  for (const rule of table.querySelectorAll('hr')) rule.remove();
  const rowsCovered: number[] = [];
  for (const row of table.rows) {
    for (let column = 0; column < row.cells.length || rowsCovered[column]; column++) {
      const covered = rowsCovered[column] ?? 0;
      const cell = covered > 0 ? row.insertCell(column) : row.cells[column];
      if (!cell) break;
      if (covered > 0) rowsCovered[column] = covered - 1;
      else {
        for (let next = 0; next < Math.min(cell.colSpan, WIDEST_SPAN); next++)
          rowsCovered[column + next] = Math.max(1, cell.rowSpan) - (next === 0 ? 1 : 0);
      }
      // Markdown aligns whole columns, by their first cell.
      for (const name of ['colspan', 'rowspan', 'align']) cell.removeAttribute(name);
    }
  }
}
